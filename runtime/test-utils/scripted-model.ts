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
import { UsageError } from "../errors.js";
import { type ModelStandIn, providerOf } from "../model/stand-in.js";
import { unlessAborted } from "../session/lifetime.js";

export type { ModelStandIn };

export interface ScriptedCall {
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
}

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

function messageOf(reply: Exclude<ScriptedReply, { hang: true }>): AssistantMessage {
  if (typeof reply === "string") return fauxAssistantMessage(reply);
  if ("error" in reply) return fauxAssistantMessage([], { stopReason: "error", errorMessage: reply.error });
  const calls = ("tools" in reply ? reply.tools : [reply]).map(({ tool, args = {} }) => fauxToolCall(tool, args));
  return fauxAssistantMessage(reply.text ? [fauxText(reply.text), ...calls] : calls, { stopReason: "toolUse" });
}

function isReply(reply: unknown): reply is ScriptedReply {
  if (typeof reply !== "object" || reply === null) return typeof reply === "string";
  return ["tool", "tools", "error", "hang"].some((key) => key in reply);
}

async function answer(respond: Responder, request: ModelRequest): Promise<AssistantMessage> {
  const step = await respond(request);
  if (!isReply(step)) throw new UsageError("A scripted step must be a text, {tool, args}, {tools}, {error} or {hang}.");
  return typeof step === "object" && "hang" in step ? new Promise(() => {}) : messageOf(step);
}

function responderOf(script: Script): Responder {
  if (typeof script === "function") return script;
  let next = 0;
  return (request) => {
    if (next >= script.length) return { error: `The scripted model has no step left for "${request.agent}".` };
    const step = script[next++] as ScriptedStep;
    return typeof step === "function" ? step(request) : step;
  };
}

/** One script that all agents share, or one for each agent by its name. */
export function scriptedModel(steps: Script | Record<string, Script>): ScriptedModel {
  if (typeof steps !== "function" && (typeof steps !== "object" || steps === null))
    throw new UsageError("scriptedModel takes a list of steps, a function, or one of those for each agent's name.");
  const isShared = typeof steps === "function" || Array.isArray(steps);
  const others = responderOf(isShared ? (steps as Script) : []);
  const own = new Map(Object.entries(isShared ? {} : steps).map(([name, it]) => [name, responderOf(it as Script)]));
  const requests: ModelRequest[] = [];
  return {
    requests,
    get toolResults() {
      return requests.flatMap(({ toolResults }) => toolResults);
    },
    standIn(agentName, provider, modelId) {
      return providerOf(provider, modelId, ({ messages }, options) => {
        const request = describeRequest(agentName, `${provider}/${modelId}`, messages, options);
        requests.push(request);
        return unlessAborted(answer(own.get(agentName) ?? others, request), options?.signal).catch((error) => {
          if (!options?.signal?.aborted) throw error;
          return fauxAssistantMessage([], { stopReason: "aborted" });
        });
      });
    },
  };
}
