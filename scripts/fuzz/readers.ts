// Seeded damage for the readers that lie outside the core. Each takes JSON, or lines of it.

import { RecipeError } from "recipe-check";
import { Mutator } from "./mutate.js";

const ODD_VALUES = [
  undefined,
  null,
  true,
  0,
  -1,
  1.5,
  1e12,
  "",
  "x",
  "\0",
  "__proto__",
  [],
  [null],
  [[]],
  {},
  { a: {} },
];
const MAX_FINDS = 10;

type Holder = Record<string, unknown>;

/** Replaces or removes one value at any depth, so that the damage gets past the parser. */
function withOddValue(json: string, random: Mutator): string {
  const places: [Holder, string][] = [];
  const root = JSON.parse(json, function (this: Holder, key, value) {
    if (key !== "") places.push([this, key]);
    return value;
  });
  const [[holder, key], [donor, donated]] = [random.pick(places), random.pick(places)];
  holder[key] = structuredClone(random.oneIn(4) ? donor[donated] : random.pick(ODD_VALUES));
  return JSON.stringify(root);
}

/** `name` ends in `.jsonl` if each line is a document. */
function damaged(name: string, text: string, seed: number): Buffer {
  const body = Buffer.from(text);
  const random = new Mutator(seed, [{ path: name, kind: "T", body }]);
  if (random.oneIn(5)) return random.bytes(body, true);
  const documents = name.endsWith(".jsonl") ? text.trimEnd().split("\n") : [text];
  const at = random.below(documents.length);
  documents[at] = withOddValue(documents[at] as string, random);
  return Buffer.from(`${documents.join("\n")}\n`);
}

/**
 * Gives `read` the files again and again, each time with one of them damaged. `crashes` has a line for each place that
 * threw something else than a `RecipeError`. Trial `n` is the same in every run.
 */
export async function fuzzReader(
  files: Record<string, string>,
  trials: number,
  read: (files: Record<string, string | Buffer>) => unknown,
): Promise<{ crashes: string[]; read: number; refused: number }> {
  const entries = Object.entries(files);
  const crashes = new Map<string | undefined, string>();
  const counts = { read: 0, refused: 0 };
  await read(files);
  for (let trial = 0; trial < trials && crashes.size < MAX_FINDS; trial++) {
    const [name, text] = entries[trial % entries.length] as [string, string];
    try {
      await read({ ...files, [name]: damaged(name, text, trial) });
      counts.read++;
    } catch (error) {
      const [message, ...frames] = String((error as Error).stack).split(/\n +(?=at )/);
      const place = frames.find((frame) => /\.[jt]s:/.test(frame));
      if (error instanceof RecipeError) counts.refused++;
      else if (!crashes.has(place)) crashes.set(place, `trial ${trial}, ${name}: ${message} ${place}`);
    }
  }
  return { crashes: [...crashes.values()], ...counts };
}
