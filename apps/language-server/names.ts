// References, rename and symbols, in the protocol's terms.

import {
  type ClientCapabilities,
  type Location,
  LSPErrorCodes,
  type Position,
  type PrepareRenameResult,
  type ReferenceParams,
  type RenameParams,
  ResponseError,
  type SymbolInformation,
  SymbolKind,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { NameKind, NameUse, RefusedRename, Rename } from "../../bindings/shared/editor.js";
import { ask, locationOf } from "./caret.js";
import { attempt } from "./paths.js";
import type { OpenRecipe } from "./workspace.js";
import { canChangeFiles, workspaceEdit } from "./workspace-edit.js";

const KINDS: Record<NameKind, SymbolKind> = {
  agent: SymbolKind.Class,
  skill: SymbolKind.Object,
  tool: SymbolKind.Function,
  server: SymbolKind.Module,
};

export function references(recipe: OpenRecipe, path: string, { position, context }: ReferenceParams): Location[] {
  return ask<NameUse[]>("references", recipe, path, position)
    .filter((use) => context.includeDeclaration || !use.is_definition)
    .map((use) => locationOf(recipe, use));
}

function refuse(reason: string): never {
  throw new ResponseError(LSPErrorCodes.RequestFailed, `Cannot rename: ${reason}.`);
}

function askRename(recipe: OpenRecipe, path: string, position: Position, name?: string): Rename | null {
  const answer = ask<Rename | RefusedRename | null>("rename", recipe, path, position, { name });
  return answer && "refusal" in answer ? refuse(answer.refusal) : answer;
}

export function prepareRename(recipe: OpenRecipe, path: string, position: Position): PrepareRenameResult | null {
  const answer = askRename(recipe, path, position);
  return answer && { range: recipe.view(path).rangeOf(answer.span), placeholder: answer.name };
}

export function rename(
  recipe: OpenRecipe,
  path: string,
  { position, newName }: RenameParams,
  client: ClientCapabilities,
  tell: (note: string) => void,
): WorkspaceEdit | null {
  const answer = askRename(recipe, path, position, newName);
  if (!answer) return null;
  const [move] = answer.moves;
  if (move && !canChangeFiles(client, "rename")) refuse(`${move.from} has to move, and this editor cannot move files`);
  if (answer.notes.length > 0) tell(`Renamed to "${newName}": ${answer.notes.join("; ")}.`);
  return workspaceEdit(recipe, answer, client);
}

function symbolsOf(recipe: OpenRecipe, isWanted: (use: NameUse) => boolean): SymbolInformation[] {
  return recipe
    .run<NameUse[]>("symbols")
    .filter(isWanted)
    .map((use) => ({ name: use.name, kind: KINDS[use.kind], location: locationOf(recipe, use) }));
}

export function documentSymbols(recipe: OpenRecipe, path: string): SymbolInformation[] {
  return symbolsOf(recipe, (use) => use.path === path);
}

/** The protocol asks for a loose match, which the editor then ranks: the query's characters, in order. */
export function workspaceSymbols(recipes: readonly OpenRecipe[], query: string): SymbolInformation[] {
  const letters = [...query.toLowerCase()];
  const matches = ({ name }: NameUse) =>
    [...name.toLowerCase()].reduce((found, letter) => found + Number(letter === letters[found]), 0) === letters.length;
  return recipes.flatMap((recipe) => attempt(() => symbolsOf(recipe, matches)) ?? []);
}
