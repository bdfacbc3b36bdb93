// What `doctor` found, for people.

import type { AgentHealth, Capability } from "../../../../runtime/doctor/types.js";
import { counted, visible } from "../../../shared/text.js";
import { displayPath, type Recipe } from "../../recipes/recipe.js";
import type { Colours } from "../../terminal/colours.js";

const STATUS_WIDTH = "verified".length;
const KIND_WIDTH = "credential".length;
const INDENT = " ".repeat(STATUS_WIDTH + 4);

const isBlocking = ({ status, required }: Capability): boolean => required && status === "failed";
const identity = ({ kind, name, cause }: Capability): string => `${kind} ${name} ${cause}`;

/** A cause that several agents share is explained for the first. */
export function renderHealth(recipe: Recipe, agents: AgentHealth[], colours: Colours): string[] {
  const { bold, dim, green, error, warning } = colours;
  const paint = { verified: green, declared: dim, unknown: warning, failed: error };
  const explained = new Set<string>();
  const lines: string[] = [];
  for (const { name, role, capabilities, request } of agents) {
    lines.push(bold(`Agent ${visible(name)}${role === "subagent" ? ", as a subagent" : ""}`));
    for (const capability of capabilities) {
      const { status, kind, required, path, cause, mend, shown_as } = capability;
      const origin = path === undefined ? "from the command line" : displayPath(recipe, path);
      const place = status === "failed" ? dim(`  ${visible(origin)}`) : shown_as ? dim(`  as ${shown_as}`) : "";
      const subject = `${kind.replace("mcp_", "MCP ").padEnd(KIND_WIDTH)}  ${visible(capability.name)}`;
      lines.push(`  ${paint[status](status.padEnd(STATUS_WIDTH))}  ${subject}${required ? "" : " (optional)"}${place}`);
      if (explained.has(identity(capability))) continue;
      explained.add(identity(capability));
      if (cause) lines.push(`${INDENT}cause: ${visible(cause.replace(/\s*\n\s*/g, " "))}`);
      if (mend) lines.push(`${INDENT}fix: ${visible(mend)}`);
    }
    if (request) {
      const count = (amount: number): string => amount.toLocaleString("en");
      const prompt = `a system prompt of ${count(request.system_prompt_characters)} characters`;
      const tools = `${counted(request.tools, "tool")} of ${count(request.tool_characters)}`;
      lines.push(
        `  Each request starts with about ${count(request.estimated_tokens)} tokens: ${prompt}, and ${tools}.`,
      );
    }
    lines.push("");
  }
  const all = agents.flatMap(({ capabilities }) => capabilities);
  const failures = new Set(all.filter(isBlocking).map(identity)).size;
  const verdict =
    failures > 0
      ? `${error("Not ready:")} ${counted(failures, "required capability", "required capabilities")} failed.`
      : `${green(bold("Ready:"))} ${counted(agents.length, "agent")} can start here.`;
  const optional = all.filter(({ status, required }) => !required && status === "failed");
  const others = new Set(optional.map(identity)).size;
  const aside = others > 0 ? ` ${counted(others, "optional capability", "optional capabilities")} failed.` : "";
  return [...lines, `${verdict}${aside} No model was called.`];
}
