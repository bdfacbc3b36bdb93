// Writes the core's tables from the hosts, and the reference pages of docs/ from the built core.
// With --check, fails if any would change.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { ROOT } from "../build/compile.js";
import { loadCatalogue } from "./catalogue.js";
import { fieldPage } from "./fields.js";
import { hostFactsModule } from "./host-facts.js";
import { rulePages } from "./rules.js";

const catalogue = loadCatalogue();
const pages = [...rulePages(catalogue)].map(([name, text]) => [`docs/rules/${name}`, text] as const);

const files = [
  ...pages,
  ["docs/fields.md", fieldPage(catalogue)],
  ["core/base/host-facts.ts", hostFactsModule()],
] as const;

for (const [name, text] of files) {
  const path = join(ROOT, name);
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (process.argv.includes("--check")) {
    console.error(`${name} is out of date; run "npm run generate"`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
