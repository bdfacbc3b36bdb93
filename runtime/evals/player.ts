// One version of a recipe, which plays each row in a session and a workspace of its own.

import { addAbortListener } from "node:events";
import { mkdirSync, mkdtempSync, rmdirSync, statfsSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { type EvalRow, loadEvals, type RecipeEvals, type ResolvedRecipe } from "recipe-check";
import { messageOf } from "../errors.js";
import { maskEvents } from "../judges/lookalikes.js";
import { isPriced } from "../judges/models.js";
import type { Masker } from "../masker.js";
import { httpStatusOf } from "../model/failures.js";
import { assemble } from "../session/assemble.js";
import { type Plan, planSession, resolveAgents, standInOf } from "../session/plan.js";
import type { RecipeRunResult, RecipeSessionOptions } from "../session/types.js";
import { noUsage } from "../turns/usage.js";
import { CataloguePool } from "./catalogues.js";
import { VersionFiles } from "./files.js";
import type { StoredCase, TranscriptRecord, TrialKey } from "./format.js";
import { type FreeGrader, gradeFreely } from "./graders.js";
import { CannedServers, serversOf, type TrialServer } from "./servers.js";
import { messagesOf, Recorder } from "./transcript.js";
import type { EvalOptions, EvalSessionOptions, EvalStart } from "./types.js";
import { converse } from "./user.js";

type Fault = "provider" | "rate_limit" | "storage";
type Ending = Pick<TranscriptRecord, "status" | "error"> & { fault?: Fault };
type Played = Omit<TranscriptRecord, "type" | keyof TrialKey> & Ending;

const TIMEOUT_MS = 600_000;
const OPEN_TOOLS = ["bash", "powershell", "read", "write", "edit", "grep", "find", "ls"];
const LEAST_FREE_BYTES = 1 << 16;

function isRateLimit(error: string): boolean {
  return httpStatusOf(error) === "429";
}

/** A loop or a missing answer is the agent's failure. What the provider or the machine did is a fault. */
function endingOf({ status, error, limit }: RecipeRunResult, modelFault: string | undefined): Ending {
  if (status === "cancelled") return { status: "error", error };
  if (modelFault && !limit)
    return { status: "error", error: modelFault, fault: isRateLimit(modelFault) ? "rate_limit" : "provider" };
  // These two say that a limit could not be kept, or was the run's own.
  if (limit === "costUsd" || (limit === "tokens" && !error?.includes("reached"))) return { status: "error", error };
  return status === "finished" ? { status } : { status: "failed", error };
}

function isFull(folder: string): boolean {
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize < LEAST_FREE_BYTES;
}

/** Most are empty, and for those a call that waits costs half of what a thread does. */
async function removeWorkspace(folder: string): Promise<void> {
  try {
    rmdirSync(folder);
  } catch {
    // An agent can leave what cannot be deleted, which must not cost the trial's result.
    await rm(folder, { recursive: true, force: true }).catch(() => {});
  }
}

/** With the credentials that the run knows taken out, and all that looks like one. */
function masked(played: Played, masker: Masker): Played {
  const { trajectory: events, text, error, grades } = played;
  const [trajectory, rest] = maskEvents(masker.data(events), masker.data({ text, error, grades }));
  return { ...played, ...rest, trajectory, masked: JSON.stringify(trajectory) !== JSON.stringify(events) || undefined };
}

export class Player {
  /** What all trials have in common. No session is built of it. */
  readonly plan: Plan;
  readonly evals: RecipeEvals;
  readonly files: VersionFiles;
  /** The agent's model, if its price is not known. `rehearse` finds out. */
  readonly unpriced: string[] = [];
  readonly #options: RecipeSessionOptions;
  /** Resolved once, so that an edit during the run cannot mix two versions of the agents. */
  readonly #resolved: ResolvedRecipe;
  readonly #servers: TrialServer[];
  readonly #catalogues: CataloguePool;

  constructor(
    session: EvalSessionOptions,
    private readonly settings: EvalOptions,
  ) {
    const resolved = resolveAgents(session);
    // The run tells of the check's warnings once, and each session would word them all again.
    this.#resolved = { ...resolved, report: { ...resolved.report, diagnostics: [] } };
    this.plan = planSession(session, this.#resolved);
    // An eval approves nothing by itself.
    delete this.plan.env.PI_ASK_USER_AUTO_APPROVE;
    this.evals = loadEvals(session.recipeDir, { edition: session.edition });
    this.files = new VersionFiles(this.plan, this.evals);
    this.#servers = serversOf(this.plan, settings.allowRemoteMcp === true);
    const runsCode = this.reach.hasExtensions || Boolean(session.extensionFactories ?? session.customTools);
    this.#catalogues = new CataloguePool(this.plan, runsCode);
    const costUsd = session.limits?.costUsd ?? settings.maxCostUsd;
    // Only code and `ask` can put a request to the user.
    const pause = runsCode || Boolean(session.ask?.length);
    this.#options = { ...session, pause, limits: { ...session.limits, costUsd } };
  }

  get reach(): Pick<EvalStart, "openTools" | "hasExtensions" | "servers"> {
    const agents = [...this.plan.agents.values()];
    return {
      openTools: OPEN_TOOLS.filter((name) => agents.some(({ tools }) => tools.includes(name))),
      hasExtensions: agents.some(({ extensionPaths }) => extensionPaths.length > 0),
      servers: this.#servers.flatMap(({ server, reach }) => (reach ? [{ server, reach }] : [])),
    };
  }

  /** Builds the first row's session and asks nothing. It throws what each trial would. */
  async rehearse([first]: StoredCase[], masker: Masker): Promise<void> {
    const { row } = first as StoredCase;
    await this.#inTrial(async (cwd, signal) => {
      const plan = this.#planFor(row, cwd, { signal });
      const { session, dispose } = await assemble(plan);
      const { model } = session;
      if (model && !isPriced(model) && !standInOf(plan.options)) this.unpriced.push(`${model.provider}/${model.id}`);
      masker.add(plan.secrets.values);
      await dispose();
    });
  }

  /** A fault of the trial is in its result. The free graders see true values, and what it gives has credentials masked. */
  async play(row: EvalRow, graders: FreeGrader[], masker: Masker, onRateLimit: () => void): Promise<Played> {
    const began = performance.now();
    const recorder = new Recorder((error) => isRateLimit(error) && onRateLimit());
    const servers = new CannedServers(this.#servers, row.input.mcp ?? []);
    const played: Played = { status: "error", text: "", trajectory: [], usage: noUsage(), duration_ms: 0, grades: [] };
    try {
      await this.#inTrial(async (cwd, signal) => {
        const plan = this.#planFor(row, cwd, { ...recorder.options, signal, mcpStandIn: servers });
        const handle = await assemble(plan);
        try {
          if (servers.fault) throw new Error(servers.fault);
          const result = await converse(handle, row, signal);
          Object.assign(played, { text: result.text }, endingOf(result, recorder.modelFault));
        } finally {
          await handle.dispose();
          masker.add(plan.secrets.values);
          Object.assign(played, { usage: handle.usage(), trajectory: recorder.trajectory });
          played.duration_ms = Math.round(performance.now() - began);
        }
        if (servers.fault) throw new Error(servers.fault);
        // A tool that could not write has misled the agent.
        if (played.trajectory.some(({ type }) => type === "tool_call") && isFull(tmpdir()))
          throw Object.assign(new Error("The disk of the trial's workspace is full."), { code: "ENOSPC" });
        const { text, trajectory } = played;
        for (const grader of played.status === "finished" ? graders : [])
          played.grades.push(await gradeFreely(grader, { row, text, trajectory, workspace: cwd }));
      });
    } catch (error) {
      const fault = (error as NodeJS.ErrnoException)?.code === "ENOSPC" ? "storage" : undefined;
      Object.assign(played, { status: "error", error: messageOf(error), fault });
    }
    return { ...masked(played, masker), unpriced: this.unpriced.length > 0 || undefined };
  }

  async dispose(): Promise<void> {
    await this.#catalogues.dispose();
  }

  /** Gives the work a new workspace, and a signal for its time limit and the run's end. Nothing outlasts it. */
  async #inTrial(work: (cwd: string, signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal, timeoutMs = TIMEOUT_MS } = this.settings;
    const cwd = mkdtempSync(join(tmpdir(), "recipe-eval-"));
    const stopper = new AbortController();
    const stop = (why: string): void => stopper.abort(new Error(why));
    const timer = setTimeout(stop, timeoutMs, `The trial took longer than ${timeoutMs / 1000} s.`);
    const interruption = signal && addAbortListener(signal, () => stop("The run was interrupted."));
    try {
      signal?.throwIfAborted();
      await work(cwd, stopper.signal);
    } finally {
      clearTimeout(timer);
      interruption?.[Symbol.dispose]();
      await removeWorkspace(cwd);
    }
  }

  #planFor({ input }: EvalRow, cwd: string, own: Partial<RecipeSessionOptions>): Plan {
    for (const [path, text] of Object.entries(input.files ?? {})) {
      // The check sees to this too, but the rows of a stored run have not been through it.
      if (!join(cwd, path).startsWith(cwd + sep))
        throw new Error(`The row's file "${path}" lies outside the workspace.`);
      mkdirSync(dirname(join(cwd, path)), { recursive: true });
      writeFileSync(join(cwd, path), text);
    }
    const history = input.history?.length ? messagesOf(input.history) : undefined;
    const mcpStandIn = own.mcpStandIn ?? new CannedServers(this.#servers, input.mcp ?? []);
    const plan = planSession({ ...this.#options, ...own, cwd, history, mcpStandIn }, this.#resolved);
    const { root, agents, env, secrets } = this.plan;
    // A scripted model registers providers for each session.
    const openModels: Plan["openModels"] = standInOf(plan.options)
      ? undefined
      : (_, extensions) => this.#catalogues.open(extensions);
    return { ...plan, root, agents, env, secrets, openModels };
  }
}
