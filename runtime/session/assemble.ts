// Puts the steps together into one agent's live session.

import {
  type AgentSession,
  createAgentSession,
  type ExtensionContext,
  SessionManager,
} from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { repair } from "../conversations/calls.js";
import { Conversation } from "../conversations/conversation.js";
import { Gate } from "../conversations/gate.js";
import { addHistory } from "../conversations/history.js";
import { Journal } from "../conversations/journal.js";
import { Loop } from "../conversations/loop.js";
import { type ExtensionFailure, RecipeExtensionError } from "../errors.js";
import { completeUi } from "../extensions/ui.js";
import { ModelCatalogue } from "../model/catalogue.js";
import { applyModelSettings } from "../model/requests.js";
import { type ChildOpener, InProcessRunController, type OpenChildren, type RunTree } from "../subagents/controller.js";
import type { SessionInstrumentation } from "../telemetry/index.js";
import { Meter } from "../turns/meter.js";
import { SessionTurns } from "../turns/session-turns.js";
import { failure, type Turn } from "../turns/turn.js";
import { notify, unlessAborted, withinGrace } from "./lifetime.js";
import { extendForMcp } from "./mcp-extension.js";
import { type Plan, standInOf } from "./plan.js";
import { extensionName, loadResources, NO_AGENT_DIR, type Resources } from "./resources.js";
import { instructCompaction, sessionConfigOf, settingsFor } from "./settings.js";
import { Startup } from "./startup.js";
import type { AnyTool, RecipeSessionHandle, RecipeSessionOptions } from "./types.js";

/** Where a session stands in the tree of runs. */
interface Place {
  depth: number;
  runId: string;
  parent?: Parent;
}

const ROOT: Place = { depth: 0, runId: "root" };

function optionsForChild(options: RecipeSessionOptions): RecipeSessionOptions {
  const {
    sessionManager,
    history,
    skillPaths,
    additionalSkillPaths,
    systemPrompt,
    agentToolOptions,
    onEvent,
    ...shared
  } = options;
  return shared;
}

class Assembly {
  private session!: AgentSession;
  private turns!: SessionTurns;
  private gate: Gate | undefined;
  private instrumentation: SessionInstrumentation | undefined;

  constructor(
    private readonly startup: Startup,
    private readonly place: Place,
  ) {}

  async build(): Promise<RecipeSessionHandle> {
    const { startup } = this;
    const { plan, recipe, options, lifetime, extensions } = startup;
    const { parent } = this.place;
    const conversation = parent ? parent.conversation : this.openConversation();
    const gate = conversation && new Gate(conversation, startup, parent && this.place.runId);
    this.gate = gate;
    extensions.scope.questions = gate;
    const settingsManager = settingsFor(recipe, options.settingsManager);
    // By default Pi would go on paying for requests after the turn's result, to keep a cache warm.
    if (settingsManager.getGlobalSettings().cacheWarming === undefined)
      settingsManager.setCacheWarmingMode("streaming");
    const { loader } = await this.loadResources(plan.shells.tools(plan.cwd, settingsManager, () => startup.shellEnv()));

    const catalogue = await (plan.openModels ?? ModelCatalogue.open)(plan, loader.getExtensions().runtime);
    lifetime.add(() => catalogue.runtime.dispose());
    const models = await catalogue.modelsFor(recipe);
    for (const agent of startup.others) await catalogue.checkAhead(agent);

    const meter = parent?.meter ?? new Meter(plan.secrets, standInOf(plan.options));
    const asParent: Parent = {
      meter,
      conversation,
      journal: conversation?.journal ?? parent?.journal,
      openChildren: parent?.openChildren ?? new Set(),
      turn: () => this.turns.current(),
      context: () => this.session.extensionRunner.createContext(),
      otelFor: (prompt) => this.instrumentation?.forChild(prompt),
    };
    const runs = options.runController ?? inProcessRuns(plan, startup.children, options, asParent, this.place);
    const { tools, delegation } = await startup.connect(runs, gate);
    const sessionManager = options.sessionManager ?? conversation?.root ?? SessionManager.inMemory(plan.cwd);
    if (options.history?.length) addHistory(sessionManager, options.history, models[0]);
    if (asParent.journal) repair(sessionManager);
    const { session } = await createAgentSession({
      cwd: plan.cwd,
      agentDir: NO_AGENT_DIR,
      modelRuntime: catalogue.runtime,
      resourceLoader: loader,
      settingsManager,
      sessionManager,
      model: models[0],
      thinkingLevel: options.thinkingLevel ?? (recipe.thinkingLevel as RecipeSessionOptions["thinkingLevel"]),
      tools: [...startup.allowed, ...(startup.mcp?.possibleToolNames ?? [])],
      // Pi lets its own kind of MCP tools past an allowlist.
      excludeTools: startup.allowed.some((name) => name.startsWith("mcp__")) ? [] : ["mcp__*"],
      customTools: [...(options.customTools ?? []).map((tool) => extensions.scoped(tool)), ...tools],
    });
    this.session = session;
    const loop = conversation && gate && new Loop(conversation, gate, { session, delegation, turn: asParent.turn });
    const turns = new SessionTurns(session, delegation, {
      conversation,
      goOn: async () => loop?.goOn(),
      meter,
      limits: plan.turnLimits,
      above: parent?.turn,
      ended: lifetime.signal,
      report: (message) => startup.report("error", message),
    });
    this.turns = turns;
    await this.watch(conversation);
    lifetime.add(() => delegation.end());
    delegation.attach(session, (message) => turns.current().stop(failure(message)), conversation);
    applyModelSettings(session, recipe, models, lifetime.signal, (message) => startup.report("warning", message));
    await this.startExtensions();
    startup.finish(session);
    lifetime.signal.throwIfAborted();
    startup.announce();
    return {
      session,
      recipe,
      runs,
      prompt: turns.prompt,
      pending: turns.pending,
      resume: turns.resume,
      usage: () => ({ ...meter.total }),
      settled: () => delegation.settled(),
      dispose: lifetime.end,
    };
  }

