// Walks a prepared graph, one node at a time.

import { statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { setImmediate as yieldToSignals } from "node:timers/promises";
import { CORE_ACTIONS, type CoreNode, typeOfArtifact } from "./actions.js";
import { observersOf, type Recipe } from "./catalog.js";
import { Shell } from "./command.js";
import { aborted, failureOf, messageOf, NodeFailure, unlessStuck } from "./errors.js";
import { isSystemFile, redactEntry, sourceOf } from "./package.js";
import { pathWithin } from "./paths.js";
import { handlerOf, MAX_DEPTH, type Prepared } from "./plan.js";
import type { Secrets } from "./secrets.js";
import { fillStep, judgeStep, type Scope, type Step, settleParams } from "./steps.js";
import type {
  ActionContext,
  ActionResult,
  Artifact,
  GraphNode,
  Logger,
  RunOptions,
  RunResult,
  Status,
  TraceEntry,
  Values,
} from "./types.js";
import { copyOf, lookUp } from "./values.js";

const TEARDOWN_MS = 30_000;
/** The trace is written and read as one string, which V8 limits to four times this. */
const MAX_TRACE_MIB = 128;
const WORST_FIRST: Status[] = ["fail", "unknown", "pass"];

/** `laterTeardowns` counts those of the callers, which are still to come. */
type Place = { prefix: string; signal: AbortSignal; laterTeardowns: number };
type Running = Required<Scope> & Place;

export class Engine {
  readonly #trace: TraceEntry[] = [];
  #traceRoom = MAX_TRACE_MIB << 20;
  /** What failed outside any node. */
  #error: string | undefined;
  readonly #shell = new Shell();
  /** These end the teardowns, which the caller's signal does not. The index is the number of later teardowns. */
  readonly #deadlines = Array.from({ length: MAX_DEPTH }, () => new AbortController());
  readonly #startedAt = Date.now();

  constructor(
    readonly prepared: Prepared,
    readonly artifactsDir: string,
    readonly options: RunOptions,
  ) {}

  async run(): Promise<RunResult> {
    const { root, params } = this.prepared;
    const { binding } = this.prepared.catalog;
    const { signal = new AbortController().signal, teardownMs = TEARDOWN_MS } = this.options;
    let timers: NodeJS.Timeout[] = [];
    const cancel = (): void => {
      // One that hangs leaves time for those of its callers.
      timers = this.#deadlines.map((each, later) => setTimeout(() => each.abort(), (teardownMs * 2) / (2 + later)));
      (async () => binding.provider?.cancel?.())().catch((error) => this.#log("warn", `cancel: ${messageOf(error)}`));
    };
    if (signal.aborted) cancel();
    else signal.addEventListener("abort", cancel);
    const { status } = await this.#recipe(root, params, { prefix: "", signal, laterTeardowns: 0 });
    await unlessStuck(binding.close(), this.#deadline(0)).catch((error) => {
      this.#error = `The provider failed to finalize: ${messageOf(error)}`;
    });
    signal.removeEventListener("abort", cancel);
    timers.forEach(clearTimeout);
    if (signal.aborted) {
      await this.#shell.stopBackground();
      this.#error ??= aborted().message;
    }
    return { status, artifactsDir: this.artifactsDir, trace: this.#trace, error: this.#error };
  }

  get #secrets(): Secrets {
    return this.prepared.catalog.binding.secrets;
  }

  #deadline(laterTeardowns: number): AbortSignal {
    return (this.#deadlines[laterTeardowns] as AbortController).signal;
  }

  #log(level: keyof Logger, message: string): void {
    this.options.logger?.[level](this.#secrets.text(String(message)));
  }

  async #recipe(recipe: Recipe, params: Values, place: Place) {
    const scope: Running = { ...place, recipe, params, outputs: new Map() };
    const { entry, teardown } = recipe.document.workflow;
    const statuses = [await this.#walk(entry, { ...scope, laterTeardowns: place.laterTeardowns + (teardown ? 1 : 0) })];
    if (teardown) statuses.push(await this.#walk(teardown, { ...scope, signal: this.#deadline(place.laterTeardowns) }));
    return { status: WORST_FIRST.find((status) => statuses.includes(status)) ?? "fail", outputs: scope.outputs };
  }

  /** The check has shown that every path ends. */
  async #walk(first: string, scope: Running): Promise<Status> {
    const { signal } = scope;
    for (let id = first; ; ) {
      await yieldToSignals();
      const [started, startedAt] = [performance.now(), new Date().toISOString()];
      const { action, intent, proves } = scope.recipe.document.workflow.nodes[id] as GraphNode;
      const entry = { nodeId: scope.prefix + id, action, intent, proves, startedAt, ok: true } as TraceEntry;
      try {
        if (signal.aborted) throw aborted();
        await this.#node(id, entry, scope);
      } catch (error) {
        Object.assign(entry, failureOf(signal.aborted ? aborted() : error));
      }
      Object.assign(entry, { endedAt: new Date().toISOString(), durationMs: Math.round(performance.now() - started) });
      this.#record(entry);
      if (entry.next === undefined) return entry.status ?? "fail";
      id = entry.next;
    }
  }

  /** A full trace fails the run but not the node, which would cut a teardown short. */
  #record(entry: TraceEntry): void {
    try {
      if (this.#traceRoom >= 0) this.#traceRoom -= JSON.stringify(entry, null, 2).length;
    } catch {
      // This entry alone is longer than a string can be.
      this.#traceRoom = -1;
    }
    if (this.#traceRoom < 0) {
      for (const key of ["output", "error_details", "observations", "phases"] as const) delete entry[key];
      this.#error ??= `The trace is over ${MAX_TRACE_MIB} MiB, so it has no outputs from the node ${entry.nodeId} on. Send long output to a file.`;
    }
    this.#trace.push(entry);
    try {
      this.options.onEntry?.(redactEntry(entry, this.#secrets));
    } catch (error) {
      this.#error ??= `onEntry failed: ${messageOf(error)}`;
    }
  }

  async #node(id: string, entry: TraceEntry, scope: Running): Promise<void> {
    const { signal } = scope;
    const step = fillStep(id, scope);
    const { node } = step;
    entry.intent &&= String(node.intent);
    if (node.action === "end") {
      entry.status = node.status as Status;
      if (entry.status === "fail") Object.assign(entry, { ok: false, cause_class: "subject" });
      return;
    }
    const result: ActionResult =
      node.action === "call"
        ? await this.#call(id, node, entry, scope)
        : await unlessStuck(this.#act(step, entry, this.#context(entry, scope)), signal);
    if (signal.aborted) throw aborted();
    const next = result.case === undefined ? (node.default ?? node.next) : lookUp(node.cases, [result.case]);
    if (typeof next !== "string") throw new Error(`The action gave the case "${result.case}", which the node lacks.`);
    const { output, phases, observations } = result;
    Object.assign(entry, { next, case: result.case, output, phases, observations });
    if (output !== undefined) scope.outputs.set(id, output);
  }

  async #call(id: string, node: GraphNode, entry: TraceEntry, scope: Running) {
    const callee = this.prepared.catalog.recipes[scope.recipe.steps[id]?.callee as number] as Recipe;
    entry.recipe = sourceOf(callee);
    const first = this.#trace.length;
    const params = settleParams(callee, node.params, this.#secrets);
    const { status, outputs } = await this.#recipe(callee, params, { ...scope, prefix: `${entry.nodeId}/` });
    if (status === "pass") return { output: { ref: callee.ref, status, outputs: Object.fromEntries(outputs) } };
    const cause = this.#trace.slice(first).find(({ ok }) => !ok)?.cause_class ?? "unknown";
    throw new NodeFailure(cause, `The recipe ${callee.ref} ended with the status ${status}.`);
  }

  async #act(step: Step, entry: TraceEntry, context: ActionContext): Promise<ActionResult> {
    const { catalog } = this.prepared;
    const { node, script } = step;
    const { faults, paths } = judgeStep(step, catalog);
    if (faults.length > 0) throw new Error(`${faults.join("; ")}.`);
    const [core, handler] = [CORE_ACTIONS.get(node.action), handlerOf(catalog, node.action)];
    const hud = node.action === "app.hud" || this.options.signal?.aborted ? undefined : handlerOf(catalog, "app.hud");
    const showInHud = async (status: string): Promise<void> => {
      try {
        await hud?.execute({ action: "app.hud", status, text: node.intent, intent: node.intent }, context);
      } catch (error) {
        // An app that is gone fails the run, but must not keep a teardown from its work.
        if (!this.#deadlines.some(({ signal }) => signal === context.signal)) throw error;
        this.#error ??= `app.hud failed: ${messageOf(error)}`;
      }
    };
    let result: ActionResult;
    try {
      await showInHud("running");
      if (context.signal.aborted) throw aborted();
      // A handler gets and gives copies, so that it cannot change the graph's edges or an earlier output.
      result = core
        ? await core(node as CoreNode, { ...context, shell: this.#shell, script, paths })
        : copyOf((await handler?.execute(copyOf(node), context)) ?? {});
    } catch (error) {
      if (!context.signal.aborted) await showInHud("fail").catch(() => {});
      throw error;
    }
    for (const artifact of result.artifacts ?? []) context.registerArtifact(artifact);
    for (const { path } of entry.artifacts ?? [])
      if (!statSync(context.resolveArtifactPath(path)).isFile()) throw new Error(`The artifact ${path} is no file.`);
    await showInHud("pass");
    const refs = observersOf(catalog, node.action);
    try {
      const seen = refs.length > 0 ? await handler?.observe?.(refs, copyOf(node), context) : undefined;
      if (seen?.observations) result.observations = { ...result.observations, ...copyOf(seen.observations) };
    } catch (error) {
      this.#log("warn", `${entry.nodeId} could not be observed: ${messageOf(error)}`);
    }
    return result;
  }

  #context(entry: TraceEntry, { recipe, outputs, signal }: Running): ActionContext {
    const { artifactsDir } = this;
    const { projectRoot, env } = this.prepared.catalog.binding;
    const artifacts = new Map<string, Artifact>();
    const resolveArtifactPath = (path: string): string => {
      const file = pathWithin(artifactsDir, path);
      if (isSystemFile(relative(artifactsDir, file))) throw new Error(`${path} is a file of the package itself.`);
      return file;
    };
    const logAs = (level: keyof Logger) => (message: string) => this.#log(level, message);
    return {
      ...{ nodeId: entry.nodeId, recipe: recipe.document, projectRoot, artifactsDir, env, outputs, signal },
      logger: { info: logAs("info"), warn: logAs("warn"), error: logAs("error") },
      resolveArtifactPath,
      resolveProjectPath: (path) => pathWithin(projectRoot, path),
      getOutput(id) {
        if (!outputs.has(id)) throw new Error(`The node ${id} has left no output.`);
        return outputs.get(id);
      },
      getRunFileOffset: (path) => {
        const file = resolve(projectRoot, path);
        const isNew = (): boolean => (statSync(file, { throwIfNoEntry: false })?.birthtimeMs ?? 0) >= this.#startedAt;
        return this.prepared.logs.get(file) ?? (isNew() ? 0 : undefined);
      },
      registerArtifact(artifact) {
        const path = relative(artifactsDir, resolveArtifactPath(artifact.path));
        const { type = typeOfArtifact(path), nodeId = entry.nodeId } = artifact;
        const listed = copyOf({ ...artifact, path, type, nodeId });
        const known = artifacts.get(path);
        if (known) return void Object.assign(known, listed);
        artifacts.set(path, listed);
        entry.artifacts ??= [];
        entry.artifacts.push(listed);
      },
    };
  }
}
