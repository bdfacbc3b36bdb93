import { fileURLToPath } from "node:url";
import {
  type AssistantMessage,
  contentText,
  fauxAssistantMessage,
  fauxText,
  fauxToolCall,
  getCurrentSystemPrompt,
  getCurrentTools,
  type Message,
  type SimpleStreamOptions,
  type Tool,
  type ToolCall,
} from "@earendil-works/pi-ai";
import { messageOf, RecipeError, UsageError } from "../errors.js";
import { mcpToolName } from "../mcp/names.js";
import { type ModelStandIn, providerOf } from "../model/stand-in.js";
import { unlessAborted } from "../session/lifetime.js";
import { Replay, type ReplayOptions } from "./replay.js";

export type { ModelStandIn };

export interface ScriptedCall {
  /** A tool of an MCP server may be written as `server.tool`. */
  tool: string;
  args?: ToolCall["arguments"];
}

/** A text ends the turn; calls go on with it; `hang` answers nothing until the request is aborted. */
export type ScriptedReply =
  | string
  | (ScriptedCall & { text?: string })
  | { tools: ScriptedCall[]; text?: string }
  | { error: string }
  | { hang: true };

export type Responder = (request: ModelRequest) => ScriptedReply | Promise<ScriptedReply>;
export type ScriptedStep = ScriptedReply | Responder;
/** One step for each request, or one function for all requests. */
export type Script = readonly ScriptedStep[] | Responder;

export interface SeenToolResult {
  tool: string;
  text: string;
  isError: boolean;
}

export interface ModelRequest {
  agent: string;
  /** The model that the recipe asked for, as `provider/id`. */
  model: string;
  systemPrompt: string;
  tools: Tool[];
  /** The transcript, without its system messages. */
  messages: Message[];
  /** The text of the last user message. */
  prompt: string;
  /** The results of the calls in the model's last reply. */
  toolResults: SeenToolResult[];
  /** The request's settings, such as `reasoning` and `temperature`. */
  options: Record<string, unknown>;
}

export interface ScriptedModel extends ModelStandIn {
  /** Of all agents, in the order sent. */
  readonly requests: ModelRequest[];
  /** The `toolResults` of all requests. */
  readonly toolResults: SeenToolResult[];
  /** The steps of its lists that no request has taken. */
  readonly unusedSteps: ScriptedStep[];
  /** Throws if a step has thrown or was missing, or if one is left. */
  assertDone(): void;
}

/** Tells a fault of the test from an error that it has scripted. */
const FAULT = "The scripted model of";
const PLUMBING = new Set(["model", "signal", "apiKey", "sessionId", "env"]);

function describeRequest(
  agent: string,
  model: string,
  transcript: Message[],
  options: SimpleStreamOptions = {},
): ModelRequest {
  const messages = transcript.filter(({ role }) => role !== "system");
  const sinceReply = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1);
  const settings = Object.entries(options).filter(
    ([key, value]) => value !== undefined && typeof value !== "function" && !PLUMBING.has(key),
  );
  return {
    agent,
    model,
    systemPrompt: getCurrentSystemPrompt(transcript),
    tools: getCurrentTools(transcript),
    messages,
    prompt: contentText(messages.findLast(({ role }) => role === "user")?.content ?? ""),
    toolResults: sinceReply
      .filter((message) => message.role === "toolResult")
      .map(({ toolName, content, isError }) => ({ tool: toolName, text: contentText(content), isError })),
    options: Object.fromEntries(settings),
  };
}

function offeredName(tool: string, offered: Tool[]): string {
  const dot = tool.indexOf(".");
  return dot < 0 || offered.some(({ name }) => name === tool)
    ? tool
    : mcpToolName(tool.slice(0, dot), tool.slice(dot + 1));
}

function replyOf(reply: Exclude<ScriptedReply, { hang: true }>, offered: Tool[]): AssistantMessage {
  if (typeof reply === "string") return fauxAssistantMessage(reply);
  if ("error" in reply) return fauxAssistantMessage([], { stopReason: "error", errorMessage: reply.error });
  const calls = ("tools" in reply ? reply.tools : [reply]).map(({ tool, args = {} }) =>
    fauxToolCall(offeredName(tool, offered), args),
  );
  return fauxAssistantMessage(reply.text ? [fauxText(reply.text), ...calls] : calls, { stopReason: "toolUse" });
}

