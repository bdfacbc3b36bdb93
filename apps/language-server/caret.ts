// The core's answers about a caret, in the protocol's terms.

import {
  type CompletionItem,
  CompletionItemKind,
  type Location,
  type Hover as LspHover,
  MarkupKind,
  type Position,
} from "vscode-languageserver";
import type { Completion, CompletionKind, Hover } from "../../bindings/shared/editor.js";
import type { Place } from "../../bindings/shared/types.js";
import { codeBlock } from "../shared/markdown.js";
import type { OpenRecipe } from "./workspace.js";

const KINDS: Record<CompletionKind, CompletionItemKind> = {
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  agent: CompletionItemKind.Class,
  skill: CompletionItemKind.Reference,
  tool: CompletionItemKind.Function,
  server: CompletionItemKind.Module,
};

export function ask<Answer>(
  operation: string,
  recipe: OpenRecipe,
  path: string,
  position: Position,
  more?: object,
): Answer {
  return recipe.run(operation, { path, ...recipe.view(path).caretAt(position), ...more });
}

export function complete(recipe: OpenRecipe, path: string, position: Position): CompletionItem[] | null {
  const completion = ask<Completion | null>("complete", recipe, path, position);
  if (!completion) return null;
  const view = recipe.view(path);
  const range = view.rangeOf(completion.span);
  const first = view.textOf(range)[0];
  return completion.items.map(({ label, kind, detail, text }, index) => ({
    label,
    kind: KINDS[kind],
    detail,
    sortText: String(index).padStart(6, "0"),
    // Editors match this against the range's text, which may begin with a quote.
    filterText: text[0] === first ? text : label,
    textEdit: { range, newText: text },
  }));
}

export function hover(recipe: OpenRecipe, path: string, position: Position, takesMarkdown: boolean): LspHover | null {
  const answer = ask<Hover | null>("hover", recipe, path, position);
  if (!answer) return null;
  const value = answer.parts.join("\n\n");
  return {
    // Helix renders even plain text as Markdown, and only a code block stays text everywhere.
    contents: takesMarkdown
      ? { kind: MarkupKind.Markdown, value: codeBlock("text", value) }
      : { kind: MarkupKind.PlainText, value },
    range: recipe.view(path).rangeOf(answer.span),
  };
}

export function definition(recipe: OpenRecipe, path: string, position: Position): Location[] {
  return ask<Place[]>("definition", recipe, path, position).map((place) => locationOf(recipe, place));
}

export function locationOf(recipe: OpenRecipe, { path, span }: Place): Location {
  const view = recipe.view(path);
  return { uri: view.uri, range: view.rangeOf(span) };
}
