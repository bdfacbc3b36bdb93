// Public Pi projects must get the verdicts below. Seeded edits of them are compared with Pi's own loaders: whatever
// those refuse or drop must be reported, and nothing else may be an error.
// Usage: tsx scripts/compare/projects.ts FOLDER [COUNT] [SEED]

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipeFiles, type Report, type Snapshot } from "recipe-check";
import { Random } from "../fuzz/random.js";
import { askHost, PI_RELEASES } from "../setup/hosts.js";
import { SUBAGENT_READERS, unpack } from "../setup/outside.js";
import type { Files, Loaded } from "./projects/loaders.js";
import { mutate } from "./projects/mutations.js";

/** The codes that each draws, model-labelled. Any other project is sound. */
const FAULTS: Record<string, string[]> = {
  "AnthonyRonning--pi-ax-model-optimization.json": ["pi_project.variable_unexpanded", "pi_project.key_ignored"],
  "Aspis0--devboule.json": ["subagent.tool_unknown"],
  // The project is sound. Its snapshot has only the start of this prompt, where there is no placeholder.
  "BearlySleeping--aikami.json": ["prompts.arguments_dropped"],
};
const BATCH = 100;
const BATCH_TIMEOUT_MS = 300_000;

const [folder = "", count = "300", seed = "1"] = process.argv.slice(2);
let wrong = 0;

function complain(text: string): void {
  wrong++;
  console.log(text);
}

function check(files: Files): Report {
  return checkRecipeFiles(
    { files: Object.entries(files).map(([path, content]) => ({ path, content })) },
    { kind: "pi-project" },
  );
}

/** The corpus leaves out the text of source code, which is no fault of its projects. */
const faultsOf = ({ diagnostics }: Report) => diagnostics.filter(({ code }) => code !== "file.not_checked");

const lines = (report: Report): string[] =>
  faultsOf(report).map(({ severity, code, path, message }) => `${severity} ${code} ${path}: ${message}`);
const added = (before: string[], after: string[]): string[] => after.filter((item) => !before.includes(item));

const projects = readdirSync(folder)
  .filter((name) => name.endsWith(".json"))
  .map((name) => {
    const snapshot: Snapshot = JSON.parse(readFileSync(join(folder, name), "utf8"));
    const files: Files = Object.fromEntries(snapshot.files.map(({ path, content }) => [path, content ?? null]));
    const report = check(files);
    console.log([`${name}: ${JSON.stringify(report.resources)}`, ...lines(report)].join("\n  "));
    if (
      faultsOf(report)
        .map(({ code }) => code)
        .join() !== (FAULTS[name] ?? []).join()
    )
      complain("  WRONG VERDICT");
    return files;
  });

const random = new Random(Number(seed));
const mutations = Array.from({ length: Number(count) }, () =>
  mutate(random.pick(projects), (items) => random.pick(items)),
);
const readers = SUBAGENT_READERS.map(unpack);
let refused = 0;
for (let start = 0; start < mutations.length; start += BATCH) {
  const batch = mutations.slice(start, start + BATCH);
  const question = { projects: batch.flatMap(({ before, after }) => [before, after]), readers };
  const answers = askHost<Loaded[]>(PI_RELEASES[1], "scripts/compare/projects/loaders.ts", question, BATCH_TIMEOUT_MS);
  for (const [index, { title, before, after }] of batch.entries()) {
    const [was, now] = answers.slice(2 * index) as [Loaded, Loaded];
    const report = check(after);
    const found = added(lines(check(before)), lines(report));
    const losses = added(was.losses, now.losses);
    const faults = [...losses, ...added(was.oddities, now.oddities)];
    const errors = found.filter((line) => line.startsWith("error"));
    const { agents: _agents, ...counts } = report.resources;
    if (faults.length > 0) refused++;
    if (faults.length > 0 && found.length === 0) complain(`missed: ${title}\n  ${faults[0]}`);
    else if (errors.length > 0 && losses.length === 0) complain(`false error: ${title}\n  ${errors[0]}`);
    else if (report.valid && Object.entries(now.counts ?? {}).some(([key, size]) => counts[key] !== size))
      complain(`other resources: ${title}\n  ${JSON.stringify(counts)}, and Pi has ${JSON.stringify(now.counts)}`);
  }
}
console.log(
  `${projects.length} projects, and ${mutations.length} mutations of which ${refused} are faulty: ${wrong} wrong`,
);
process.exitCode = wrong > 0 || projects.length === 0 ? 1 : 0;
