// The option `history`: a conversation that begins in its middle.

import { type Api, fauxAssistantMessage, type Message, type Model } from "@earendil-works/pi-ai";
import type { SessionManager } from "@earendil-works/pi-coding-agent";
import { UsageError } from "../errors.js";
import type { HistoryMessage } from "./types.js";

const ROLES: unknown[] = ["user", "assistant", "toolResult"];

export function addHistory(manager: SessionManager, history: HistoryMessage[], model: Model<Api>): void {
  if (manager.getEntries().some(({ type }) => type === "message"))
    throw new UsageError('"history" is for a new conversation, and this one has messages already.');
  const messages = history.map((given, index): Message => {
    const { role, content } = (given ?? {}) as Message;
    if (!ROLES.includes(role) || !(Array.isArray(content) || typeof content === "string"))
      throw new UsageError(`"history[${index}]" must have "content", and a "role" among ${ROLES.join(", ")}.`);
    const blocks = typeof content === "string" ? [{ type: "text" as const, text: content }] : content;
    const stopReason = blocks.some(({ type }) => type === "toolCall") ? "toolUse" : "stop";
    const whose = { api: model.api, provider: model.provider, model: model.id };
    const base = role === "assistant" ? { ...fauxAssistantMessage([], { stopReason }), ...whose } : {};
    return { timestamp: Date.now(), ...base, ...given, content: blocks } as Message;
  });
  for (const message of messages) manager.appendMessage(message);
}
