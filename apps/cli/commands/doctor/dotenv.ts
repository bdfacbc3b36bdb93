import { existsSync, readFileSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { parseEnv } from "node:util";
import type { AgentHealth, Capability } from "../../../../runtime/doctor/types.js";

/** The variables that are not set, each with the `.env` that has a value for it. Nothing loads such a file. */
function unloadedVariables(folders: string[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const folder of folders) {
    const file = resolve(folder, ".env");
    // A Python environment is often a folder of that name.
    if (!existsSync(file) || !statSync(file).isFile()) continue;
    for (const [name, value] of Object.entries(parseEnv(textOf(file))))
      if (value && !process.env[name]) found.set(name, relative(".", file));
  }
  return found;
}

/** It is only read for a hint, so one that cannot be read has none to give. */
function textOf(file: string): string {
  try {
    return new TextDecoder().decode(readFileSync(file));
  } catch {
    return "";
  }
}

/** Adds to the fix of each finding that names such a variable. */
export function withDotenvAdvice(agents: AgentHealth[], directory: string): AgentHealth[] {
  const unloaded = unloadedVariables([".", directory]);
  const advised = (capability: Capability): Capability => {
    const { status, kind, cause, mend } = capability;
    if (status !== "failed" && status !== "unknown") return capability;
    const words = `${kind === "variable" ? capability.name : ""} ${cause ?? ""} ${mend ?? ""}`.split(/\W+/);
    const name = words.find((word) => unloaded.has(word) && /^[A-Z]/.test(word));
    if (name === undefined) return capability;
    const file = unloaded.get(name);
    const advice = `${name} is in ${file}, which nothing loads; export it first, as with "set -a; . ./${file}; set +a".`;
    return { ...capability, mend: mend ? `${mend} ${advice}` : advice };
  };
  return agents.map((agent) => ({ ...agent, capabilities: agent.capabilities.map(advised) }));
}