  private openConversation(): Conversation | undefined {
    const { plan, lifetime } = this.startup;
    const conversation = Conversation.of(plan, (message) => this.startup.report("warning", message));
    if (conversation) lifetime.add(() => conversation.close());
    return conversation;
  }

  private async loadResources(shells: AnyTool[]): Promise<Resources> {
    const { plan, recipe, options, extensions } = this.startup;
    const { gate } = this;
    const instructions = sessionConfigOf(recipe).compaction?.instructions;
    const resources = await loadResources(recipe, plan.cwd, options, [
      { name: "MCP", factory: (pi) => extendForMcp(pi, this.startup) },
      { name: "credentials", factory: (pi) => this.startup.guardSecrets(pi) },
      // Before the recipe's, since the last summary that is offered wins.
      {
        name: "compaction",
        factory: (pi) => void (instructions && instructCompaction(pi, instructions, () => this.session)),
      },
      ...extensions.ofRecipe(),
      ...extensions.ofHost(options.extensionFactories ?? []),
      // After all that may change a call's arguments.
      ...(gate ? [{ name: "approvals", factory: gate.watchNested }] : []),
      // Last, since the first tool of a name wins.
      extensions.defaults(shells),
    ]);
    if (resources.failures.length > 0) throw new RecipeExtensionError(resources.failures);
    for (const { type, message } of resources.diagnostics) this.startup.report(type, message);
    return resources;
  }

  /** Attaches the host's observers, and sees to the session's end. */
  private async watch(conversation: Conversation | undefined): Promise<void> {
    const { session } = this;
    const { recipe, lifetime, options } = this.startup;
    const { otel, onEvent } = options;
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
    const { SessionInstrumentation } = await import("../telemetry/index.js");
    // A pause leaves Pi's loop by an abort.
    const abortTerminationReason = (): string | null | undefined =>
      conversation?.isPausing ? "paused" : otel.abortTerminationReason?.();
    this.instrumentation = new SessionInstrumentation(
      session,
      { ...otel, abortTerminationReason },
      {
        packageName: recipe.manifest.name,
        version: recipe.manifest.version,
        agentName: recipe.agentName,
        description: recipe.agent.description,
      },
    );
  }

  /** Pi swallows what a handler throws. During the start that is fatal; later it is reported. */
  private async startExtensions(): Promise<void> {
    let failures: ExtensionFailure[] | undefined = [];
    // A child's dialogs go to its parent's user, whom the host may have bound at any time.
    const above = this.place.parent?.context();
    const { uiContext } = this.startup.options;
    const own = uiContext && { uiContext: completeUi(uiContext, this.session), mode: "rpc" as const };
    await this.session.bindExtensions({
      ...(above?.hasUI ? { uiContext: above.ui, mode: above.mode } : own),
      onError: ({ extensionPath, event, error }) => {
        const fault = { path: extensionName(extensionPath), message: `in ${event}: ${error}` };
        if (failures) failures.push(fault);
        else this.startup.report("error", new RecipeExtensionError([fault]).message);
      },
    });
    const fatal = failures;
    failures = undefined;
    if (fatal.length > 0) throw new RecipeExtensionError(fatal);
  }
}

/** What a child takes from the session above it. */
export interface Parent {
  meter: Meter;
  conversation?: Conversation | undefined;
  /** Where the runs are kept. */
  journal?: Journal | undefined;
  openChildren: OpenChildren;
  turn: () => Turn;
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
    // A child's session may be closed and opened again, and its own children must outlast that.
    const journal = parent.journal ?? (recipe.subagents.size > 0 ? new Journal([], plan.cwd, () => {}) : undefined);
    return (signal, sessionManager) =>
      assemble(plan, recipe, { ...own, signal, sessionManager }, { depth, runId, parent: { ...parent, journal } });
  };
  const tree: RunTree = {
    id: place.runId,
    openChildren: parent.openChildren,
    journal: parent.journal,
    masker: plan.secrets,
    isPausing: () => parent.conversation?.isPausing ?? false,
    idFor: parent.conversation?.replayer?.runIdOf,
  };
  return new InProcessRunController(names, opener, plan.limits, tree, (run, event) =>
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
  const startup = new Startup(plan, recipe, options, place.depth);
  try {
    return await unlessAborted(new Assembly(startup, place).build(), options.signal);
  } catch (error) {
    await startup.lifetime.end();
    throw error instanceof RecipeExtensionError ? new RecipeExtensionError(plan.secrets.data(error.failures)) : error;
  }
}
