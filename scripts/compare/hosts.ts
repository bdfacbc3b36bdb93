// Changes a sound recipe and a sound Pi package at random, and loads each in upstream's session or in Pi's own loader,
// on both releases of Pi. What a host refuses or drops must draw a diagnostic; what loads whole must draw no error.
// Usage: tsx scripts/compare/hosts.ts [COUNT] [SEED] [PART OF A MUTATION'S NAME]

import { rmSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe } from "recipe-check";
import { Random } from "../fuzz/random.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";
import { askHost, PI_RELEASES } from "../setup/hosts.js";
import { BASES } from "./hosts/bases.js";
import { CODE_MUTATIONS } from "./hosts/code-mutations.js";
import { CONTENT_MUTATIONS } from "./hosts/content-mutations.js";
import type { Launch } from "./hosts/launch.js";
import { MANIFEST_MUTATIONS } from "./hosts/manifest-mutations.js";
import type { Files, Kind, Mutation } from "./hosts/mutation.js";

interface Trial {
  folder: string;
  kind: Kind;
  mutation: Mutation;
  files: Files;
}

/** Trials in one process, which never frees the modules that it has loaded. */
const BATCH = 500;
const KINDS: Kind[] = ["recipe", "pi-package"];
const UNCHANGED: Mutation = { name: "nothing", apply() {} };

const [count = "2000", seed = "1", part = ""] = process.argv.slice(2);
const mutations = [...CODE_MUTATIONS, ...CONTENT_MUTATIONS, ...MANIFEST_MUTATIONS].filter(({ name }) =>
  name.includes(part),
);
const random = new Random(Number(seed));
const scratch = temporaryFolder();
const seen = new Set<string>();

/** Undefined if the same files were tried before. */
function trialOf(kind: Kind, mutation: Mutation): Trial | undefined {
  const files = { ...BASES[kind] };
  mutation.apply(files, random);
  const key = JSON.stringify(files);
  if (seen.has(key)) return undefined;
  const folder = join(scratch, String(seen.add(key).size));
  writeFiles(folder, files);
  return { folder, kind, mutation, files };
}

/** For each trial, its launch on each release. */
function launch(trials: Trial[]): Launch[][] {
  const input = trials.map(({ folder, kind }) => ({ folder, kind }));
  const launches = PI_RELEASES.map((release) => askHost<Launch[]>(release, "scripts/compare/hosts/launch.ts", input));
  return trials.map((_, i) => launches.map((all) => all[i] as Launch));
}

function diagnosticsOf({ folder, kind }: Trial) {
  return checkRecipe(folder, kind === "recipe" ? { kind, edition: "0.27" } : { kind }).diagnostics;
}

function faultOf({ refusal, loaded }: Launch, sound: Launch): string | undefined {
  const dropped = Object.keys(sound.loaded).filter((key) => (loaded[key] ?? 0) < (sound.loaded[key] ?? 0));
  return refusal ?? (dropped.length > 0 ? `has fewer ${dropped.join(" and ")}` : undefined);
}

function outcomeOf(trial: Trial, faults: (string | undefined)[]): string {
  const diagnostics = diagnosticsOf(trial);
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const { excuse, name } = trial.mutation;
  // The newest release decides for a plain package, and a recipe has an error only if both refuse it.
  const deciding = trial.kind === "recipe" ? faults : faults.slice(-1);
  if (deciding.some(Boolean) && diagnostics.length === 0)
    return excuse === "only running decides" ? `refused, and ${excuse}: ${name}` : "MISSED";
  if (deciding.every(Boolean)) return errors.length > 0 ? "refused, with an error" : "refused, with a warning";
  if (errors.length === 0) return faults.some(Boolean) ? "refused by one release, with no error" : "loaded, and valid";
  return excuse && excuse !== "only running decides" ? `loaded, with an error for ${excuse}: ${name}` : "FALSE ERROR";
}

function show(trial: Trial, outcome: string, faults: (string | undefined)[]): void {
  console.log(`\n${outcome}: ${trial.mutation.name}, in a ${trial.kind}`);
  for (const path of Object.keys({ ...BASES[trial.kind], ...trial.files }))
    if (trial.files[path] !== BASES[trial.kind][path]) console.log(`  ${path} = ${JSON.stringify(trial.files[path])}`);
  for (const [i, fault] of faults.entries()) console.log(`  Pi ${PI_RELEASES[i]}: ${fault?.slice(0, 300) ?? "loads"}`);
  for (const { severity, code, message } of diagnosticsOf(trial)) console.log(`  ${severity} ${code}: ${message}`);
}

const counts = new Map<string, number>();
try {
  const bases = KINDS.map((kind) => trialOf(kind, UNCHANGED) as Trial);
  const sound = launch(bases);
  const unsound = [...sound.flat().flatMap(({ refusal }) => refusal ?? []), ...bases.flatMap(diagnosticsOf)];
  if (unsound.length > 0) throw new Error(`a base is not sound: ${JSON.stringify(unsound)}`);

  const trials: Trial[] = [];
  for (let tries = 0; trials.length < Number(count) && tries < 50 * Number(count); tries++) {
    const mutation = mutations[tries % mutations.length] as Mutation;
    const trial = trialOf(mutation.kind ?? random.pick(KINDS), mutation);
    if (trial) trials.push(trial);
  }
  for (let start = 0; start < trials.length; start += BATCH) {
    const batch = trials.slice(start, start + BATCH);
    for (const [i, launches] of launch(batch).entries()) {
      const trial = batch[i] as Trial;
      const faults = launches.map((one, release) =>
        faultOf(one, sound[KINDS.indexOf(trial.kind)]?.[release] as Launch),
      );
      const outcome = outcomeOf(trial, faults);
      counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
      if (outcome === "MISSED" || outcome === "FALSE ERROR") show(trial, outcome, faults);
    }
  }
  console.log(`\n${trials.length} different mutations, each on Pi ${PI_RELEASES.join(" and ")}`);
} finally {
  rmSync(scratch, { recursive: true });
}
for (const [outcome, times] of [...counts].sort()) console.log(`${String(times).padStart(6)}  ${outcome}`);
process.exitCode = counts.has("MISSED") || counts.has("FALSE ERROR") || counts.size === 0 ? 1 : 0;
