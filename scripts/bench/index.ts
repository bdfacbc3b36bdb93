// Prints the figures of docs/performance.md. Usage: npm run bench -- [--corpus FOLDER] [SECTION...]

import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { COMPONENT } from "../build/component.js";
import { benchCli } from "./cli.js";
import { benchBrowser, benchLanguageServer } from "./editors.js";
import { benchEvalPower } from "./eval-simulation.js";
import { benchFarmslot } from "./farmslot.js";
import { type Inputs, loadInputs } from "./inputs.js";
import { benchNode } from "./node.js";
import { benchPython } from "./python.js";
import { benchScaling } from "./scaling.js";
import { benchScanning } from "./scanning.js";
import { benchFirstRequests, benchSessions } from "./sessions.js";
import { benchSummary } from "./summary.js";

function componentSize(): string {
  const component = readFileSync(COMPONENT);
  const [plain, gzipped] = [component, gzipSync(component, { level: 9 })].map(({ length }) =>
    length.toLocaleString("en"),
  );
  return `The component is ${plain} bytes, and ${gzipped} gzipped.`;
}

const SECTIONS: Record<string, (inputs: Inputs) => string | Promise<string>> = {
  summary: benchSummary,
  python: benchPython,
  node: benchNode,
  scanning: benchScanning,
  cli: benchCli,
  browser: benchBrowser,
  lsp: benchLanguageServer,
  scaling: benchScaling,
  "first-request": benchFirstRequests,
  sessions: benchSessions,
  "eval-power": benchEvalPower,
  farmslot: benchFarmslot,
  size: componentSize,
};

const { values, positionals } = parseArgs({ options: { corpus: { type: "string" } }, allowPositionals: true });
const inputs = loadInputs(values.corpus);
console.log(`${cpus().length} cores of ${cpus()[0]?.model}, Node ${process.version}`);
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  const section = SECTIONS[name];
  if (!section) throw new Error(`the sections are ${Object.keys(SECTIONS).join(", ")}`);
  console.log(`\n## ${name}\n\n${await section(inputs)}`);
}
