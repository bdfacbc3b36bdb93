import {
  type ClientCapabilities,
  CreateFile,
  RenameFile,
  type ResourceOperationKind,
  type TextDocumentEdit,
  TextEdit,
  type WorkspaceEdit,
} from "vscode-languageserver";
import type { Rename } from "../../bindings/shared/editor.js";
import type { Edit } from "../../bindings/shared/types.js";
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
  const beforeMoves: TextDocumentEdit[] = [];
  const afterMoves: TextDocumentEdit[] = [];
  for (const [path, edits] of byPath) {
    // VS Code saves a refactoring's files by the paths that it names, so one in a moved folder is edited at its new path.
    // Unsaved text is edited where it is, since not every editor takes it along.
    const folder = recipe.isSaved(path) ? moves.find(({ from }) => path.startsWith(`${from}/`)) : undefined;
    if (folder) {
      const uri = uriOf(folder.to + path.slice(folder.from.length));
      afterMoves.push({ textDocument: { uri, version: null }, edits });
    } else beforeMoves.push({ textDocument: { uri: uriOf(path), version: recipe.view(path).version }, edits });
  }
  return {
    documentChanges: [
      ...(creates ? [CreateFile.create(uriOf(creates))] : []),
      ...beforeMoves,
      ...moves.map(({ from, to }) => RenameFile.create(recipe.uriOf(from), recipe.uriOf(to))),
      ...afterMoves,
    ],
  };
}
