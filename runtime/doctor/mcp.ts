// An agent's MCP servers and the tools that it selects of them. No tool is called.

import type { McpTools, ResolvedRecipe } from "recipe-check";
import { messageOf } from "../errors.js";
import { type BoundServer, bindServers } from "../mcp/bindings.js";
import { mcpToolName } from "../mcp/names.js";
import { limitsOf, type McpOptions } from "../mcp/options.js";
import { policyOf, refuseUnsupported, usesMcp } from "../mcp/selection.js";
import { McpServer } from "../mcp/server.js";
import { isDeferred, missingTools } from "../mcp/tools-mode.js";
import { mcpOptionsFor, type Plan } from "../session/plan.js";
import { SHELL_TOOLS } from "../session/shell.js";
import type { Capability, Finding } from "./types.js";

interface McpHealth {
  capabilities: Capability[];
  /** The agent without what failed, so that its session can still be built. */
  usable: ResolvedRecipe;
}

type ToolFindings = [name: string, finding: Finding][];

const failed = (cause: string, mend: string): Finding => ({
  status: "failed",
  cause: `${cause.charAt(0).toUpperCase()}${cause.slice(1)}${cause.endsWith(".") ? "" : "."}`,
  mend,
});

const NO_SHELL = failed(
  "In the mode cli it is called with the command mcp, and the agent has no shell.",
  'Add "bash" to "tools", or use the mode "tools".',
);
const ONLY_AS_TASK = failed(
  "The server runs it only as an MCP task, which Pi's client cannot start.",
  "Take it out of the agent's selection.",
);

/** Each server that the agent selects or the package requires. */
function serversOf(options: McpOptions): BoundServer[] {
  if (!usesMcp(options)) return [];
  let servers: BoundServer[];
  try {
    refuseUnsupported(options);
    servers = bindServers(options);
  } catch (error) {
    const [cause = "", ...rest] = messageOf(error).split(". ");
    const unbound = { cause, fix: rest.join(". "), variables: [] };
    servers = options.recipe.mcpServers.map((declared) => ({ ...declared, unbound }));
  }
  return servers.filter(({ server, required }) => required || policyOf(options, server));
}

async function toolsOf(server: McpServer, { recipe }: McpOptions): Promise<ToolFindings> {
  const live = await server.liveTools();
  // The agent is offered only what a manifest lists, if it lists any.
  const known = server.declared.tools ? await server.tools() : live;
  const missing = missingTools(server, known, recipe.mcp?.servers[server.id]);
  return [...known.map(({ name }) => name), ...missing].map((name) => {
    const tool = live.find((each) => each.name === name);
    if (!tool || missing.includes(name)) {
      const cause = `The ${tool ? "MCP manifest" : "server"} has no such tool.`;
      return [name, failed(cause, "Add it there, or take it out of the agent's selection.")];
    }
    return [name, tool.listed.execution?.taskSupport === "required" ? ONLY_AS_TASK : { status: "verified" }];
  });
}

async function probe(
  bound: BoundServer,
  policy: McpTools | undefined,
  options: McpOptions,
): Promise<[Finding, ToolFindings]> {
  const unknown: ToolFindings = (policy?.include ?? []).map((name) => [name, { status: "unknown" }]);
  if ("unbound" in bound) return [failed(bound.unbound.cause, bound.unbound.fix), unknown];
  if (!policy) return [{ status: "declared" }, []];
  let server: McpServer | undefined;
  try {
    server = new McpServer(bound, policy, bound.endpoint, options.cwd, limitsOf(options.env));
    return [{ status: "verified" }, await toolsOf(server, options)];
  } catch (error) {
    return [failed(messageOf(error), "Start the server, or fix its binding."), unknown];
  } finally {
    await server?.close();
  }
}

export async function examineMcp(recipe: ResolvedRecipe, plan: Plan): Promise<McpHealth> {
  const options = mcpOptionsFor(recipe, plan);
  const isToolsMode = recipe.mcp?.mode === "tools";
  const isReachable = isToolsMode || SHELL_TOOLS.some((shell) => recipe.tools.includes(shell));
  const down = new Set<string>();
  const selections = { ...recipe.mcp?.servers };
  const path = Object.entries(recipe.provenance).find(([key]) => key.startsWith("mcp"))?.[1].path ?? recipe.agent.path;

  const examine = async (bound: BoundServer): Promise<Capability[]> => {
    const { server } = bound;
    const policy = policyOf(options, server);
    const [finding, tools] = await probe(bound, policy, options);
    const selection = selections[server];
    // No session starts without an eager tool, even if its server is optional.
    const eager = selection?.eager ?? [];
    if (finding.status === "failed") down.add(server);
    const sound = tools.filter(([name, { status }]) => status === "verified" && !isDeferred(name, selection));
    if (selection?.eager && tools.some(([, { status }]) => status === "failed"))
      selections[server] = { ...selection, eager: sound.map(([name]) => name) };
    const ofTools = tools.map(([name, found]): Capability => {
      // A "*" asks for what the server can give, and not for this tool.
      const isAsked = found !== ONLY_AS_TASK || Boolean(policy?.include.includes(name));
      return {
        kind: "mcp_tool",
        name: `${server}.${name}`,
        required: isAsked && (bound.required || eager.includes(name) || eager.includes("*")),
        path,
        ...(isToolsMode && name !== "*" && { shown_as: mcpToolName(server, name) }),
        ...(found.status === "verified" && !isReachable ? NO_SHELL : found),
      };
    });
    return [
      { kind: "mcp_server", name: server, ...finding, required: bound.required || eager.length > 0, path },
      ...ofTools,
    ];
  };
  const capabilities = (await Promise.all(serversOf(options).map(examine))).flat();

  const isUp = ({ server }: { server: string }): boolean => !down.has(server);
  const usable = {
    ...recipe,
    mcp: recipe.mcp && { ...recipe.mcp, servers: selections },
    mcpTools: recipe.mcpTools.filter(isUp),
    mcpServers: recipe.mcpServers.filter(isUp),
  };
  return { capabilities, usable };
}
