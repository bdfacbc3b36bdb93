import { PI_TOOLS } from "../../base/host-facts";
import { distinct, setOf } from "../../base/strings";
import { GENERATED_TOOLS } from "../../model/agents/tools";
import { Recipe } from "../../model/recipe";
import { ToolSupply } from "../agents/tool-supply";

/** The tools that a judge's `on` may wait for. */
export class JudgedTools {
  /** Every name that the recipe or its host has for a tool. */
  readonly names: string[];
  /** Whether there can be no others. */
  readonly isComplete: bool;
  readonly supply: ToolSupply;
  private readonly known: Set<string>;

  constructor(recipe: Recipe) {
    const supply = new ToolSupply(recipe);
    const policy = recipe.options.policy;
    const names = PI_TOOLS.concat(supply.names).concat(GENERATED_TOOLS);
    if (policy && policy.hostTools) addAll(names, policy.hostTools!.names);
    let isOpen: bool = false;
    for (let i = 0; i < recipe.mcp.servers.length; i++) {
      const server = recipe.mcp.servers[i];
      addAll(names, server.policy.include.names);
      isOpen = isOpen || server.policy.includesAll || server.hasFaultyPolicy;
    }
    for (let i = 0; i < recipe.agents.all.length; i++) {
      const own = recipe.agents.all[i].own;
      if (own.tools) addAll(names, own.tools!.included.names);
      for (let j = 0; own.mcp && j < own.mcp!.selections.length; j++)
        addAll(names, own.mcp!.selections[j].policy.include.names);
    }
    this.supply = supply;
    this.names = distinct(names);
    this.isComplete = supply.isKnown && !isOpen;
    // The format's own example matches "shell", so some host may have a tool of that name.
    this.known = setOf(names).add("shell");
  }

  has(name: string): bool {
    return this.known.has(name) || (this.supply.recipe.mcp.servers.length > 0 && this.supply.isMcpTool(name));
  }
}

function addAll(names: string[], more: string[]): void {
  for (let i = 0; i < more.length; i++) names.push(more[i]);
}
