// Pi's messages in the form of the GenAI conventions. Recorded only on request.

import {
  type AssistantMessage,
  contentText,
  getCurrentSystemPrompt,
  getCurrentTools,
  type Message,
} from "@earendil-works/pi-ai";
import type { Attributes } from "@opentelemetry/api";

type Block = Exclude<Message["content"], string>[number];

function partOf(block: Block): object {
  switch (block.type) {
    case "text":
      return { type: "text", content: block.text };
    case "thinking":
      return { type: "reasoning", content: block.thinking };
    case "toolCall":
      return { type: "tool_call", id: block.id, name: block.name, arguments: block.arguments };
    case "image":
      return { type: "blob", modality: "image", mime_type: block.mimeType, content: block.data };
  }
}

function messageOf(message: Message): object {
  const { role, content } = message;
  if (role === "toolResult") {
    const response = contentText(content);
    return { role: "tool", parts: [{ type: "tool_call_response", id: message.toolCallId, response }] };
  }
  return { role, parts: typeof content === "string" ? [{ type: "text", content }] : content.map(partOf) };
}

export function finishReason({ stopReason }: AssistantMessage): string {
  return stopReason === "toolUse" ? "tool_call" : stopReason;
}

export function requestContent(messages: Message[]): Attributes {
  const tools = getCurrentTools(messages).map(({ name, description, parameters }) => ({
    type: "function",
    name,
    description,
    parameters,
  }));
  return {
    "gen_ai.system_instructions": JSON.stringify([{ type: "text", content: getCurrentSystemPrompt(messages) }]),
    "gen_ai.tool.definitions": JSON.stringify(tools),
    "gen_ai.input.messages": JSON.stringify(messages.filter(({ role }) => role !== "system").map(messageOf)),
  };
}

export function responseContent(message: AssistantMessage): Attributes {
  return {
    "gen_ai.output.messages": JSON.stringify([{ ...messageOf(message), finish_reason: finishReason(message) }]),
  };
}