function isReply(reply: unknown): reply is ScriptedReply {
  if (typeof reply !== "object" || reply === null) return typeof reply === "string";
  return ["tool", "tools", "error", "hang"].some((key) => key in reply);
}

/** Takes the step out of a list. */
async function answer(script: ScriptedStep[] | Responder, request: ModelRequest): Promise<AssistantMessage> {
  if (Array.isArray(script) && script.length === 0)
    throw new UsageError(`There is no step left for "${request.agent}".`);
  const next = Array.isArray(script) ? script.shift() : script;
  const step = typeof next === "function" ? await next(request) : next;
  if (!isReply(step)) throw new UsageError("A scripted step must be a text, {tool, args}, {tools}, {error} or {hang}.");
  return typeof step === "object" && "hang" in step ? new Promise(() => {}) : replyOf(step, request.tools);
}

function copyOf(script: unknown): ScriptedStep[] | Responder {
  if (typeof script === "function") return script as Responder;
  if (Array.isArray(script)) return [...script];
  throw new UsageError(
    "scriptedModel takes a list of steps, a function, one of those for each agent's name, or a .jsonl file.",
  );
}

/** One script that all agents share, one for each agent by its name, or the file of a stored conversation to replay. */
export function scriptedModel(
  given: Script | Record<string, Script> | string | URL,
  replayOptions: ReplayOptions = {},
): ScriptedModel {
  const faults: string[] = [];
  const isFile = given instanceof URL || (typeof given === "string" && given.endsWith(".jsonl"));
  const file = isFile && (given instanceof URL ? fileURLToPath(given) : String(given));
  const replay = file ? new Replay(file, replayOptions, (fault) => faults.push(fault)) : undefined;
  const steps = isFile ? [] : given;
  const isByAgent = typeof steps === "object" && steps !== null && !Array.isArray(steps);
  const shared = copyOf(isByAgent ? [] : steps);
  const own = new Map(Object.entries(isByAgent ? steps : {}).map(([name, script]) => [name, copyOf(script)]));
  const lists = [...own, ["all agents", shared] as const].flatMap(([name, left]) =>
    Array.isArray(left) ? [{ name, left }] : [],
  );
  const requests: ModelRequest[] = [];
  return {
    mcp: replay?.mcp,
    replayer: replay,
    requests,
    agents: [...own.keys()],
    get toolResults() {
      return requests.flatMap(({ toolResults }) => toolResults);
    },
    get unusedSteps() {
      return lists.flatMap(({ left }) => left);
    },
    assertDone() {
      const unused = lists.filter(({ left }) => left.length > 0).map(({ name, left }) => `${left.length} for ${name}`);
      unused.push(...(replay?.unused ?? []));
      const problems = unused.length > 0 ? [...faults, `Scripted steps were not used: ${unused.join(", ")}.`] : faults;
      if (problems.length > 0) throw new RecipeError("script_unfinished", problems.join("\n"));
    },
    faultIn: ({ errorMessage }) => (errorMessage?.startsWith(FAULT) ? errorMessage : undefined),
    standIn(agentName, provider, modelId) {
      return providerOf(provider, modelId, ({ messages }, options) => {
        const request = describeRequest(agentName, `${provider}/${modelId}`, messages, options);
        requests.push(request);
        const reply = async (): Promise<AssistantMessage> =>
          replay?.replyTo(agentName, messages, options?.sessionId) ?? answer(own.get(agentName) ?? shared, request);
        return unlessAborted(reply(), options?.signal).catch((error) => {
          if (options?.signal?.aborted) return fauxAssistantMessage([], { stopReason: "aborted" });
          const errorMessage = `${FAULT} "${agentName}" failed: ${messageOf(error)}`;
          faults.push(errorMessage);
          return fauxAssistantMessage([], { stopReason: "error", errorMessage });
        });
      });
    },
  };
}
