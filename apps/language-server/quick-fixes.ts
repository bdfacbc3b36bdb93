import { isDeepStrictEqual } from "node:util";
import {
  type ClientCapabilities,
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  type Diagnostic,
  type Position,
} from "vscode-languageserver";
import type { Action, Actions } from "../../bindings/shared/editor.js";
import { translate } from "./diagnostics.js";
import type { OpenRecipe } from "./workspace.js";
import { canChangeFiles, workspaceEdit } from "./workspace-edit.js";

/** The recipe is checked again, since the editor's diagnostics may be older than its text, or than the disk. */
export function quickFixes(
  recipe: OpenRecipe,
  path: string,
  params: CodeActionParams,
  client: ClientCapabilities,
): CodeAction[] {
  if (params.context.only?.some((kind) => kind === CodeActionKind.QuickFix || kind === "") === false) return [];
  const actions: CodeAction[] = [];
  const { report, actions: others } = recipe.run<Actions>("actions", { path });
  const possible = others.filter(({ creates }) => !creates || canChangeFiles(client, "create"));
  const byDiagnostic = new Map<number, Action[]>();
  for (const action of possible)
    byDiagnostic.set(action.diagnostic, [...(byDiagnostic.get(action.diagnostic) ?? []), action]);
  const offers = report.diagnostics.flatMap((found, index) => {
    const extras = (byDiagnostic.get(index) ?? []).map((action) => ({ ...action, safe: false }));
    return [...(found.fix ? [found.fix] : (found.choices ?? [])), ...extras].map((fix) => ({ found, fix }));
  });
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
