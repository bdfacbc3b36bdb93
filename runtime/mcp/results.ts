// What the model reads of a tool's result.

import { isDeepStrictEqual } from "node:util";
import { type CallToolResult, type LlmContent, toLlmContent } from "@earendil-works/pi-mcp";
import type { McpLimits } from "./options.js";

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** Structured content comes first, as JSON, in place of any text that repeats it. */
export function contentOf(result: CallToolResult, indent?: number): LlmContent[] {
  const { structuredContent: data } = result;
  const blocks = toLlmContent({ content: result.content });
  if (data === undefined) return blocks;
  const rest = blocks.filter((block) => block.type !== "text" || !isDeepStrictEqual(parseJson(block.text), data));
  return [{ type: "text", text: JSON.stringify(data, withSortedKeys, indent) }, ...rest];
}

export function textOf(content: LlmContent[]): string {
  return content.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n");
}

export function withinLimits(content: LlmContent[], { outputBytes, outputLines }: McpLimits): LlmContent[] {
  if (content.length === 0) return [{ type: "text", text: "(no content)" }];
  const text = textOf(content);
  const lines = text.split("\n", outputLines).join("\n");
  const kept = lines.slice(0, new TextEncoder().encodeInto(lines, new Uint8Array(outputBytes)).read);
  if (kept.length === text.length) return content;
  const notice = `[Cut here: this is ${Buffer.byteLength(kept)} of ${Buffer.byteLength(text)} bytes. Ask for less.]`;
  return [{ type: "text", text: `${kept}\n\n${notice}` }, ...content.filter(({ type }) => type === "image")];
}
