import type { Core } from "./core.js";
import type { Position } from "./positions.js";
import type { Edit, Options, Place, Report, Snapshot, Span } from "./types.js";

/** Where the caret is: before the character at that line and column. */
export interface Caret extends Position {
  path: string;
}

export type NameKind = "agent" | "skill" | "tool" | "server";

export type CompletionKind = "key" | "value" | NameKind;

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

/** A place that defines a name, or refers to it. Without a span, the file's path gives the name. */
export interface NameUse extends Place {
  name: string;
  kind: NameKind;
  is_definition: boolean;
}

export interface RenameRequest extends Caret {
  /** Left out, the answer has no edits, and only tells whether the name can be changed. */
  name?: string;
}

export interface Rename {
  /** The present name, and where it stands at the caret. */
  name: string;
  span: Span;
  /** In order. Apply them before the moves. */
  edits: Edit[];
  /** Files and folders; a folder takes all that it holds. */
  moves: { from: string; to: string }[];
  /** What is left to the author, such as prose that has the old name. Plain text. */
  notes: string[];
}

export interface RefusedRename {
  /** Plain text. */
  refusal: string;
}

/** A change that answers a diagnostic, besides its fix: making a missing agent or skill, or silencing a warning. */
export interface Action {
  /** The diagnostic's index in the Report. */
  diagnostic: number;
  title: string;
  /** A file to make, which an edit then fills. */
  creates?: string;
  edits: Edit[];
}

export interface Actions {
  report: Report;
  actions: Action[];
}

/** Each answers for a caret in any file of a recipe, also in one that does not parse. */
export interface EditorCalls {
  complete(snapshot: Snapshot, caret: Caret, options?: Options): Completion | null;
  hover(snapshot: Snapshot, caret: Caret, options?: Options): Hover | null;
  /** Where the agent, skill, tool or MCP server that is named at the caret is defined. */
  definition(snapshot: Snapshot, caret: Caret, options?: Options): Place[];
  /** Every use of the name at the caret, its definition included, by path and position. */
  references(snapshot: Snapshot, caret: Caret, options?: Options): NameUse[];
  /** Null when no name is at the caret. */
  rename(snapshot: Snapshot, request: RenameRequest, options?: Options): Rename | RefusedRename | null;
  /** Checks the recipe, and gives the actions for the diagnostics of one file. */
  actions(snapshot: Snapshot, file: { path: string }, options?: Options): Actions;
  /** The definitions in the recipe's own files. */
  symbols(snapshot: Snapshot, options?: Options): NameUse[];
}

export function editorCalls(core: () => Core): EditorCalls {
  return {
    complete: (snapshot, input, options) => core().on(snapshot)({ operation: "complete", input, options }),
    hover: (snapshot, input, options) => core().on(snapshot)({ operation: "hover", input, options }),
    definition: (snapshot, input, options) => core().on(snapshot)({ operation: "definition", input, options }),
    references: (snapshot, input, options) => core().on(snapshot)({ operation: "references", input, options }),
    rename: (snapshot, input, options) => core().on(snapshot)({ operation: "rename", input, options }),
    actions: (snapshot, input, options) => core().on(snapshot)({ operation: "actions", input, options }),
    symbols: (snapshot, options) => core().on(snapshot)({ operation: "symbols", options }),
  };
}
