// The start of one agent, for an embedded session and for the `pi` command alike. Between its three steps, the caller
// loads the extensions, chooses the models, and lets Pi start the session.

import type { AgentSession, ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { messageOf, RecipeToolError, RecipeUnsupportedError } from "../errors.js";
import { AgentExtensions } from "../extensions/agent-extensions.js";
import type { McpSession, ToolHost } from "../mcp/index.js";
import type { McpWatcher } from "../mcp/options.js";
import { checkMcpBindings, usesMcp } from "../mcp/selection.js";
import { Delegation } from "../subagents/delegation.js";
import type { AgentRunController } from "../subagents/types.js";
import { Lifetime, notify } from "./lifetime.js";
import { mcpOptionsFor, type Plan, recipeDiagnostics, unmetSettings } from "./plan.js";
import type { AnyTool, RecipeSessionOptions, SessionDiagnostic } from "./types.js";

export class Startup {
  readonly lifetime = new Lifetime((error) => this.report("error", `A clean-up failed: ${messageOf(error)}`));
  readonly extensions: AgentExtensions;
  /** For the root, all other agents. It checks their needs too, so that none fails late for a cause that is known now. */
  readonly others: ResolvedRecipe[];
  /** The agents that this one may start. */
  readonly children: string[];
  /** Where the tools of MCP servers are registered. `extendForMcp` sets it. */
  toolHost!: ToolHost;
  /** Only for an agent that selects a server. */
  mcp: McpSession | undefined;
  #isConnected = false;
  #listed: string[];
  /** Diagnostics are held here until `announce`. */
  #gathered: SessionDiagnostic[] | undefined;

  /** The first step: refuses what no session can do, before any of the recipe's code runs. */
  constructor(
    readonly plan: Plan,
    readonly recipe: ResolvedRecipe,
    readonly options: RecipeSessionOptions,
    readonly depth: number,
  ) {
    const isRoot = depth === 0;
    this.others = isRoot ? [...plan.agents.values()].filter((agent) => agent !== recipe) : [];
    for (const agent of [recipe, ...this.others]) {
      const unmet = unmetSettings(agent, plan).map(({ name }) => name);
      if (unmet.length > 0) throw new RecipeUnsupportedError(agent.agentName, unmet);
    }
    this.#gathered = isRoot ? recipeDiagnostics(plan) : [];
    this.children = options.runController !== null && depth < plan.limits.depth ? [...recipe.subagents.keys()] : [];
    const delegating = this.children.length > 0 ? ["agent"] : [];
    this.#listed = [...recipe.tools.filter((name) => name !== "agent" || recipe.subagents.size === 0), ...delegating];
    this.extensions = new AgentExtensions(
      recipe,
      plan.env,
      isRoot ? "root" : "subagent",
      () => this.shellEnv(),
      (message) => this.report("warning", message),
    );
    if (recipe.extensionPaths.length > 0) plan.secrets.unlistInherited(this.extensions.scope.env);
    if (isRoot) this.lifetime.add(() => plan.shells.end());
    this.extensions.reserve([...(options.customTools ?? []).map(({ name }) => name), ...delegating]);
  }

  /** All the tools that the agent may call now. Empty until it is connected. */
  get allowed(): string[] {
    const ofServers = this.mcp?.toolNames.filter(this.plan.permits) ?? [];
    return this.#isConnected ? [...new Set([...this.#listed, ...ofServers])] : [];
  }

  /** The second step: registers the MCP tools, and gives the `agent` tool, which the caller registers and attaches. */
  async connect(runs: AgentRunController, watcher?: McpWatcher): Promise<{ tools: AnyTool[]; delegation: Delegation }> {
    const { plan, recipe, lifetime, extensions } = this;
    for (const agent of [...this.others, recipe])
      for (const server of checkMcpBindings(mcpOptionsFor(agent, plan)))
        if ("endpoint" in server) {
          plan.secrets.hold(server.endpoint.credentials);
          plan.secrets.holdDetails(server.endpoint.details);
        }
    const activatable = [...this.#listed];
    extensions.allow(activatable);
    const registerTool: ToolHost["registerTool"] = (tool) => {
      extensions.reserve([tool.name]);
      activatable.push(tool.name);
      if (plan.permits(tool.name)) this.toolHost.registerTool(tool);
    };
    const options = { ...mcpOptionsFor(recipe, plan), signal: lifetime.signal, watcher };
    if (usesMcp(options)) {
      // Pi's client is some sixty modules, which an agent with no server need not wait for.
      const { McpSession } = await import("../mcp/index.js");
      const mcp = await McpSession.connect(options, { ...this.toolHost, registerTool });
      this.mcp = mcp;
      lifetime.add(() => mcp.dispose());
      for (const { type, message } of mcp.diagnostics) this.report(type, message);
    }
    this.#isConnected = true;
    this.#listed = this.#listed.filter(plan.permits);
    const delegation = new Delegation(runs, recipe.subagents, this.options);
    return { tools: this.children.length > 0 ? [delegation.tool] : [], delegation };
  }

  /** The last step, after the extensions' own start. */
  finish(session: Pick<AgentSession, "getAllTools">): void {
    const provided = new Set(session.getAllTools().map(({ name }) => name));
    const missing = this.#listed.filter((name) => !provided.has(name));
    if (missing.length > 0) throw new RecipeToolError(this.recipe.agentName, missing, this.recipe.agent.path);
    const deferred = this.mcp?.deferred ?? [];
    if (deferred.length > 0)
      this.toolHost.setActiveTools(this.toolHost.getActiveTools().filter((name) => !deferred.includes(name)));
  }

  /** What `bash` gets. */
  shellEnv(): NodeJS.ProcessEnv {
    const env = this.plan.secrets.forShell(this.extensions.scope.env);
    return this.mcp?.shellEnv(env) ?? env;
  }

  guardSecrets(pi: ExtensionAPI): void {
    this.plan.secrets.guardFileReaders(pi, this.extensions.scope.env);
    this.plan.secrets.explainFailedCommands(pi, (message) => this.report("warning", message));
  }

  report(type: SessionDiagnostic["type"], text: string): void {
    const message = this.plan.secrets.text(text);
    if (this.#gathered) this.#gathered.push({ type, message });
    else notify(this.options.onDiagnostics, [{ type, message }]);
  }

  /** Tells the host what has been reported so far. Later reports go to it at once. */
  announce(): void {
    const diagnostics = this.#gathered ?? [];
    this.#gathered = undefined;
    if (this.depth === 0 || diagnostics.length > 0) notify(this.options.onDiagnostics, diagnostics);
  }
}
