import { resolveRecipe } from "recipe-check";
import { onTestFinished } from "vitest";
import { McpSession } from "../../../../runtime/mcp/index.js";
import { cleanEnv, writeFixtureRecipe } from "../../../../runtime/test-utils/fixture.js";

export function fixture(options = {}) {
  const { recipeDir, workspaceDir, cleanup } = writeFixtureRecipe(options);
  onTestFinished(cleanup);
  return { recipeDir, cwd: workspaceDir, env: cleanEnv() };
}

/** A recipe whose agent selects from the server `library`. */
export function libraryRecipe({ mode = "tools", select = {}, declare = {}, manifests = undefined, ...rest } = {}) {
  const server = { id: "library", required: true, tools: { include: ["*"] }, ...declare };
  return fixture({
    tools: ["bash"],
    manifestPi: { mcp: { manifests, servers: [server] } },
    agentExtras: [`mcp: ${JSON.stringify({ mode, servers: { library: { include: ["*"], ...select } } })}`],
    ...rest,
  });
}

export function mcpOptions({ recipeDir, cwd, env }, variables = {}, rest = {}) {
  return { recipe: resolveRecipe({ recipeDir }), cwd, env: { ...env, ...variables }, ...rest };
}

/** The MCP part of a session, with the `tools` that it registers. */
export async function connect(options) {
  const tools = [];
  const host = { registerTool: (tool) => tools.push(tool), getActiveTools: () => [], setActiveTools() {} };
  const mcp = await McpSession.connect(options, host);
  onTestFinished(() => mcp.dispose());
  return Object.assign(mcp, { tools });
}
