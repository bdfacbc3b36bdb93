// Compares our verdicts with those of upstream's checker, on the conformance cases and a folder of snapshots.
// Usage: tsx scripts/compare/native-checker.ts PYTHON FOLDER, where PYTHON has introspection-recipe-check installed.

import { fileURLToPath } from "node:url";
import { checkRecipeFiles, type Snapshot } from "recipe-check";
import { loadCases } from "../../conformance-tests/cases.js";
import { exchange } from "../../conformance-tests/surfaces/index.js";
import { readSnapshots } from "../setup/outside.js";
import { KINDS } from "./native-checker-kinds.js";

const RUNNER = fileURLToPath(new URL("native-checker.py", import.meta.url));
const [python = "", folder = ""] = process.argv.slice(2);

function ourErrors(snapshot: Snapshot): string[] {
  return checkRecipeFiles(snapshot, { edition: "latest", profile: "ci" })
    .diagnostics.filter(({ severity }) => severity === "error")
    .map(({ code, path, message }) => `${code} ${path}: ${message}`);
}

function kindOf(error: string, side: "ours" | "theirs", snapshot: Snapshot): string | undefined {
  const json = JSON.stringify(snapshot);
  return KINDS.find((kind) => kind[side]?.some((form) => form.test(error)) && (kind.needs?.test(json) ?? true))?.name;
}

/** A difference is explained only when every error of the side that refuses is. It counts under its first. */
function compare(label: string, recipes: { title: string; snapshot: Snapshot }[]): void {
  const snapshots = recipes.map(({ snapshot }) => snapshot);
  const answers = exchange(python, [RUNNER], snapshots);
  const counts = new Map([["The same verdict", 0]]);
  for (const [index, { title, snapshot }] of recipes.entries()) {
    const errors = { ours: ourErrors(snapshot), theirs: JSON.parse(answers[index] ?? "") as string[] };
    let outcome = "The same verdict";
    if (errors.ours.length > 0 !== errors.theirs.length > 0) {
      const side = errors.ours.length > 0 ? "ours" : "theirs";
      const kinds = errors[side].map((error) => kindOf(error, side, snapshot));
      const unexplained = errors[side].filter((_, at) => kinds[at] === undefined);
      for (const error of unexplained) console.log(`${title}\n  only ${side}: ${error}`);
      if (unexplained.length > 0) process.exitCode = 1;
      outcome = `${unexplained.length > 0 ? "Unexplained" : kinds[0]}: only ${side === "ours" ? "we refuse" : "upstream refuses"}`;
    }
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }
  console.log(`${label}: ${recipes.length}`);
  for (const [outcome, count] of [...counts].sort()) console.log(`${String(count).padStart(6)}  ${outcome}`);
}

// Upstream checks recipes only, not plain Pi packages or projects.
const cases = loadCases().filter(({ options }) => !options.kind?.startsWith("pi-"));
compare(
  "Snapshots",
  [...readSnapshots(folder)].map(([title, snapshot]) => ({ title, snapshot })),
);
compare("Conformance cases", cases);
