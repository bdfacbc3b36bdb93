// Turns the session of the `pi` command into one agent of a recipe.

import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { type Args, type ExtensionAPI, type ExtensionContext, loadSkills } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { messageOf, RecipeExtensionError, RecipeToolError } from "../errors.js";
import { AgentExtensions } from "../extensions/agent-extensions.js";
import { checkMcpBindings, connectMcp, type McpSession } from "../mcp/index.js";
import { inProcessRuns, listedTools, mcpOptionsFor } from "../session/assemble.js";
import { Lifetime } from "../session/lifetime.js";
import { type Plan, planSession, recipeDiagnostics, refusePlatformSettings } from "../session/plan.js";
import { NO_AGENT_DIR } from "../session/resources.js";
import { isolatedSettings, sessionConfigOf, settingsFor } from "../session/settings.js";
import type { AnyTool, RecipeSessionOptions } from "../session/types.js";
import { Delegation } from "../subagents/delegation.js";
import { listToolRecipes, plainSkillPaths } from "../tool-recipes/index.js";
import { registerRecipeCommand } from "./command.js";
import { HostModels } from "./models.js";
import { Notices } from "./notices.js";
import { attachDelegation } from "./parent.js";

export interface Choice {
  recipeDir: string | undefined;
  agentName: string | undefined;
  args: Args;
}

class Launch {
  private readonly recipe: ResolvedRecipe;
  private readonly listed: string[];
  private readonly extensions: AgentExtensions;
  private readonly lifetime: Lifetime;
  private allowed: string[] = [];
  private mcp!: McpSession;

  constructor(
    private readonly pi: ExtensionAPI,
    private readonly plan: Plan,
    private readonly args: Args,
    private readonly notices: Notices,
  ) {
    this.recipe = plan.root;
    this.listed = listedTools(this.recipe, this.recipe.subagents.size > 0);
    this.extensions = new AgentExtensions(this.recipe, plan.env, "root");
    this.lifetime = new Lifetime((error) => notices.say("error", `A clean-up failed: ${messageOf(error)}`));
  }

  /** Pi calls handlers in the order of registration, so those of the recipe come between ours. */
  async load(): Promise<void> {
    const { pi, plan, recipe, notices } = this;
    for (const agent of plan.agents.values()) refusePlatformSettings(agent, plan);
    pi.on("session_start", (_event, ctx) => notices.unlessFailed(() => this.start(ctx)));
    this.shapePrompt();
    // Another extension may add or activate a tool at any time.
    pi.on("tool_call", ({ toolName }) =>
      this.allowed.includes(toolName)
        ? undefined
        : { block: true, reason: `${recipe.agent.path} does not list the tool "${toolName}".` },
    );
    try {
      await this.loadExtensions();
    } finally {
      pi.on("session_shutdown", this.lifetime.end);
    }
    pi.on("session_start", () => notices.unlessFailed(() => this.finish()));
  }

  private async loadExtensions(): Promise<void> {
    const { pi, notices, extensions } = this;
    if (this.recipe.subagents.size > 0) extensions.reserve(["agent"]);
    for (const { name: path, factory } of extensions.ofRecipe()) {
      const blame = (error: unknown, when = ""): never => {
        throw new RecipeExtensionError([{ path, message: when + messageOf(error) }]);
      };
      const register = pi.on as (event: string, handler: (...args: unknown[]) => unknown) => () => void;
      // Pi would go on after a handler has thrown during the start.
      const on: typeof register = (event, handler) =>
        register(event, (...given) =>
          event === "session_start"
            ? notices.unlessFailed(() => (async () => handler(...given))().catch((e) => blame(e, `in ${event}: `)))
            : handler(...given),
        );
      await (async () => factory({ ...pi, on: on as ExtensionAPI["on"] }))().catch(blame);
    }
  }

  /** The same prompt as an embedded session has, but for what the command line adds. */
  private shapePrompt(): void {
    const { pi, recipe, args } = this;
    const { followsHostPrompt, text } = recipe.systemPrompt;
    const skillPaths = plainSkillPaths(recipe);
    // Loaded apart from Pi's, where a skill of the user's would displace one of the same name.
    const { skills } = loadSkills({ cwd: this.plan.cwd, agentDir: NO_AGENT_DIR, skillPaths, includeDefaults: false });
    pi.on("resources_discover", () => ({ skillPaths, promptPaths: recipe.promptPaths }));
    pi.on("before_agent_start", ({ systemPromptOptions: options }) => {
      const active = pi.getActiveTools();
      if (active.some((name) => !this.allowed.includes(name)))
        pi.setActiveTools(active.filter((name) => this.allowed.includes(name)));
      if (args.systemPrompt === undefined) options.customPrompt = followsHostPrompt ? undefined : text;
      const addenda = [followsHostPrompt && text, args.appendSystemPrompt && options.appendSystemPrompt];
      options.appendSystemPrompt = addenda.filter(Boolean).join("\n\n");
      options.skills = args.noSkills ? [] : skills;
      options.contextFiles = [];
    });
    if (!args.noSkills) listToolRecipes(pi, recipe);
  }

