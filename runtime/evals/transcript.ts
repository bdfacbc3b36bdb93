// A row's history as Pi's messages, and what the agents of a trial said as events.

import type { AgentMessage } from "@earendil-works/pi-agent-core";
import type { AgentSessionEvent } from "@earendil-works/pi-coding-agent";
import type { ConversationEvent } from "recipe-check";
import type { HistoryMessage } from "../conversations/types.js";
import { eventsOfMessages } from "../judges/conversation.js";
import type { RecipeSessionOptions } from "../session/types.js";

const ROOT = "root";

/** Calls join the reply before them, and their results follow it, as providers demand. */
export function messagesOf(history: ConversationEvent[]): HistoryMessage[] {
  const results = new Map(history.flatMap((each) => (each.type === "tool_result" ? [[each.tool_call_id, each]] : [])));
  const steps: { role: "user" | "assistant"; content: object[]; results: object[] }[] = [];
  for (const [index, event] of history.entries()) {
    if (event.type === "message")
      steps.push({ role: event.role, content: [{ type: "text", text: event.content }], results: [] });
    if (event.type !== "tool_call") continue;
    if (steps.at(-1)?.role !== "assistant" || history[index - 1]?.type === "tool_result")
      steps.push({ role: "assistant", content: [], results: [] });
    const { id, name, arguments: args = {} } = event;
    const { error, content = "" } = results.get(id) ?? {};
    const text = error?.message ?? (typeof content === "string" ? content : JSON.stringify(content));
    steps.at(-1)?.content.push({ type: "toolCall", id, name, arguments: args });
    steps.at(-1)?.results.push({ role: "toolResult", toolCallId: id, toolName: name, isError: !!error, content: text });
  }
  return steps.flatMap(({ results, ...message }) => [message, ...results]) as HistoryMessage[];
}

/** It listens to events, since a session's list of messages loses what is compacted. A resumed call's result changes in place. */
export class Recorder {
  readonly #runs = new Map<string, { agent?: string; messages: AgentMessage[]; order: string[]; fault?: string }>();
  #count = 0;

  constructor(private readonly onModelError: (message: string) => void) {}

  readonly options: Pick<RecipeSessionOptions, "onEvent" | "onAgentRunEvent"> = {
    onEvent: (event) => this.#take(event, ROOT),
    onAgentRunEvent: ({ event, agent_run_id, agent_name }) => this.#take(event, agent_run_id, agent_name),
  };

  /** The error of a model that no retry has made up for, also a subagent's. */
  get modelFault(): string | undefined {
    return [...this.#runs.values()].find(({ fault }) => fault)?.fault;
  }

  /** Of all agents, in the order in which they came. A subagent's have its name as `agent`. */
  get trajectory(): ConversationEvent[] {
    const events = [...this.#runs].flatMap(([id, { agent, messages, order }]) =>
      eventsOfMessages(messages, { idPrefix: `${id}:`, timestamps: order }).map((each) => ({ ...each, agent })),
    );
    events.sort((a, b) => Number(a.timestamp) - Number(b.timestamp));
    return events.map(({ timestamp, agent, ...event }) => ({ ...event, ...(agent && { agent }) }));
  }

  #take(event: AgentSessionEvent, id: string, agent?: string): void {
    if (event.type !== "message_end") return;
    const run = this.#runs.get(id) ?? { agent, messages: [], order: [] };
    this.#runs.set(id, run);
    const { message } = event;
    if (message.role === "assistant") {
      run.fault = message.stopReason === "error" ? message.errorMessage || "The model failed." : undefined;
      if (run.fault) {
        this.onModelError(run.fault);
        return;
      }
    }
    run.messages.push(message);
    run.order.push(String(++this.#count));
  }
}
