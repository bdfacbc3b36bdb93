import { node, type Step, type Steps, script } from "./steps.js";

function install(name: string, ...after: string[]): Step {
  return { command: () => script("scripts/setup/install.ts", name), after };
}

/** Each is done once, by one process, and the installs go on while the core compiles. */
export const PREPARATION: Steps = {
  build: { command: () => node("scripts/bootstrap.mjs") },
  "setup:python": install("python"),
  "setup:node": install("node"),
  "setup:browser": install("browser"),
  "setup:probes": install("probes"),
  "setup:vsce": install("vsce"),
  "setup:hosts": install("hosts", "setup:node"),
  "setup:native-checker": install("native-checker", "setup:python"),
};