  private async start(ctx: ExtensionContext): Promise<void> {
    const { pi, plan, recipe, args, notices, extensions, lifetime } = this;
    // A resumed session may have another workspace than the process.
    plan.cwd = ctx.cwd;
    this.refuseSessionSettings();
    for (const { type, message } of recipeDiagnostics(plan)) notices.say(type, message);

    const models = new HostModels(pi, ctx.modelRegistry, plan);
    if (args.model && ctx.model) plan.options.model = `${ctx.model.provider}/${ctx.model.id}`;
    await models.select(lifetime, (message) => notices.say("warning", message));
    const thinkingLevel = args.thinking ?? (recipe.thinkingLevel as RecipeSessionOptions["thinkingLevel"]);
    if (thinkingLevel) pi.setThinkingLevel(thinkingLevel);

    for (const agent of plan.agents.values()) checkMcpBindings(mcpOptionsFor(agent, plan));
    this.mcp = await connectMcp({ ...mcpOptionsFor(recipe, plan), signal: lifetime.signal });
    lifetime.add(() => this.mcp.dispose());
    for (const { type, message } of this.mcp.diagnostics) notices.say(type, message);
    const mcpTools = this.mcp.tools.map(({ name }) => name);
    extensions.reserve(mcpTools);
    for (const tool of this.mcp.tools) this.provide(tool);
    this.exportVariables(this.mcp.shellEnv(extensions.scope.env));

    if (recipe.subagents.size > 0) this.delegate(ctx, models);
    this.allowed = [...this.listed, ...mcpTools];
    extensions.allow(this.allowed);
    pi.setActiveTools(this.allowed);
  }

  private delegate(ctx: ExtensionContext, models: HostModels): void {
    const { pi, plan, recipe, notices } = this;
    const options: RecipeSessionOptions = {
      ...plan.options,
      thinkingLevel: this.args.thinking,
      settingsManager: isolatedSettings(pi.getSettings()),
      extensionFactories: [models.forChildren()],
      onDiagnostics: (diagnostics) => {
        for (const { type, message } of diagnostics) notices.say(type, message);
      },
    };
    const runs = inProcessRuns(plan, [...recipe.subagents.keys()], options, { context: () => ctx });
    const delegation = new Delegation(runs, recipe.subagents, options, (message) => notices.say("error", message));
    this.lifetime.add(() => delegation.end());
    attachDelegation(pi, ctx, delegation, this.lifetime.signal);
    this.provide(delegation.tool);
  }

  /** Of two tools that have one name, Pi keeps that of the earlier extension, in silence. */
  private provide(tool: AnyTool): void {
    this.pi.registerTool(tool);
    const kept = this.pi.getAllTools().find(({ name }) => name === tool.name);
    if (kept && kept.description !== tool.description)
      throw new Error(
        `The recipe needs the tool name "${tool.name}", which ${kept.sourceInfo.path} has taken. Start pi without that extension.`,
      );
  }

  /** After the recipe's own handlers, which may register tools. */
  private finish(): void {
    const { pi, recipe, args } = this;
    const provided = new Set(pi.getAllTools().map(({ name }) => name));
    const missing = this.listed.filter((name) => !provided.has(name));
    const isNarrowed = args.tools || args.excludeTools || args.noTools || args.noBuiltinTools;
    if (missing.length > 0 && !isNarrowed) throw new RecipeToolError(recipe.agentName, missing, recipe.agent.path);
    pi.setActiveTools(pi.getActiveTools().filter((name) => this.allowed.includes(name)));
    this.mcp.attach({ getActiveToolNames: pi.getActiveTools, setActiveToolsByName: pi.setActiveTools });
  }

  /** Through the process, so that `bash` stays Pi's own, or the one that the user has put in its place. */
  private exportVariables(env: NodeJS.ProcessEnv): void {
    for (const [name, value] of Object.entries(env)) {
      if (value === this.plan.env[name]) continue;
      const before = process.env[name];
      process.env[name] = value;
      this.lifetime.add(() => {
        if (before === undefined) delete process.env[name];
        else process.env[name] = before;
      });
    }
  }

  /** An extension cannot change Pi's settings, so they must be what the recipe asks for already. */
  private refuseSessionSettings(): void {
    const { recipe } = this;
    const own = isolatedSettings(this.pi.getSettings());
    const [has, needs] = [own, settingsFor(recipe, own)].map((each) => each.getSettings() as Record<string, unknown>);
    const { toolExecution, compaction } = sessionConfigOf(recipe);
    const run = `run it with \`recipe-check run\``;
    const impossible = toolExecution === "sequential" ? "tool_execution" : compaction?.instructions && "compaction";
    if (impossible) throw new Error(`pi cannot apply "session.${impossible}" of ${recipe.agent.path}: ${run}.`);
    const unmet = Object.entries(needs ?? {}).filter(([key, value]) => !isDeepStrictEqual(value, has?.[key]));
    if (unmet.length === 0) return;
    const settings = JSON.stringify(Object.fromEntries(unmet));
    throw new Error(`pi cannot apply "session" of ${recipe.agent.path}: put ${settings} in Pi's settings, or ${run}.`);
  }
}

export async function launch(pi: ExtensionAPI, { recipeDir, agentName, args }: Choice): Promise<void> {
  const notices = new Notices(pi, recipeDir);
  let recipe: ResolvedRecipe | undefined;
  registerRecipeCommand(pi, notices, () => recipe);
  await notices.unlessFailed(async () => {
    if (!recipeDir || !statSync(recipeDir, { throwIfNoEntry: false })?.isDirectory())
      throw new Error("--recipe must name the folder of a recipe.");
    const plan = planSession({ recipeDir, agentName });
    recipe = plan.root;
    await new Launch(pi, plan, args, notices).load();
  });
}
