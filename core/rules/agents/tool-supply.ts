import { lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { words } from "../../base/wording";
import { AllowList } from "../../model/agents/allow-list";
import { BUILT_IN_TOOLS, capabilityTools, hostToolsOf, piNameOf } from "../../model/agents/tools";
import { Module } from "../../model/extensions/modules";
import { RegisteredTool } from "../../model/extensions/registry";
import { Recipe } from "../../model/recipe";

const OPEN_ENDED_CAPABILITIES = words("documents signature");

/** The tools that a recipe's sessions can have. */
export class ToolSupply {
  readonly standard: string[];
  readonly registered: Map<string, RegisteredTool[]> = new Map<string, RegisteredTool[]>();
  private mcpTools: Set<string> | null = null;
  private knownNames: string[] | null = null;

  constructor(readonly recipe: Recipe) {
    this.standard = BUILT_IN_TOOLS.concat(hostToolsOf(recipe.host)).concat(capabilityTools(recipe.manifest));
    for (let i = 0; i < recipe.extensions.tools.length; i++) {
      const tool = recipe.extensions.tools[i];
      if (this.registered.has(tool.name)) this.registered.get(tool.name).push(tool);
      else this.registered.set(tool.name, [tool]);
    }
  }

  /** Whether there can be no other tools than these, but for a host's own. */
  get isKnown(): bool {
    const recipe = this.recipe;
    if (!recipe.isSureOf(recipe.resources.extensions) || !recipe.extensions.areToolsKnown) return false;
    for (let i = 0; i < OPEN_ENDED_CAPABILITIES.length; i++)
      if (recipe.manifest.setting(OPEN_ENDED_CAPABILITIES[i])) return false;
    return !recipe.strays.hasUndeclaredExtensions;
  }

  /** For when some tools cannot be read: whether a name is a typo for a known one, and no string of the code. */
  isNearMiss(name: string): bool {
    const meant = nearest(name, this.names);
    if (meant === null) return false;
    const code = this.recipe.extensions;
    // Code that was not supplied may well have a "Read" of its own.
    const mayBeOwn = lowerAscii(name) === meant && code.modules.all.some((module: Module): bool => !module.source);
    return !mayBeOwn && !code.registry.isSpeltOut(name);
  }

  meantBy(name: string): string | null {
    const own = piNameOf(name);
    return own !== null ? own : nearest(name, this.names);
  }

  /** Whether it has the prefix of one, or the package or an agent names it as a server's tool. */
  isMcpTool(name: string): bool {
    if (name.startsWith("mcp:") || name.startsWith("mcp_")) return true;
    if (!this.mcpTools) this.mcpTools = mcpToolNames(this.recipe);
    return this.mcpTools!.has(name);
  }

  get names(): string[] {
    if (!this.knownNames) this.knownNames = this.standard.concat(this.registered.keys());
    return this.knownNames!;
  }
}

function mcpToolNames(recipe: Recipe): Set<string> {
  const names = new Set<string>();
  const servers = recipe.mcp.servers;
  for (let i = 0; i < servers.length; i++) addMcpNames(servers[i].id, servers[i].policy, names);
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const mcp = recipe.agents.all[i].own.mcp;
    for (let j = 0; mcp && j < mcp.selections.length; j++)
      addMcpNames(mcp.selections[j].id, mcp.selections[j].policy, names);
  }
  return names;
}

function addMcpNames(server: string, policy: AllowList, names: Set<string>): void {
  const tools = policy.include.names;
  for (let i = 0; i < tools.length; i++) names.add(tools[i]).add(`${server}.${tools[i]}`).add(`${server}_${tools[i]}`);
}
