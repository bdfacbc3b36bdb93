import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, resolve } from "node:path";

/** Windows spells it `Path`. */
export function pathKeyOf(env: NodeJS.ProcessEnv): string {
  return "PATH" in env ? "PATH" : (Object.keys(env).find((name) => name.toUpperCase() === "PATH") ?? "PATH");
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

/** The file that a shell with this environment would start. A bare name is never taken from the workspace. */
export function findProgram(name: string, env: NodeJS.ProcessEnv, cwd: string): string | undefined {
  const folders = basename(name) === name ? (env[pathKeyOf(env)] ?? "").split(delimiter).filter(Boolean) : [cwd];
  const suffixes = process.platform === "win32" ? [".exe", ".cmd", ".bat", ""] : [""];
  return folders.flatMap((folder) => suffixes.map((suffix) => resolve(folder, name + suffix))).find(isProgram);
}

/** By these variables, and not the process's. Without a home, `~` stays. */
export function expandHome(path: string, { HOME, USERPROFILE }: NodeJS.ProcessEnv): string {
  return path.replace(/^~(?=$|[/\\])/, () => HOME || USERPROFILE || "~");
}
