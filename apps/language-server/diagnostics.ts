import {
  DiagnosticSeverity,
  type Diagnostic as LspDiagnostic,
  type PublishDiagnosticsParams,
} from "vscode-languageserver";
import type { Diagnostic, Report } from "../../bindings/shared/types.js";
import { describeError } from "../shared/errors.js";
import type { FileView } from "./file-view.js";
import type { OpenRecipe } from "./workspace.js";

const SOURCE = "recipe-check";

/** An editor can only show a fault in a file, so one about a folder or a missing file goes to the manifest. */
export function translate(recipe: OpenRecipe, found: Diagnostic): { view: FileView; diagnostic: LspDiagnostic } {
  const isMoved = !found.span && !recipe.hasFile(found.path);
  const view = recipe.view(isMoved ? recipe.manifest : found.path);
  const message = isMoved && found.path !== recipe.manifest ? `${found.path || "."}: ${found.message}` : found.message;
  const diagnostic: LspDiagnostic = {
    range: view.rangeOf(found.span),
    severity: found.severity === "error" ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning,
    code: found.code,
    source: SOURCE,
    message: found.help ? `${message}\nhelp: ${found.help}` : message,
    relatedInformation: found.related?.map(({ path, span, message }) => ({
      location: { uri: recipe.view(path).uri, range: recipe.view(path).rangeOf(span) },
      message,
    })),
  };
  return { view, diagnostic };
}

/** Checks recipes, and sends the editor whatever differs from what it was last sent. */
export class Publisher {
  readonly #send: (params: PublishDiagnosticsParams) => void;
  /** The last message about each file, as JSON. */
  #sent = new Map<string, string>();

  constructor(send: (params: PublishDiagnosticsParams) => void) {
    this.#send = send;
  }

  publish(recipes: readonly OpenRecipe[]): void {
    const files = new Map<string, PublishDiagnosticsParams>();
    const listOf = ({ uri, version }: FileView): LspDiagnostic[] => {
      const params = files.get(uri) ?? { uri, version: version ?? undefined, diagnostics: [] };
      files.set(uri, params);
      return params.diagnostics;
    };
    for (const recipe of recipes) check(recipe, listOf);

    for (const uri of this.#sent.keys()) if (!files.has(uri)) this.#send({ uri, diagnostics: [] });
    const sent = new Map<string, string>();
    for (const [uri, params] of files) {
      sent.set(uri, JSON.stringify(params));
      if (sent.get(uri) !== this.#sent.get(uri)) this.#send(params);
    }
    this.#sent = sent;
  }
}

function check(recipe: OpenRecipe, listOf: (view: FileView) => LspDiagnostic[]): void {
  try {
    for (const found of recipe.run<Report>("check").diagnostics) {
      const { view, diagnostic } = translate(recipe, found);
      listOf(view).push(diagnostic);
    }
    for (const path of recipe.openPaths) listOf(recipe.view(path));
  } catch (error) {
    // Silence would pass for "valid".
    const message = `the recipe could not be checked: ${describeError(error)}`;
    for (const view of recipe.openPaths.map((path) => recipe.view(path))) {
      listOf(view).push({ range: view.rangeOf(), severity: DiagnosticSeverity.Error, source: SOURCE, message });
    }
  }
}
