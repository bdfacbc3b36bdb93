// The part of MCP that only an extension can do: add and remove tools, and add a section to the system prompt.

import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { Startup } from "./startup.js";

const SECTION = "mcp_instructions";

/** To be loaded before any other extension, since the first tool of a name wins. */
export function extendForMcp(pi: ExtensionAPI, startup: Startup): void {
  startup.toolHost = pi;
  if (startup.recipe.mcp?.mode !== "tools") return;
  // Pi's allowlist admits whatever begins like the tools that a server may add, so an extension's could pass too.
  const isStranger = (name: string): boolean => name.startsWith("mcp_") && !startup.allowed.includes(name);
  pi.on("tool_call", ({ toolName }) =>
    isStranger(toolName)
      ? { block: true, reason: `${startup.recipe.agent.path} does not list the tool "${toolName}".` }
      : undefined,
  );
  pi.on("before_agent_start", ({ systemPromptOptions }) => {
    const active = pi.getActiveTools();
    if (active.some(isStranger)) pi.setActiveTools(active.filter((name) => !isStranger(name)));
    systemPromptOptions.sections[SECTION] = startup.mcp?.instructions ?? "";
  });
}
