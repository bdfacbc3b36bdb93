// Puts the steps together into one agent's live session.

import {
  type AgentSession,
  createAgentSession,
  type ExtensionContext,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { type ExtensionFailure, messageOf, RecipeExtensionError, RecipeToolError } from "../errors.js";
import { AgentExtensions } from "../extensions/agent-extensions.js";
import { checkMcpBindings, connectMcp, type McpOptions, type McpSession } from "../mcp/index.js";
import { ModelCatalogue } from "../model/catalogue.js";
import { applyModelSettings } from "../model/requests.js";
import { type ChildOpener, InProcessRunController } from "../subagents/controller.js";
import { Delegation } from "../subagents/delegation.js";
import type { SessionInstrumentation } from "../telemetry/index.js";
import { Lifetime, notify, unlessAborted, withinGrace } from "./lifetime.js";
import { type Plan, recipeDiagnostics, refusePlatformSettings } from "./plan.js";
import { extensionName, loadResources, NO_AGENT_DIR, type Resources } from "./resources.js";
import { instructCompaction, sessionConfigOf, settingsFor } from "./settings.js";
import { shellTools } from "./shell.js";
import type { AnyTool, RecipeSessionHandle, RecipeSessionOptions, SessionDiagnostic } from "./types.js";

/** Where a session stands in the tree of runs. */
interface Place {
  depth: number;
  runId: string;
  parent?: Parent;
}

const ROOT: Place = { depth: 0, runId: "root" };

/** The agent's tools, less those of MCP. */
export function listedTools({ tools, subagents }: ResolvedRecipe, delegates: boolean): string[] {
  return [...tools.filter((name) => name !== "agent" || subagents.size === 0), ...(delegates ? ["agent"] : [])];
}

export function mcpOptionsFor(recipe: ResolvedRecipe, { options, cwd, env }: Plan): McpOptions {
  const isHosts = options.mcpMode === "inherit" && recipe.mcp?.mode === "cli";
  const { mcpBindings: bindings, mcpBindingsPath: bindingsPath } = options;
  return { recipe: isHosts ? { ...recipe, mcpTools: [] } : recipe, cwd, env, bindings, bindingsPath };
}

function optionsForChild(options: RecipeSessionOptions): RecipeSessionOptions {
  const { sessionManager, skillPaths, additionalSkillPaths, systemPrompt, agentToolOptions, onEvent, ...shared } =
    options;
  return shared;
}

class Assembly {
  readonly lifetime = new Lifetime((error) => this.report("error", `A clean-up failed: ${messageOf(error)}`));
  /** Gathered until the session is built. */
  private gathered: SessionDiagnostic[] | undefined = [];
  private session!: AgentSession;
  private mcp!: McpSession;
  private instrumentation: SessionInstrumentation | undefined;

  constructor(
    private readonly plan: Plan,
    private readonly recipe: ResolvedRecipe,
    private readonly options: RecipeSessionOptions,
    private readonly place: Place,
  ) {}

  async build(): Promise<RecipeSessionHandle> {
    const { plan, recipe, options, lifetime } = this;
    const isRoot = this.place.depth === 0;
    // The root answers for all its children, so that none fails late for a cause that is known now.
    const others = isRoot ? [...plan.agents.values()].filter((agent) => agent !== recipe) : [];
    for (const agent of [recipe, ...others]) refusePlatformSettings(agent, plan);
    if (isRoot) this.gathered?.push(...recipeDiagnostics(plan));

    const delegates =
      recipe.subagents.size > 0 && options.runController !== null && this.place.depth < plan.limits.depth;
    const hostTools = (options.customTools ?? []).map(({ name }) => name);
    const listed = listedTools(recipe, delegates);
    const extensions = new AgentExtensions(recipe, plan.env, isRoot ? "root" : "subagent");
    extensions.reserve([...hostTools, ...(delegates ? ["agent"] : [])]);
    const settingsManager = settingsFor(recipe, options.settingsManager);
    const shells = shellTools(plan.cwd, settingsManager, () => this.mcp.shellEnv(extensions.scope.env));
    const { loader } = await this.loadResources(extensions, shells);

    const catalogue = await ModelCatalogue.open(plan, loader.getExtensions().runtime);
    lifetime.add(() => catalogue.runtime.dispose());
    const models = await catalogue.modelsFor(recipe);
    for (const agent of others) await catalogue.checkAhead(agent);
    for (const agent of others) checkMcpBindings(mcpOptionsFor(agent, plan));

    this.mcp = await connectMcp({ ...mcpOptionsFor(recipe, plan), signal: lifetime.signal });
    lifetime.add(() => this.mcp.dispose());
    this.gathered?.push(...this.mcp.diagnostics);
    const mcpTools = this.mcp.tools.map(({ name }) => name);
    extensions.reserve(mcpTools);
    const tools = [...new Set([...listed, ...mcpTools])];
    extensions.allow(tools);

    const asParent: Parent = {
      context: () => this.session.extensionRunner.createContext(),
      otelFor: (prompt) => this.instrumentation?.forChild(prompt),
    };
    const children = delegates ? [...recipe.subagents.keys()] : [];
    const runs = options.runController ?? inProcessRuns(plan, children, options, asParent, this.place);
    const delegation = new Delegation(runs, recipe.subagents, options, (message) => this.report("error", message));
    const { session } = await createAgentSession({
      cwd: plan.cwd,
      agentDir: NO_AGENT_DIR,
      modelRuntime: catalogue.runtime,
      resourceLoader: loader,
      settingsManager,
      sessionManager: options.sessionManager ?? SessionManager.inMemory(plan.cwd),
      model: models[0],
      thinkingLevel: options.thinkingLevel ?? (recipe.thinkingLevel as RecipeSessionOptions["thinkingLevel"]),
      tools,
      // Pi lets its own kind of MCP tools past an allowlist.
      excludeTools: tools.some((name) => name.startsWith("mcp__")) ? [] : ["mcp__*"],
      customTools: [
        ...(options.customTools ?? []).map((tool) => extensions.scoped(tool)),
        ...(delegates ? [delegation.tool] : []),
        ...this.mcp.tools,
      ],
    });
    this.session = session;
    await this.watch();
    lifetime.add(() => delegation.end());
    delegation.attach(session);
    applyModelSettings(session, recipe, models, lifetime.signal, (message) => this.report("warning", message));
    await this.startExtensions();

    const provided = new Set(session.getAllTools().map(({ name }) => name));
    const missing = listed.filter((name) => !provided.has(name));
    if (missing.length > 0) throw new RecipeToolError(recipe.agentName, missing, recipe.agent.path);
    this.mcp.attach(session);

    lifetime.signal.throwIfAborted();
    const diagnostics = this.gathered ?? [];
    this.gathered = undefined;
    if (isRoot || diagnostics.length > 0) notify(options.onDiagnostics, diagnostics);
    return { session, recipe, runs, settled: () => delegation.settled(), dispose: lifetime.end };
  }

  private report(type: SessionDiagnostic["type"], message: string): void {
    if (this.gathered) this.gathered.push({ type, message });
    else notify(this.options.onDiagnostics, [{ type, message }]);
  }

  private async loadResources(extensions: AgentExtensions, shells: AnyTool[]): Promise<Resources> {
    const instructions = sessionConfigOf(this.recipe).compaction?.instructions;
    const resources = await loadResources(this.recipe, this.plan.cwd, this.options, [
      // First, since the last summary that is offered wins.
      {
        name: "compaction",
        factory: (pi) => void (instructions && instructCompaction(pi, instructions, () => this.session)),
      },
      ...extensions.ofRecipe(),
      ...extensions.ofHost(this.options.extensionFactories ?? []),
      // Last, since the first tool of a name wins.
      extensions.defaults(shells),
    ]);
    if (resources.failures.length > 0) throw new RecipeExtensionError(resources.failures);
    this.gathered?.push(...resources.diagnostics);
    return resources;
  }

  /** Attaches the host's observers, and sees to the session's end. */
  private async watch(): Promise<void> {
    const { session, recipe, lifetime } = this;
    const { otel, onEvent } = this.options;
    lifetime.signal.addEventListener("abort", () => void session.abort().catch(() => {}));
    lifetime.add(async () => {
      await withinGrace(session.abort());
      await withinGrace(session.extensionRunner.emit({ type: "session_shutdown", reason: "quit" }));
      session.dispose();
      this.instrumentation?.dispose();
    });
    if (onEvent) session.subscribe((event) => notify(onEvent, event));
    if (!otel) return;
    // Only a host with a tracer has OpenTelemetry installed.
    const { instrumentSession } = await import("../telemetry/index.js");
    this.instrumentation = instrumentSession(session, otel, {
      packageName: recipe.manifest.name,
      agentName: recipe.agentName,
    });
  }

  /** Pi swallows what a handler throws. During the start that is fatal; later it is reported. */
  private async startExtensions(): Promise<void> {
    let failures: ExtensionFailure[] | undefined = [];
    // A child's dialogs go to its parent's user, whom the host may have bound at any time.
    const above = this.place.parent?.context();
    const own = this.options.uiContext && { uiContext: this.options.uiContext, mode: "rpc" as const };
    await this.session.bindExtensions({
      ...(above?.hasUI ? { uiContext: above.ui, mode: above.mode } : own),
      onError: ({ extensionPath, event, error }) => {
        const failure = { path: extensionName(extensionPath), message: `in ${event}: ${error}` };
        if (failures) failures.push(failure);
        else this.report("error", new RecipeExtensionError([failure]).message);
      },
    });
    const fatal = failures;
    failures = undefined;
    if (fatal.length > 0) throw new RecipeExtensionError(fatal);
  }
}

/** What a child takes from the session above it. */
export interface Parent {
  context(): ExtensionContext;
  otelFor?(prompt: string): RecipeSessionOptions["otel"];
}

/** The controller of the children that one session runs in this process. */
export function inProcessRuns(
  plan: Plan,
  names: string[],
  options: RecipeSessionOptions,
  parent: Parent,
  place: Place = ROOT,
): InProcessRunController {
  const depth = place.depth + 1;
  const opener: ChildOpener = ({ agent_name, agent_run_id: runId, prompt }) => {
    const own = { ...optionsForChild(options), otel: parent.otelFor?.(prompt) };
    const recipe = plan.agents.get(agent_name) as ResolvedRecipe;
    return (signal) => assemble(plan, recipe, { ...own, signal }, { depth, runId, parent });
  };
  return new InProcessRunController(names, opener, plan.limits, (run, event) =>
    notify(options.onAgentRunEvent, {
      type: "agent_run_event",
      agent_run_id: run.agent_run_id,
      parent_agent_run_id: place.runId,
      agent_name: run.agent_name,
      invocation_name: run.invocation_name,
      depth,
      event,
    }),
  );
}

/** Releases all that it acquired if a step fails, or if `options.signal` is aborted first. */
export async function assemble(
  plan: Plan,
  recipe: ResolvedRecipe = plan.root,
  options: RecipeSessionOptions = plan.options,
  place: Place = ROOT,
): Promise<RecipeSessionHandle> {
  options.signal?.throwIfAborted();
  const assembly = new Assembly(plan, recipe, options, place);
  try {
    return await unlessAborted(assembly.build(), options.signal);
  } catch (error) {
    await assembly.lifetime.end();
    throw error;
  }
}
