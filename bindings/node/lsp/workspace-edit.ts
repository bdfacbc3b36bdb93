import {
  type ClientCapabilities,
  CreateFile,
  RenameFile,
  type ResourceOperationKind,
  TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Rename } from "../../shared/editor.js";
import type { Edit } from "../../shared/types.js";
import type { OpenRecipe } from "./workspace.js";

interface Change {
  edits: readonly Edit[];
  moves?: Rename["moves"];
  /** A new file, which the edits fill. */
  creates?: string;
}

export function canChangeFiles({ workspace }: ClientCapabilities, operation: ResourceOperationKind): boolean {
  const { documentChanges, resourceOperations } = workspace?.workspaceEdit ?? {};
  return documentChanges === true && resourceOperations?.includes(operation) === true;
}

/** With versions, an editor refuses the edit if the text has changed since. */
export function workspaceEdit(recipe: OpenRecipe, change: Change, client: ClientCapabilities): WorkspaceEdit {
  const { edits, moves = [], creates } = change;
  const byPath = new Map<string, TextEdit[]>();
  for (const { path, span, text } of edits) {
    if (!byPath.has(path)) byPath.set(path, []);
    byPath.get(path)?.push(TextEdit.replace(recipe.view(path).rangeOf(span), text));
  }
  const uriOf = (path: string) => recipe.view(path).uri;
  if (!client.workspace?.workspaceEdit?.documentChanges)
    return { changes: Object.fromEntries([...byPath].map(([path, edits]) => [uriOf(path), edits])) };
  return {
    documentChanges: [
      ...(creates ? [CreateFile.create(uriOf(creates))] : []),
      ...[...byPath].map(([path, edits]) => ({
        textDocument: { uri: uriOf(path), version: recipe.view(path).version },
        edits,
      })),
      ...moves.map(({ from, to }) => RenameFile.create(recipe.uriOf(from), recipe.uriOf(to))),
    ],
  };
}
