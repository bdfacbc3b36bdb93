// Each comparison, as a step that runs the script of its name.

import { join } from "node:path";
import { EXTENSION_PACKAGES, MORE_PACKAGES, RUNTIME, unpack } from "../setup/outside.js";
import { ensurePython } from "../setup/python.js";
import { type Steps, script } from "../setup/steps.js";

/** The script's arguments, which are worked out when it starts, and the `setup:` steps that it needs. */
type Comparison = [args: () => string[], ...needs: string[]];

export function comparisonSteps(corpus: string, size: "small" | "full"): Steps {
  const count = (small: number, full: number) => String(size === "full" ? full : small);
  const recipes = join(corpus, "recipes");
  const runtime = () => unpack(RUNTIME);
  const packages = () => EXTENSION_PACKAGES.map(unpack);

  // The slowest are first.
  const comparisons: Record<string, Comparison> = {
    hosts: [() => [count(15, 300)], "hosts"],
    doctor: [() => [count(3, 60)], "hosts"],
    mcp: [() => [], "node"],
    projects: [() => [join(corpus, "pi-projects"), count(20, 1500)], "hosts"],
    "npm-pack": [() => [count(5, 100)], "node", "probes"],
    "pnpm-install": [() => [count(2, 30)], "node"],
    sessions: [() => [runtime(), recipes, count(10, 300)], "node"],
    "pi-examples": [() => [], "node"],
    resolution: [() => [runtime(), recipes, count(100, 2000)]],
    migration: [() => [runtime(), recipes, count(100, 2000)]],
    mutations: [() => [runtime(), count(250, 5000)]],
    diff: [() => [runtime(), count(100, 3000)]],
    yaml: [() => [join(corpus, "yaml-test-suite.json"), count(500, 10_000)], "probes"],
    surfaces: [() => [recipes], "python", "browser"],
    "native-checker": [() => [ensurePython(), recipes], "native-checker"],
    templates: [() => [ensurePython(), count(100, 2000)], "native-checker"],
    regexes: [() => [ensurePython(), count(50, 600)], "native-checker"],
    imports: [packages, "probes"],
    packages: [() => [join(corpus, "brl-subagent.json"), ...packages(), ...MORE_PACKAGES.map(unpack)]],
    judges: [() => [join(corpus, "evals"), count(2, 10)], "node"],
    "diff-length": [() => [recipes]],
    "tau-bench": [() => [join(corpus, "evals/tau-bench-airline.json")], "node"],
    corpus: [() => [recipes]],
    "farmslot-runs": [() => [join(corpus, "farmslot-runs")], "browser"],
    farmslot: [() => [join(corpus, "farmslot")]],
  };
  const steps: Steps = {};
  for (const [name, [args, ...needs]] of Object.entries(comparisons)) {
    steps[`compare:${name}`] = {
      command: () => script(`scripts/compare/${name}.ts`, ...args()),
      after: ["build", ...needs.map((need) => `setup:${need}`)],
    };
  }
  return steps;
}
