// Real files of farmslot get the verdicts that its source implies. Usage: tsx farmslot.ts FOLDER

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipeFiles } from "recipe-check";

/** Model-labelled: farmslot's own validator was read, not run. */
const CODES: Record<string, string[]> = {
  "browser-example": [],
  "recipe-library-hello": [],
  "loose-recipes": [],
  "older-recipes": ["farmslot.format_outdated", "farmslot.format_outdated"],
};

const [folder] = process.argv.slice(2);
if (folder === undefined) throw new Error("give the folder of the snapshots");
for (const [name, expected] of Object.entries(CODES)) {
  const snapshot = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
  const found = checkRecipeFiles(snapshot, { kind: "farmslot" }).diagnostics.map(({ code }) => code);
  const agrees = found.join() === expected.join();
  console.log(`${name}: ${agrees ? "as expected" : `expected [${expected}], got [${found}]`}`);
  if (!agrees) process.exitCode = 1;
}
