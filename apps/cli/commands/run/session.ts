// The session of `recipe-check run`: Pi's events become progress, and a list of calls.

import type { AgentSession, AgentSessionEvent } from "@earendil-works/pi-coding-agent";
import type { Answer, UserRequest } from "../../../../runtime/conversations/types.js";
import { messageOf } from "../../../../runtime/errors.js";
import { isOn } from "../../../../runtime/interactions/dialogs.js";
import { httpStatusOf } from "../../../../runtime/model/failures.js";
import type { RecipeRunResult, RecipeSessionHandle } from "../../../../runtime/session/types.js";
import type { createRecipeSession } from "../../../../runtime/session.js";
import { noUsage, type RecipeUsage } from "../../../../runtime/turns/usage.js";
import { withExposeAdvice } from "../../../shared/expose-flag.js";
import { withLimitAdvice } from "../../../shared/limit-flags.js";
import { faultOf, TrialError } from "../../hosting/advice.js";
import { LOCAL, mendFor, sessionOptionsFor } from "../../hosting/local-server.js";
import type { Progress, RunOptions, RunOutcome } from "./types.js";

type Source = Pick<Progress, "agent" | "depth">;

/** What the providers' clients say when no response came. */
const UNANSWERED = /connection error|fetch failed|timed out/i;

function textOf(content: string | { type: string; text?: string }[] = ""): string {
  if (!Array.isArray(content)) return String(content ?? "");
  return content.flatMap(({ type, text }) => (type === "text" ? [text] : [])).join("\n");
}

class EventReader {
  readonly calls: RunOutcome["tool_calls"] = [];
  readonly #open = new Map<string, RunOutcome["tool_calls"][number]>();

  constructor(private readonly show: (progress: Progress) => void) {}

  take(event: AgentSessionEvent, agentName: string, source: Source): void {
    const note = (text: string): void => this.show({ ...source, type: "note", text });
    switch (event.type) {
      case "message_update": {
        const update = event.assistantMessageEvent;
        if (update.type === "text_delta") this.show({ ...source, type: "text", text: update.delta });
        break;
      }
      case "message_end": {
        const { message } = event;
        if (message.role !== "assistant") break;
        this.show({ ...source, type: "reply" });
        if (message.stopReason === "length") note("the reply was cut short at the model's limit");
        if (message.stopReason === "error" && source.depth > 0) note(`the model failed: ${message.errorMessage}`);
        break;
      }
      case "tool_execution_start": {
        const call = { agent: agentName, tool: event.toolName, args: event.args };
        this.calls.push(call);
        this.#open.set(`${source.agent} ${event.toolCallId}`, call);
        this.show({ ...source, type: "call", tool: call.tool, args: call.args });
        break;
      }
      case "tool_execution_end": {
        const { toolName: tool, toolCallId, isError, result } = event;
        const call = this.#open.get(`${source.agent} ${toolCallId}`);
        const text = textOf(result?.content);
        if (call) Object.assign(call, { is_error: isError, result: text });
        this.show({ ...source, type: "result", tool, isError, text });
        break;
      }
      case "turn_start":
        this.show({ ...source, type: "request" });
        break;
      case "agent_start":
      case "agent_settled":
        this.show({ ...source, type: event.type === "agent_start" ? "started" : "ended" });
        break;
      case "auto_retry_start":
        note(`retry ${event.attempt} of ${event.maxAttempts}, after: ${event.errorMessage}`);
        break;
      case "compaction_end":
        if (event.result) note("the transcript was compacted");
    }
  }
}

/** Pi would send a mistyped command to the model as it is, at a price. */
function refuseUnknownCommand(session: AgentSession, prompt: string): void {
  const name = /^\/([\p{L}\p{N}_:-]+)(?:\s|$)/u.exec(prompt)?.[1];
  const known = [
    ...session.promptTemplates.map((template) => template.name),
    ...session.extensionRunner.getRegisteredCommands().map((command) => command.invocationName),
    ...session.resourceLoader.getSkills().skills.map((skill) => `skill:${skill.name}`),
  ];
  if (name === undefined || known.includes(name)) return;
  const choices = known.length > 0 ? `Use one of /${known.join(", /")}, or start` : "Start";
  throw new TrialError(`The agent has no command /${name}.`, `${choices} the prompt with a space to send it as text.`);
}

