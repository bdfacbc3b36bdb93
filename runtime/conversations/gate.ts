// What stands between one agent's calls and its tools. It asks for approval, holds calls while the tree pauses, and notes
// each step before it is taken, so that no kill can make a call run twice.

import { randomBytes } from "node:crypto";
import type { AgentTool } from "@earendil-works/pi-agent-core";
import type {
  AgentSession,
  ExtensionFactory,
  ToolCallEvent,
  ToolCallEventResult,
} from "@earendil-works/pi-coding-agent";
import { messageOf } from "../errors.js";
import type { Questions } from "../extensions/scope.js";
import { asksForApproval, Dialogs } from "../interactions/dialogs.js";
import type { AskUserRequest, AskUserResult, InteractionOutcome } from "../interactions/types.js";
import { REDACTED } from "../masker.js";
import { digitsAsText, mapLeaves, parseJson } from "../mcp/json.js";
import { mcpToolName } from "../mcp/names.js";
import type { McpCall, McpWatcher } from "../mcp/options.js";
import { unlessAborted } from "../session/lifetime.js";
import { SHELL_TOOLS } from "../session/shell.js";
import type { Startup } from "../session/startup.js";
import type { Delegation } from "../subagents/delegation.js";
import type { Turn } from "../turns/turn.js";
import { lastReply, noteCall, type Result } from "./calls.js";
import type { Conversation } from "./conversation.js";
import type { CallRecord } from "./records.js";
import type { UserRequest } from "./types.js";
import {
  afterShell,
  CANNOT_WAIT,
  cannotAct,
  errorResult,
  HELD_CREDENTIAL,
  NO_USER,
  placeholderFor,
  refusal,
  SAME_ID,
  textResult,
} from "./wording.js";

type Args = Record<string, unknown>;
type Hold = Omit<CallRecord, "kind" | "call" | "state">;

/** A call of the model while it runs. */
interface RunningCall {
  id: string;
  tool: string;
  args: Args;
  stop: AbortController;
  signal: AbortSignal;
  /** How it was held, if it is being resumed. */
  earlier: CallRecord | undefined;
  /** An approval that it has not spent yet. */
  grant: CallRecord | undefined;
  /** Why it has to wait. */
  hold?: Hold;
  heard: NonNullable<CallRecord["heard"]>;
  /** It may have acted on an approval, so it must not be run again. */
  wasApproved?: boolean;
  /** The tool has looked at the outcome of its question. */
  hasLooked?: boolean;
  /** The tool has said that it may be run again with the answer. */
  mayRerun?: boolean;
}

export interface Guarded {
  session: AgentSession;
  delegation: Delegation;
  turn(): Turn;
}

export class Gate implements Questions, McpWatcher {
  readonly #running = new Set<RunningCall>();
  #agent!: Guarded;

  constructor(
    private readonly conversation: Conversation,
    private readonly startup: Startup,
    private readonly run: string | undefined,
  ) {}

  attach(agent: Guarded): void {
    this.#agent = agent;
  }

