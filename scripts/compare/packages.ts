// Published Pi packages must draw no false error. Checks each one, and every package below it, as a plain Pi package.
// Usage: tsx scripts/compare/packages.ts (FOLDER | SNAPSHOT.json)...

import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import glob from "fast-glob";
import { checkRecipe, checkRecipeFiles, type Options, type Report } from "recipe-check";

const OPTIONS: Options = { kind: "pi-package" };
/** Errors that are right. Pi drops this prompt, whose description has an unquoted ": ". */
const TRUE_ERRORS = ["zosmaai-pi-llm-wiki-0-12-2: prompts.yaml_malformed prompts/wiki-run.md"];

function reportsFor(path: string): [string, Report][] {
  if (path.endsWith(".json"))
    return [[basename(path), checkRecipeFiles(JSON.parse(readFileSync(path, "utf8")), OPTIONS)]];
  return glob
    .sync("**/package.json", { cwd: path, ignore: ["**/node_modules"] })
    .filter((manifest) => "pi" in JSON.parse(readFileSync(join(path, manifest), "utf8")))
    .map((manifest) => [join(basename(path), dirname(manifest)), checkRecipe(join(path, dirname(manifest)), OPTIONS)]);
}

const reports = process.argv.slice(2).flatMap(reportsFor);
for (const [name, { diagnostics, resources }] of reports) {
  console.log(`${name}: ${JSON.stringify(resources)}`);
  for (const { severity, code, path, message } of diagnostics) console.log(`  ${severity} ${code} ${path}: ${message}`);
}
const invalid = reports.filter(([name, { diagnostics }]) =>
  diagnostics.some(
    ({ severity, code, path }) => severity === "error" && !TRUE_ERRORS.includes(`${name}: ${code} ${path}`),
  ),
).length;
console.log(`${reports.length} packages, ${invalid} with a false error`);
process.exitCode = invalid > 0 || reports.length === 0 ? 1 : 0;
