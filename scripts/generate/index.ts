// Writes the core's tables from the hosts, and the reference pages of docs/ from the built core.
// With --check, fails if any would change. --only=docs or --only=hosts leaves out the other half.

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { parseArgs } from "node:util";
import { ROOT } from "../build/compile.js";
import { loadCatalogue } from "./catalogue.js";
import { fieldPage } from "./fields.js";
import { configFactsModule } from "./host-config.js";
import { hostFactsModule } from "./host-facts.js";
import { modelFactsModule } from "./model-facts.js";
import { rulePages } from "./rules.js";

const { values } = parseArgs({ options: { check: { type: "boolean" }, only: { type: "string" } } });
const files = new Map<string, string>();
if (values.only !== "hosts") {
  const catalogue = loadCatalogue();
  for (const [name, text] of rulePages(catalogue)) files.set(`docs/rules/${name}`, text);
  files.set("docs/fields.md", fieldPage(catalogue));
}
if (values.only !== "docs") {
  files.set("core/base/host-facts.ts", hostFactsModule());
  files.set("core/base/config-facts.ts", configFactsModule());
  files.set("core/base/model-facts.ts", modelFactsModule());
}

for (const [name, text] of files) {
  const path = join(ROOT, name);
  if (existsSync(path) && readFileSync(path, "utf8") === text) continue;
  if (values.check) {
    console.error(`${name} is out of date; run "npm run generate"`);
    process.exitCode = 1;
  } else {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}
