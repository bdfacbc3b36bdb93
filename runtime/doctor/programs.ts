// The programs that Pi's own tools start.

import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { findProgram } from "../programs.js";
import type { Plan } from "../session/plan.js";
import type { Finding } from "./types.js";

const PROGRAMS = new Map<string, [string, ...string[]]>([
  ["grep", ["rg"]],
  ["find", ["fd", "fdfind"]],
  ["powershell", ["pwsh", "powershell"]],
]);

/** Nothing if the tool needs no program, or has it. Pi looks in its own folder, and then on the PATH. */
export function lackOfProgram(tool: string, { env, cwd }: Plan): Finding | undefined {
  const names = PROGRAMS.get(tool);
  const ofPi = { PATH: join(getAgentDir(), "bin") };
  if (!names || names.some((name) => findProgram(name, ofPi, cwd) ?? findProgram(name, env, cwd))) return undefined;
  const mend = `Install ${tool === "grep" ? "ripgrep" : names[0]}, or remove "${tool}" from "tools".`;
  return { status: "failed", cause: `It runs ${names[0]}, which is not on the PATH.`, mend };
}
