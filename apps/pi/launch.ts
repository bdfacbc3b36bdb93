// Turns the session of the `pi` command into one agent of a recipe.

import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { AgentSession, Args, ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { messageOf, RecipeExtensionError } from "../../runtime/errors.js";
import { inProcessRuns } from "../../runtime/session/assemble.js";
import { extendForMcp } from "../../runtime/session/mcp-extension.js";
import { type Plan, planSession } from "../../runtime/session/plan.js";
import { instructCompaction, isolatedSettings, sessionConfigOf, settingsFor } from "../../runtime/session/settings.js";
import { Startup } from "../../runtime/session/startup.js";
import type { AnyTool, RecipeSessionOptions } from "../../runtime/session/types.js";
import { listToolRecipes } from "../../runtime/tool-recipes/index.js";
import { withExposeAdvice } from "../shared/expose-flag.js";
import { LIMIT_FLAGS, limitsOf } from "../shared/limit-flags.js";
import { askBefore } from "./approvals.js";
import { registerRecipeCommand } from "./command.js";
import { abortOnEscape } from "./escape.js";
import { Guards } from "./guards.js";
import { HostModels } from "./models.js";
import { Notices } from "./notices.js";
import { PiParent, withinLimits } from "./parent.js";
import { RecipeCommands } from "./precedence.js";
import { exposeSessions, sessionOf } from "./session.js";

interface Choice {
  recipeDir: string | undefined;
  agentName: string | undefined;
  args: Args;
}

class Launch {
  private readonly pi: ExtensionAPI;
  private readonly recipe: ResolvedRecipe;
  private readonly startup: Startup;
  private readonly commands: RecipeCommands;
  private parent: PiParent | undefined;
  private session!: AgentSession;

  constructor(
    private readonly guards: Guards,
    private readonly plan: Plan,
    private readonly args: Args,
    private readonly notices: Notices,
  ) {
    this.pi = guards.api;
    this.recipe = plan.root;
    this.commands = new RecipeCommands(plan.root, plan.cwd);
    const onDiagnostics: RecipeSessionOptions["onDiagnostics"] = (diagnostics) => {
      for (const { type, message } of diagnostics) notices.say(type, withExposeAdvice(message));
    };
    this.startup = new Startup(plan, plan.root, { ...plan.options, onDiagnostics }, 0);
  }

  /** Pi calls handlers in the order of registration, so those of the recipe come between ours. */
  async load(): Promise<void> {
    const { pi, recipe, notices } = this;
    pi.on("session_start", (_event, ctx) => notices.unlessFailed(() => this.start(ctx)));
    this.shapePrompt();
    extendForMcp({ ...pi, registerTool: (tool) => this.provide(tool) }, this.startup);
    this.startup.guardSecrets(pi);
    const instructions = sessionConfigOf(recipe).compaction?.instructions;
    if (instructions) instructCompaction(pi, instructions, () => this.session);
    // Another extension may add or activate a tool at any time.
    pi.on("tool_call", ({ toolName }) =>
      this.startup.allowed.includes(toolName)
        ? undefined
        : { block: true, reason: `${recipe.agent.path} does not list the tool "${toolName}".` },
    );
    try {
      await this.loadExtensions();
    } finally {
      pi.on("session_shutdown", this.startup.lifetime.end);
    }
    pi.on("session_start", () => notices.unlessFailed(() => this.finish()));
  }

  private async loadExtensions(): Promise<void> {
    const { notices, startup } = this;
    const pi = withinLimits(this.commands.noting(this.pi), () => this.parent);
    for (const { name: path, factory } of startup.extensions.ofRecipe()) {
      const blame = (error: unknown, when = ""): never => {
        throw new RecipeExtensionError([{ path, message: when + this.plan.secrets.text(messageOf(error)) }]);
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
    pi.on("before_agent_start", ({ systemPromptOptions: options }) => {
      const active = pi.getActiveTools();
      if (active.some((name) => !this.startup.allowed.includes(name)))
        pi.setActiveTools(active.filter((name) => this.startup.allowed.includes(name)));
      if (args.systemPrompt === undefined) options.customPrompt = followsHostPrompt ? undefined : text;
      const addenda = [followsHostPrompt && text, args.appendSystemPrompt && options.appendSystemPrompt];
      options.appendSystemPrompt = addenda.filter(Boolean).join("\n\n");
      options.skills = args.noSkills ? [] : this.commands.skills;
      options.contextFiles = [];
    });
    if (!args.noSkills) listToolRecipes(pi, recipe);
  }

  private async start(ctx: ExtensionContext): Promise<void> {
    const { pi, plan, recipe, args, startup } = this;
    const { lifetime } = startup;
    // A resumed session may have another workspace than the process.
    plan.cwd = ctx.cwd;
    this.refuseSessionSettings();
    const session = sessionOf(ctx);
    this.session = session;
    this.commands.addTo(session, lifetime);
    lifetime.restore(session.agent, "toolExecution");
    session.agent.toolExecution = sessionConfigOf(recipe).toolExecution ?? session.agent.toolExecution;
    startup.announce();

    const parent = new PiParent(pi, ctx, startup);
    this.parent = parent;
    if (parent.ask.length > 0) askBefore(parent.ask, this.guards.pi, plan);
    const models = new HostModels(session, ctx.modelRegistry, plan);
    if (args.model && ctx.model) plan.options.model = `${ctx.model.provider}/${ctx.model.id}`;
    await models.select(pi, startup, parent);
    await this.guards.start(ctx, startup, args);
    const thinkingLevel = args.thinking ?? (recipe.thinkingLevel as RecipeSessionOptions["thinkingLevel"]);
    if (thinkingLevel) pi.setThinkingLevel(thinkingLevel);

    const forChildren: RecipeSessionOptions = {
      ...startup.options,
      model: plan.options.model,
      thinkingLevel: args.thinking,
      settingsManager: isolatedSettings(pi.getSettings()),
      extensionFactories: [models.forChildren(), this.guards.forChildren()],
    };
    const runs = inProcessRuns(plan, startup.children, forChildren, parent);
    const { tools, delegation } = await startup.connect(runs);
    this.exportVariables(startup.shellEnv());
    lifetime.add(() => delegation.end());
    parent.attach(delegation);
    if (ctx.mode === "tui" && startup.children.length > 0) abortOnEscape(ctx, session, runs);
    for (const tool of tools) this.provide(tool);
    pi.setActiveTools(startup.allowed);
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
    const { pi, startup } = this;
    pi.setActiveTools(pi.getActiveTools().filter((name) => startup.allowed.includes(name)));
    startup.finish(pi);
  }

  /** Sets them in the process, so that they also reach a `bash` that the user has put in place of Pi's. */
  private exportVariables(env: NodeJS.ProcessEnv): void {
    for (const [name, value] of Object.entries(env)) {
      if (value === this.plan.env[name]) continue;
      const before = process.env[name];
      process.env[name] = value;
      this.startup.lifetime.add(() => {
        if (before === undefined) delete process.env[name];
        else process.env[name] = before;
      });
    }
  }

  /** Pi would save a changed setting in the user's own file, so the settings must already be what the recipe asks for. */
  private refuseSessionSettings(): void {
    const { recipe } = this;
    const own = isolatedSettings(this.pi.getSettings());
    const [has, needs] = [own, settingsFor(recipe, own)].map((each) => each.getSettings() as Record<string, unknown>);
    const unmet = Object.entries(needs ?? {}).filter(([key, value]) => !isDeepStrictEqual(value, has?.[key]));
    if (unmet.length === 0) return;
    const settings = JSON.stringify(Object.fromEntries(unmet));
    throw new Error(
      `pi cannot apply "session" of ${recipe.agent.path}: put ${settings} in Pi's settings, or run it with \`recipe-check run\`.`,
    );
  }
}

export async function launch(pi: ExtensionAPI, { recipeDir, agentName, args }: Choice): Promise<void> {
  pi.registerFlag("expose-env", { type: "string", description: "Secrets that bash gets, as NAME,NAME" });
  for (const [name, { help }] of Object.entries(LIMIT_FLAGS))
    pi.registerFlag(name, { type: "string", description: help });
  const notices = new Notices(pi, recipeDir);
  let recipe: ResolvedRecipe | undefined;
  registerRecipeCommand(pi, notices, () => recipe);
  await notices.unlessFailed(async () => {
    // Also for a recipe that fails, since a reload keeps the session.
    await exposeSessions();
    if (!recipeDir || !statSync(recipeDir, { throwIfNoEntry: false })?.isDirectory())
      throw new Error("--recipe must name the folder of a recipe.");
    const exposed = args.unknownFlags.get("expose-env");
    const plan = planSession({
      recipeDir,
      agentName,
      exposeEnv: typeof exposed === "string" ? exposed.split(/\s*,\s*/) : [],
      limits: limitsOf(Object.fromEntries(args.unknownFlags)),
    });
    recipe = plan.root;
    await new Launch(new Guards(pi), plan, args, notices).load();
  });
}
