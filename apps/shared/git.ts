import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

/** The variables that tell git where its repository is. */
const LOCATION_VARIABLES = ["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"];

/**
 * Hooks set `GIT_DIR` alone, with which git takes any folder that it runs in for the root. So git finds each folder's
 * repository by itself, unless the caller has named a working tree too and the folder is no submodule of it.
 */
function environmentIn(folder: string): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATION_VARIABLES.includes(name)));
  const { GIT_DIR, GIT_WORK_TREE } = process.env;
  if (!GIT_DIR || !GIT_WORK_TREE || existsSync(join(folder, ".git"))) return env;
  return { ...env, GIT_DIR: resolve(GIT_DIR), GIT_WORK_TREE: resolve(GIT_WORK_TREE) };
}

/** Runs git in a folder. That may be a stranger's, so the command that its settings name as a monitor is not run. */
export function git(cwd: string, args: string[], input?: string | Buffer, env?: NodeJS.ProcessEnv) {
  // Loaded only now, since a plain check starts no process.
  const { spawnSync }: typeof import("node:child_process") = createRequire(import.meta.url)("node:child_process");
  const options = { cwd, env: { ...environmentIn(cwd), ...env }, input, maxBuffer: 2 ** 31 };
  return spawnSync("git", ["-c", "core.fsmonitor=false", ...args], options);
}
