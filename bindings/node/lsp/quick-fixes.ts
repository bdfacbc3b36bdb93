import { isDeepStrictEqual } from "node:util";
import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Diagnostic,
  type Position,
} from "vscode-languageserver";
import type { Report } from "../../shared/types.js";
import { translate } from "./diagnostics.js";
import type { OpenRecipe } from "./workspace.js";
import { workspaceEdit } from "./workspace-edit.js";

/** The recipe is checked again, since the editor's diagnostics may be older than its text, or than the disk. */
export function quickFixes(recipe: OpenRecipe, params: CodeActionParams, client: ClientCapabilities): CodeAction[] {
  if (params.context.only?.some((kind) => kind === CodeActionKind.QuickFix || kind === "") === false) return [];
  const actions: CodeAction[] = [];
  const { diagnostics } = recipe.run<Report>("check");
  const offers = diagnostics.flatMap((found) =>
    (found.fix ? [found.fix] : (found.choices ?? [])).map((fix) => ({ found, fix })),
  );
  for (const { found, fix } of offers) {
    if (!fix.edits.every(({ path, span }) => recipe.view(path).canEdit(span))) continue;
    const { view, diagnostic } = translate(recipe, found);
    if (view.uri !== params.textDocument.uri || !isAskedAbout(diagnostic, params)) continue;
    actions.push({
      title: fix.title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnostic],
      isPreferred: fix.safe,
      edit: workspaceEdit(recipe, fix, client),
    });
  }
  return actions.sort((a, b) => Number(b.isPreferred) - Number(a.isPreferred));
}

/** Some editors send the caret as the range, with the diagnostics of its whole line. */
function isAskedAbout({ code, range }: Diagnostic, params: CodeActionParams): boolean {
  if (!isBefore(range.end, params.range.start) && !isBefore(params.range.end, range.start)) return true;
  return params.context.diagnostics.some((named) => named.code === code && isDeepStrictEqual(named.range, range));
}

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}
