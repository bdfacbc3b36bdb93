// Requests for a diff and for a policy, in any size.

import { readFileSync } from "node:fs";
import { RequestWriter } from "../../bindings/shared/request.js";
import type { Policy, Snapshot } from "../../bindings/shared/types.js";
import { range, recipeOf } from "../../scripts/bench/recipes.js";
import { CORE_MODULE } from "../../scripts/build/component.js";
import { BareCore } from "../../scripts/fuzz/bare-core.js";

export interface Growth {
  what: string;
  /** A request with that many of everything. */
  make(count: number): Uint8Array;
}

const names = (stem: string, count: number): string[] => range(count, (i) => `${stem}${i}`);

/** A base with long lists and a long prompt, and as many heirs, each with instructions and a setting of its own. */
function family(count: number, stem: string): Snapshot {
  const heirs = range(count, (i) => [
    `agents/a${i}.yaml`,
    `name: a${i}\nfrom: base\nai: {thinking_level: low}\nsystem_instructions: {content: Part ${i}.}\n`,
  ]);
  const base = {
    ...{ name: "base", description: "Helps.", ai: { model: `${stem}/model` }, tools: names(stem, count) },
    mcp: { mode: "tools", servers: { desk: { include: names(stem, count) } } },
    system_instructions: { content: `Be ${stem}.\n`.repeat(count) },
  };
  const lead = { name: "agent", ai: { model: "a/b" }, subagents: names("a", count) };
  const files = {
    "agents/base.yaml": JSON.stringify(base),
    "agents/agent.yaml": JSON.stringify(lead),
    "x.ts": "export default (pi) => pi.registerTool(any);",
  };
  return recipeOf(
    { ...files, ...Object.fromEntries(heirs) },
    { extensions: ["x.ts"], mcp: { servers: [{ id: "desk", tools: { include: ["*"] } }] } },
  );
}

/** Agents that share nothing. */
function strangers(count: number, tool: string): Snapshot {
  const agent = (i: number) =>
    `name: a${i}\nai: {model: a/b}\ntools: [${tool}]\nsystem_instructions: {content: Use ${tool} ${i}.}\n`;
  return recipeOf(Object.fromEntries(range(count, (i) => [`agents/a${i}.yaml`, agent(i)])));
}

function request(snapshot: Snapshot, operation: string, input: object, policy?: Policy): Uint8Array {
  const writer = new RequestWriter({ operation, input, options: { edition: "latest", policy } });
  writer.addSnapshot(snapshot);
  return writer.take();
}

function policyOf(count: number): Policy {
  const lists = (stem: string) => ({ allow: names(stem, count), deny: ["*-admin"] });
  return {
    tools: lists("old"),
    mcp: lists("desk.old"),
    providers: { deny: names("p", count) },
    hostTools: names("old", count),
  };
}

export const GROWTHS: Growth[] = [
  { what: "diff, a base with its heirs", make: (n) => request(family(n, "new"), "diff", { before: family(n, "old") }) },
  {
    what: "diff, unrelated agents",
    make: (n) => request(strangers(n, "bash"), "diff", { before: strangers(n, "read") }),
  },
  { what: "policy, a base with its heirs", make: (n) => request(family(n, "old"), "check", {}, policyOf(n)) },
  { what: "policy, a breach in each agent", make: (n) => request(strangers(n, "bash"), "check", {}, policyOf(n)) },
];

/** The least processor time of some runs in milliseconds, the memory, and the reply. */
export function measure(bytes: Uint8Array, runs: number): { time: number; used: number; reply: string } {
  const core = new BareCore(new WebAssembly.Module(readFileSync(CORE_MODULE)));
  const { used, reply } = core.call("binary", bytes);
  const times = range(runs, () => {
    const start = process.cpuUsage();
    core.call("binary", bytes);
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return { time: Math.min(...times), used, reply: reply.toString() };
}