  /** With `earlier`, the call is one that was held. */
  guard(tool: AgentTool, earlier?: CallRecord): AgentTool {
    const { conversation, startup } = this;
    const mcpId = startup.mcp?.idOf(tool.name);
    const server = mcpId && startup.recipe.mcpTools.find((each) => mcpId.startsWith(`${each.server}.`))?.server;
    const isAsked =
      conversation.asksFor(tool.name, mcpId ?? tool.name) || Boolean(server && conversation.asksForAllOf(server));
    // Commands must run one at a time, or it is unknown which of them an `mcp call` comes from.
    const mayCallMcp = SHELL_TOOLS.includes(tool.name) && startup.mcp?.isInShell && conversation.ask.length > 0;
    const execute: AgentTool["execute"] = (id, args, signal, onUpdate) =>
      this.#watch(id, tool.name, args as Args, signal, earlier, async (call) => {
        if (conversation.isPausing && (earlier || !isAsked)) {
          call.hold = { ...earlier, ...(!call.grant && { request: undefined }) };
          return undefined;
        }
        if (earlier?.output !== undefined) return this.#finishShell(call, earlier);
        // An MCP call is asked for where its arguments are final.
        const isOwn = !mcpId && !earlier?.runs && (isAsked || call.grant?.request?.tool === tool.name);
        const approved = isOwn ? await this.#approve(tool.name, call.args, call, call.signal) : args;
        if (earlier?.runs) this.#agent.delegation.repeat(id, earlier.runs);
        return tool.execute(id, approved, call.signal, onUpdate);
      });
    return { ...tool, execute, ...((isAsked || mayCallMcp) && { executionMode: "sequential" }) };
  }

  listed(server: string, tools: { name: string }[], instructions: string): void {
    const names = tools.map(({ name }) => name);
    // A stand-in may list only some of the server's tools.
    const isReal = !this.startup.plan.options.mcpStandIn && !this.conversation.replayer;
    if (isReal) this.conversation.learnTools(server, names);
    this.conversation.keep({ kind: "mcp_tools", server, instructions, tools });
  }

  /** Every MCP call of both modes. */
  async call({ server, tool, args, signal, send }: McpCall): ReturnType<McpCall["send"]> {
    const [id, name] = [`${server}.${tool}`, mcpToolName(server, tool)];
    const names = this.startup.mcp?.isInShell ? SHELL_TOOLS : [name];
    const call = [...this.#running].find((each) => names.includes(each.tool));
    const { conversation } = this;
    const isAsked =
      conversation.asksFor(id, name) || conversation.asksForAllOf(server) || call?.grant?.request?.tool === id;
    const approved = isAsked ? await this.#approve(id, args, call, signal) : args;
    const sent = { kind: "mcp_call", tool: id, args: this.#maskedJson(approved) } as const;
    const result = await send(approved).catch((error) => {
      if (!signal?.aborted) this.conversation.keep({ ...sent, error: messageOf(error) });
      throw error;
    });
    this.conversation.keep({ ...sent, result: this.#maskedJson(result) });
    return result;
  }

  /** A call that one tool makes of another passes only Pi's hooks. It can be asked for in a dialog, but cannot wait. */
  readonly watchNested: ExtensionFactory = (pi) => void pi.on("tool_call", (event) => this.#checkNested(event));

  async #checkNested(event: ToolCallEvent): Promise<ToolCallEventResult | undefined> {
    const { toolName, parentToolCallId, input } = event;
    if (!parentToolCallId || this.startup.mcp?.idOf(toolName) || !this.conversation.asksFor(toolName)) return undefined;
    const outer = [...this.#running].find(({ id }) => parentToolCallId.startsWith(id));
    if (outer) outer.wasApproved = true;
    return this.#approve(toolName, input as Args, undefined, outer?.signal).then(
      () => undefined,
      (error) => ({ block: true, reason: messageOf(error) }),
    );
  }

  /** A tool's question: the answer from before a pause, from a replay or from a dialog. Otherwise the call waits. */
  async answer(
    callId: string,
    asked: AskUserRequest,
    inDialog: (() => Promise<InteractionOutcome>) | undefined,
    rerun: boolean,
  ): Promise<InteractionOutcome> {
    const call = [...this.#running].find(({ id }) => id === callId);
    if (!call) return inDialog ? inDialog() : { type: "unavailable" };
    call.mayRerun = rerun;
    const known = call.earlier?.heard?.[call.heard.length];
    const request = this.#request(call.tool, call.args, asked);
    let outcome = known?.message === request.message ? known.outcome : undefined;
    if (!outcome) {
      outcome = this.conversation.replayer?.answerTo(request) ?? (inDialog && (await inDialog()));
      if (!outcome) return this.#wait(call, request);
      this.conversation.keep({ kind: "answer", request, outcome, inDialog: true });
    }
    call.heard.push({ message: request.message, outcome });
    call.wasApproved ||= asksForApproval(asked) && outcome.type === "approved";
    return outcome;
  }

  looked(callId: string): void {
    for (const call of this.#running) if (call.id === callId) call.hasLooked = true;
  }

  #wait(call: RunningCall, request: UserRequest): InteractionOutcome {
    if (!this.conversation.canPause || call.wasApproved) return { type: "unavailable" };
    this.#pause(call, { request });
    return { type: "awaiting_user" };
  }

  /** The tree pauses at once, so that the next call of a parallel batch is held. */
  #pause(call: RunningCall, hold: Hold): void {
    call.hold ??= hold;
    if (!this.#sharesId(call)) this.conversation.isPausing = true;
  }

  #sharesId({ id }: RunningCall): boolean {
    const { reply } = lastReply(this.#agent.session.sessionManager);
    return (reply?.content ?? []).filter((block) => block.type === "toolCall" && block.id === id).length > 1;
  }

  /** Runs a call, and gives a placeholder for its result if it turns out that it has to wait. */
  async #watch(
    id: string,
    tool: string,
    args: Args,
    given: AbortSignal | undefined,
    earlier: CallRecord | undefined,
    execute: (call: RunningCall) => Promise<Result | undefined>,
  ): Promise<Result> {
    const stop = new AbortController();
    const signal = given ? AbortSignal.any([given, stop.signal]) : stop.signal;
    const grant = earlier?.request?.reason === "tool_call" && earlier.json ? earlier : undefined;
    const call: RunningCall = { id, tool, args, stop, signal, earlier, grant, heard: [] };
    if (earlier?.masked && !earlier.runs && JSON.stringify(args).includes(REDACTED))
      return errorResult(HELD_CREDENTIAL);
    let result: Result | undefined;
    let output = "";
    this.#running.add(call);
    try {
      result = await execute(call);
    } catch (error) {
      if (!call.hold) throw error;
      output = messageOf(error).replace(/\s*Command aborted$/, "");
    } finally {
      this.#running.delete(call);
    }
    const hold = this.#holdOf(call, result, output);
    if (!hold) return result as Result;
    if (this.#sharesId(call)) return errorResult(SAME_ID);
    this.conversation.isPausing = true;
    return placeholderFor(this.#note(call, "held", hold));
  }

  /** Why a call that has returned must wait for its true result, if it must. */
  #holdOf(call: RunningCall, result: Result | undefined, output: string): Hold | undefined {
    const { hold, stop, heard } = call;
    const { interrupt } = (result?.details ?? {}) as Partial<AskUserResult["details"]>;
    const isAwaiting = interrupt?.outcome?.type === "awaiting_user";
    if (stop.signal.aborted) return { ...hold, output };
    if (hold?.request && !hold.json) {
      if (call.mayRerun) return { ...hold, heard };
      // A tool that hands on the helper's result has nothing left to do, so the answer can simply take its place.
      if (isAwaiting && !call.hasLooked) return hold;
      this.conversation.warn(cannotAct(call.tool));
      return { ...hold, isCutOff: true };
    }
    if (hold) return { heard: call.earlier?.heard, ...hold };
    const runs = this.#agent.delegation.takePaused(call.id);
    if (runs) return { runs };
    if (!isAwaiting || !this.conversation.canPause) return undefined;
    // The tool has written the request by hand.
    const { outcome, ...asked } = interrupt;
    return { request: this.#request(call.tool, call.args, asked) };
  }

  /** The arguments that may run. Throws what the model is told if there are none, or if the call has to wait. */
  async #approve(
    tool: string,
    args: Args,
    call: RunningCall | undefined,
    signal: AbortSignal | undefined,
  ): Promise<Args> {
    const { conversation } = this;
    const masked = this.#maskedJson(args);
    if (call?.grant?.request?.tool === tool) {
      const approved = call.grant.json as string;
      call.grant = undefined;
      if (approved === masked) return args;
      // A hook may change the arguments in another way each time.
      if (approved.includes(REDACTED)) throw new Error(HELD_CREDENTIAL);
      return parseJson(approved) as Args;
    }
    if (call?.hold) throw new Error(CANNOT_WAIT);
    const shown = parseJson(masked) ?? {};
    const message = `Run ${tool} with ${JSON.stringify(shown, null, 2)}?`;
    const request = this.#request(tool, digitsAsText(shown) as Args, { reason: "tool_call", message });
    const isInShell = call !== undefined && call.tool !== tool && SHELL_TOOLS.includes(call.tool);
    const hold: Hold = { request, json: masked, ...(isInShell && { output: "" }) };
    const ctx = this.#agent.session.extensionRunner.createContext();
    const inDialog = conversation.replayer?.answerTo(request);
    if (!inDialog && (!ctx.hasUI || this.conversation.isPausing)) {
      if (!conversation.canPause) throw new Error(NO_USER);
      if (call) this.#pause(call, hold);
      // The shell is stopped before it sees the failure, or it would go on with its next command.
      if (isInShell) call.stop.abort();
      throw new Error(CANNOT_WAIT);
    }
    if (call) this.#note(call, "asking", hold);
    const outcome = inDialog ?? (await unlessAborted(new Dialogs(ctx.ui, { signal }).ask(request), signal));
    conversation.keep({ kind: "answer", request, outcome, inDialog: true });
    const isApproved = outcome.type === "approved";
    // A shell goes on after a refusal too.
    if (call && (isApproved || isInShell)) this.#note(call, "started", {});
    if (isApproved) return args;
    throw new Error(refusal(outcome));
  }

  /** Makes only the MCP call at which a shell command was stopped. */
  async #finishShell(call: RunningCall, earlier: CallRecord): Promise<Result> {
    const { request, json = "" } = earlier;
    if (json.includes(REDACTED)) return errorResult(afterShell(earlier, HELD_CREDENTIAL));
    const { mcp } = this.startup;
    const made = await mcp?.callForShell(request?.tool ?? "", parseJson(json) as Args, call.signal);
    const ending = `The user approved, and that call alone has now been made. It gave:\n${made?.text}`;
    return { ...textResult(afterShell(earlier, ending)), isError: made?.isError };
  }

  /** Each text is masked by itself, since JSON may escape a credential. */
  #maskedJson(data: unknown): string {
    const { secrets } = this.startup.plan;
    const masked = (text: string): string => secrets.text(text);
    return JSON.stringify(mapLeaves(data, (leaf) => (typeof leaf === "string" ? masked(leaf) : leaf), masked));
  }

  #request(tool: string, args: Args, asked: AskUserRequest): UserRequest {
    const { recipe, plan } = this.startup;
    const id = randomBytes(4).toString("hex");
    return {
      id,
      agent: recipe.agentName,
      ...(this.run && { run: this.run }),
      tool,
      ...plan.secrets.data({ args, ...asked }),
      reason: asked.reason,
    };
  }

  #note({ id, args }: RunningCall, state: CallRecord["state"], hold: Hold): CallRecord {
    const masked = this.#maskedJson(args) !== JSON.stringify(args);
    const record: CallRecord = { ...hold, kind: "call", call: id, state, ...(masked && { masked }) };
    noteCall(this.#agent.session.sessionManager, record);
    this.conversation.sync();
    return record;
  }
}
