// Runs every comparison, or those named, with other people's recipes and tools.
// Usage: npm run compare -- CORPUS [NAME...]

import { spawnSync } from "node:child_process";
import { join, resolve } from "node:path";
import { ROOT } from "../build/compile.js";
import { EXTENSION_PACKAGES, MORE_PACKAGES, pythonWithNativeChecker, RUNTIME, unpack } from "../setup/outside.js";

const [given, ...named] = process.argv.slice(2);
if (given === undefined) throw new Error("give the folder of the corpus");
const corpus = resolve(given);
const recipes = join(corpus, "recipes");
const runtime = unpack(RUNTIME);
const packages = EXTENSION_PACKAGES.map(unpack);

const COMPARISONS: Record<string, string[]> = {
  yaml: [join(corpus, "yaml-test-suite.json")],
  corpus: [recipes],
  packages: [join(corpus, "brl-subagent.json"), ...packages, ...MORE_PACKAGES.map(unpack)],
  farmslot: [join(corpus, "farmslot")],
  imports: packages,
  surfaces: [recipes],
  "native-checker": [pythonWithNativeChecker(), recipes],
  templates: [pythonWithNativeChecker()],
  regexes: [pythonWithNativeChecker()],
  mutations: [runtime],
  resolution: [runtime, recipes],
  migration: [runtime, recipes],
  diff: [runtime],
  sessions: [runtime, recipes],
  hosts: ["300"],
  doctor: [],
  "npm-pack": ["100"],
  "pnpm-install": ["30"],
};

const unknown = named.find((name) => !(name in COMPARISONS));
if (unknown) throw new Error(`there is no comparison "${unknown}"; there are ${Object.keys(COMPARISONS).join(", ")}`);
const chosen = Object.entries(COMPARISONS).filter(([name]) => named.length === 0 || named.includes(name));
const failed = chosen.filter(([name, args]) => {
  console.log(`\n── ${name}`);
  const script = join(ROOT, "scripts/compare", `${name}.ts`);
  return (
    spawnSync(process.execPath, ["--import", "tsx", script, ...args], { cwd: ROOT, stdio: "inherit" }).status !== 0
  );
});
console.log(`\ncomparisons: ${chosen.length - failed.length} passed, ${failed.length} failed`);
for (const [name] of failed) console.log(`failed: ${name}`);
process.exitCode = failed.length > 0 ? 1 : 0;
