import { extname } from "node:path";
import type { Options, Snapshot } from "../../bindings/shared/types.js";
import { loadCases } from "../../conformance-tests/cases.js";
import { BareCore, type Entry } from "./bare-core.js";
import { type File, Mutator } from "./mutate.js";
import { randomPolicy, snapshotFrom } from "./review.js";
import { record as recordFor, supplyInSteps } from "./steps.js";
import { assertSound } from "./verdict.js";

const OPERATIONS =
  "check check check check fix fix resolve inspect migrate complete hover definition judges inventory load locate suggestions template-identity diff diff attachments stray-settings".split(
    " ",
  );
const TEMPLATE_OPERATIONS =
  "check check fix template-manifest template-variables template-render template-render".split(" ");
const RARE_OPERATIONS = ["schema", "starter", "catalogue"];
const MAX_DEPTH = 64;
const MAX_SEED_BYTES = 20_000;

interface Seed {
  files: File[];
  options: Options;
}

export interface Trial {
  entry: Entry;
  operation: string;
  request: Buffer;
  /** The suffix of the file that was changed last, which tells the parser that was tried. */
  target: string;
  /** The files' texts, where spans can be held against them. */
  texts?: Map<string, string>;
  caretPath: string;
  /** The same recipe as a directory, which must get the same reply. */
  inSteps?: { opening: Buffer; files: File[] };
}

export function filesOf({ files }: Snapshot): File[] {
  return files.map(({ path, content, symlink, unreadable }) => {
    const kind = symlink != null ? "L" : unreadable ? "U" : content == null ? "N" : "T";
    return { path, kind, body: Buffer.from(symlink ?? unreadable ?? content ?? "") };
  });
}

/** Makes requests from the conformance cases, changed at random. Trial `n` is the same in every run. */
export class Fuzzer {
  readonly #seeds: Seed[];
  readonly #donors: File[];
  readonly #core: BareCore;

  constructor(module: WebAssembly.Module) {
    this.#core = new BareCore(module);
    const small = loadCases().filter(({ snapshot }) => JSON.stringify(snapshot).length < MAX_SEED_BYTES);
    this.#seeds = small.map(({ snapshot, options }) => ({ files: filesOf(snapshot), options }));
    const distinct = new Map(
      this.#seeds.flatMap(({ files }) => files).map((file) => [`${file.path}${file.body}`, file]),
    );
    this.#donors = [...distinct.values()];
  }

  trial(number: number): Trial {
    const random = new Mutator(number, this.#donors);
    const seed = random.pick(this.#seeds);
    const entry = random.oneIn(4) ? "text" : "binary";
    // Lengths count code points in `text`, so only `binary` can frame other bytes.
    const mayBreakUtf8 = entry === "binary" && random.oneIn(10);
    const files = seed.files.map((file) => ({ ...file }));
    let changed = random.recipe(files, mayBreakUtf8);
    while (random.oneIn(2)) changed = random.recipe(files, mayBreakUtf8);

    const usual = seed.options.kind === "template" ? TEMPLATE_OPERATIONS : OPERATIONS;
    const operation = random.pick(random.oneIn(1000) ? RARE_OPERATIONS : usual);
    const content = changed.body.toString();
    const input = {
      ...{ path: changed.path, line: random.below(content.split("\n").length + 2), column: random.below(40) },
      ...{
        unsafe: true,
        name: random.pick(["agent", "judge", changed.path]),
        agentName: random.pick([undefined, "agent", "base"]),
      },
      slug: "demo",
      supplied: { slug: random.pick(["demo", changed.path, content]) },
      before:
        operation === "diff" ? snapshotFrom((random.oneIn(2) ? seed : random.pick(this.#seeds)).files) : undefined,
      sources: operation === "judges" ? [{ path: changed.path, content }] : undefined,
    };
    const chosen = random.oneIn(2)
      ? seed.options
      : {
          ...seed.options,
          edition: random.pick(["auto", "0.13", "0.27", "latest"]),
          profile: random.pick(["local", "ci", "publish"]),
        };
    const options = random.oneIn(6) ? { ...chosen, policy: randomPolicy(this.#seeds, random) } : chosen;
    const record = (kind: string, name: string, body: Buffer): Buffer => recordFor(entry, kind, name, body);
    const json = (value: unknown): Buffer => Buffer.from(JSON.stringify(value));
    const opening = [record("Q", operation, json(input)), record("O", ".", json(options))];
    const trial = { entry, operation, caretPath: changed.path } as const;

    if (random.oneIn(25)) {
      const snapshot = json({ files: files.map(({ path, body }) => ({ path, content: body.toString() })) });
      return {
        ...trial,
        target: "snapshot",
        request: Buffer.concat([...opening, record("S", "", random.bytes(snapshot, mayBreakUtf8))]),
      };
    }
    const request = Buffer.concat([...opening, ...files.map(({ kind, path, body }) => record(kind, path, body))]);
    if (random.oneIn(25)) return { ...trial, target: "request", request: random.bytes(request, mayBreakUtf8) };
    // A diff has places in two versions, and only a directory has attachments that are not read.
    const isPlain =
      !["diff", "attachments"].includes(operation) &&
      !mayBreakUtf8 &&
      files.every(
        ({ path, kind }) => /^[\w.@-]+(\/[\w.@-]+)*$/.test(path) && !/(^|\/)\.\.?(\/|$)/.test(path) && kind !== "L",
      );
    const texts = isPlain ? new Map(files.map(({ path, body }) => [path, body.toString()])) : undefined;
    // A snapshot is refused for a path that is too deep, and a directory only if the operation goes there.
    const isDirectory = isPlain && random.oneIn(4) && files.every(({ path }) => path.split("/").length <= MAX_DEPTH);
    const inSteps = isDirectory
      ? { opening: Buffer.concat([opening[0] as Buffer, record("R", ".", json(options))]), files }
      : undefined;
    return {
      ...trial,
      inSteps,
      target: /^\.\w{2,4}$/.test(extname(changed.path)) ? extname(changed.path) : "other",
      request,
      texts,
    };
  }

  /** Throws on a trap or an unsound reply. */
  run({ entry, request, texts, caretPath, inSteps }: Trial): void {
    const { reply } = this.#core.call(entry, request);
    assertSound(reply, texts, caretPath);
    if (inSteps && !supplyInSteps(this.#core, entry, inSteps.opening, inSteps.files).reply.equals(reply))
      throw new Error("a directory gets another reply than its snapshot");
  }
}
