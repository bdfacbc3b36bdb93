import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { onTestFinished } from "vitest";
import { folderWith } from "../support.js";

export const EXAMPLE = resolve("examples/research-brief");
export const KEY = "made-up-key-0123456789";

/** The built command, in an empty workspace and with no variable but those given. */
export function start(
  args: string[],
  { env = {}, cwd = folderWith(), input = "" as string | Buffer, command = resolve("dist/cli.cjs") } = {},
) {
  const child = spawn(process.execPath, [command, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: process.env.HOME, PI_OFFLINE: "1", ...env },
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (text) => {
      seen[name] += text;
    });
  child.stdin.on("error", () => {}).end(input);
  return { child, seen, done: once(child, "close").then(([code]) => ({ code, ...seen })) };
}

export const cli = (...args: Parameters<typeof start>) => start(...args).done;
