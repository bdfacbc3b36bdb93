import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../build/compile.js";

export const CLI = join(ROOT, "dist/cli.cjs");

/**
 * Without GitHub's variables, so that a run there neither writes into the job's summary nor prints other paths.
 * Without extra certificates, since reading them takes Node longer than a check does.
 */
export const ENVIRONMENT = {
  ...process.env,
  NODE_EXTRA_CA_CERTS: undefined,
  GITHUB_STEP_SUMMARY: "",
  GITHUB_WORKSPACE: "",
};

/** Runs the built command to its end. `node` holds flags for Node itself. */
export function run(cwd: string, args: string[], { input = "", env = {}, node = [] as string[] } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...node, CLI, ...args], {
    cwd,
    input,
    env: { ...ENVIRONMENT, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 100_000,
  });
  return { status, stdout, stderr };
}
