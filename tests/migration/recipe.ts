import type { Snapshot } from "../../bindings/shared/types.js";
import { snapshotOf } from "../../scripts/setup/files.js";

export const BASE = `name: agent
description: Leads.
model:
  name: openai/gpt-5
  thinking_level: high
  temperature: 0.2 # steady
tools: [read]
system_instructions:
  content: Lead.
`;

export const MODULE = "export default () => {};\n";

/** A recipe of `BASE` and the given files. */
export function recipe(files: Record<string, string>, pi: object = {}, rest: object = {}): Snapshot {
  const manifest = JSON.stringify({ name: "acme", description: "Acme.", pi: { agents: ["agents"], ...pi }, ...rest });
  return snapshotOf({ "package.json": manifest, "agents/agent.yaml": BASE, ...files });
}