/** A provider's error says neither where the request went nor what to do. */
function withServer(result: RecipeRunResult, { modelRuntime, model: first }: AgentSession): RecipeRunResult {
  const reply = result.messages.findLast((message) => message.role === "assistant");
  if (result.status !== "failed" || result.limit || reply?.stopReason !== "error") return result;
  const { provider, model: id, errorMessage } = reply;
  const model = first?.provider === provider && first.id === id ? first : modelRuntime.getModel(provider, id);
  const url = URL.parse(model?.baseUrl ?? "");
  const status = httpStatusOf(errorMessage);
  let mend = status || UNANSWERED.test(errorMessage ?? "") ? mendFor(provider, status) : undefined;
  if (provider === LOCAL && errorMessage?.includes("without finish_reason"))
    mend = "Check that --base-url names an OpenAI-compatible server that streams its replies.";
  // A user, a password or a query may be a credential.
  const place = `That was the request for "${id}" to ${url ? url.origin + url.pathname : provider}.`;
  return { ...result, error: `${result.error}\n${mend ? `${place} ${mend}` : place}` };
}

type Ended = Omit<RecipeRunResult, "messages" | "usage">;

/** Its turns never reject: a session that cannot be built is a turn that failed. */
export class RunSession {
  readonly #reader: EventReader;
  #handle: RecipeSessionHandle | undefined;
  /** The usage that earlier outcomes have reported. */
  #reportedUsage = noUsage();

  constructor(
    private readonly create: typeof createRecipeSession,
    private readonly options: RunOptions,
  ) {
    this.#reader = new EventReader(options.onProgress);
  }

  get pending(): UserRequest[] {
    return this.#handle?.pending() ?? [];
  }

  /** Only builds the session. */
  start(signal: AbortSignal): Promise<RunOutcome> {
    return this.#turn(signal, async () => undefined);
  }

  prompt(text: string, signal: AbortSignal): Promise<RunOutcome> {
    return this.#turn(signal, (handle) => {
      refuseUnknownCommand(handle.session, text);
      return handle.prompt(text, { signal });
    });
  }

  resume(answersTo: (pending: UserRequest[]) => [string, Answer][], signal: AbortSignal): Promise<RunOutcome> {
    return this.#turn(signal, async (handle) => {
      let result: RecipeRunResult | undefined;
      for (const [id, answer] of answersTo(handle.pending()))
        if (this.pending.some((request) => request.id === id)) result = await handle.resume(id, answer, { signal });
      return result;
    });
  }

  async dispose(): Promise<void> {
    await this.#handle?.dispose();
  }

  async #turn(
    signal: AbortSignal,
    work: (handle: RecipeSessionHandle) => Promise<RecipeRunResult | undefined>,
  ): Promise<RunOutcome> {
    try {
      this.#handle ??= await this.#open(signal);
      const result = await work(this.#handle);
      return this.#outcome(
        result ? withLimitAdvice(withServer(result, this.#handle.session)) : { status: "finished", text: "" },
      );
    } catch (error) {
      if (signal.aborted) return this.#outcome({ status: "cancelled", text: "", error: messageOf(signal.reason) });
      const { cause, mend } = faultOf(error);
      return this.#outcome({ status: "failed", text: "", error: mend ? `${cause} ${mend}` : cause });
    }
  }

  #outcome({ status, text, error, limit }: Ended): RunOutcome {
    // The session's total also has what extensions asked as they started.
    const total = this.#handle?.usage() ?? noUsage();
    const usage = { ...total };
    for (const key of Object.keys(usage) as (keyof RecipeUsage)[]) usage[key] -= this.#reportedUsage[key];
    this.#reportedUsage = total;
    return { status, text, error, limit, pending: this.pending, tool_calls: this.#reader.calls.splice(0), usage };
  }

  async #open(signal: AbortSignal): Promise<RecipeSessionHandle> {
    const { batches, limits, sessionFile, ask, uiContext, onProgress, ...given } = this.options;
    return this.create({
      ...(await sessionOptionsFor(given, signal)),
      signal,
      limits,
      sessionFile,
      ask,
      uiContext,
      // Without a file, no later run could answer.
      pause: sessionFile !== undefined || isOn(process.env.PI_INTERRUPT_RESUME),
      agentToolOptions: { batches },
      onDiagnostics: (diagnostics) => {
        // Those with a code are the check's warnings, which have been summed up.
        for (const { message, code } of diagnostics)
          if (!code) onProgress({ depth: 0, type: "note", text: withExposeAdvice(message) });
      },
      onEvent: (event) => this.#reader.take(event, given.agentName, { depth: 0 }),
      onAgentRunEvent: ({ event, agent_name, agent_run_id, depth }) =>
        this.#reader.take(event, agent_name, { agent: `${agent_name} ${agent_run_id}`, depth }),
    });
  }
}
