import type { Core } from "./core.js";
import type { Position } from "./positions.js";
import type { Options, Place, Snapshot, Span } from "./types.js";

/** Where the caret is: before the character at that line and column. */
export interface Caret extends Position {
  path: string;
}

export type CompletionKind = "key" | "value" | "agent" | "skill" | "tool" | "server";

export interface CompletionItem {
  label: string;
  kind: CompletionKind;
  /** Plain text, on one line. */
  detail?: string;
  /** What takes the place of the span: one line, with the quotes and colon that the file needs. */
  text: string;
}

export interface Completion {
  /** The word at the caret, on its line; it may be empty. In a quoted word it covers the quotes. */
  span: Span;
  /** Never empty. The editor narrows them down: it should match the span's text against each item's `text`. */
  items: CompletionItem[];
}

export interface Hover {
  span: Span;
  /** Paragraphs of plain text, never markup: they quote the recipe. */
  parts: string[];
}

/** Each answers for a caret in any file of a recipe, also in one that does not parse. */
export interface EditorCalls {
  complete(snapshot: Snapshot, caret: Caret, options?: Options): Completion | null;
  hover(snapshot: Snapshot, caret: Caret, options?: Options): Hover | null;
  /** Where the agent, skill, tool or MCP server that is named at the caret is defined. */
  definition(snapshot: Snapshot, caret: Caret, options?: Options): Place[];
}

export function editorCalls(core: () => Core): EditorCalls {
  return {
    complete: (snapshot, input, options) => core().on(snapshot)({ operation: "complete", input, options }),
    hover: (snapshot, input, options) => core().on(snapshot)({ operation: "hover", input, options }),
    definition: (snapshot, input, options) => core().on(snapshot)({ operation: "definition", input, options }),
  };
}
