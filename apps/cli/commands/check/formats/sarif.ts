import { core } from "../../../../../bindings/node/core.js";
import type { Catalogue } from "../../../../../bindings/shared/catalogue.js";
import { NO_FILES } from "../../../../../bindings/shared/core.js";
import type { Edit, Fix, Place, Span } from "../../../../../bindings/shared/types.js";
import { visible } from "../../../../shared/text.js";
import { version } from "../../../../shared/version.js";
import type { Checked, Reporter } from "../../../formats/reporter.js";
import { displayPath, fromWorkspace, type Recipe } from "../../../recipes/recipe.js";
import { printNote } from "../../../terminal/notes.js";
import { stdout } from "../../../terminal/output.js";

const SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json";

/** GitHub refuses a run with more. */
const MAX_RESULTS = 25_000;

type Result = Record<string, unknown>;

/** One SARIF 2.1.0 run for all the recipes. It describes the rules that have a result. */
export class SarifReporter implements Reporter {
  readonly #ruleIndexes = new Map<string, number>();
  readonly #results: Result[] = [];
  readonly #counts = { error: 0, warning: 0 };
  readonly #failures: object[] = [];

  add(checked: Checked): void {
    const { report } = checked;
    const recipe = fromWorkspace(checked.recipe);
    for (const diagnostic of report.diagnostics) {
      const { severity, code, help, related, fix, choices } = diagnostic;
      if (++this.#counts[severity] > MAX_RESULTS) continue;
      const ruleIndex = this.#ruleIndexes.get(code) ?? this.#ruleIndexes.size;
      this.#ruleIndexes.set(code, ruleIndex);
      this.#results.push({
        ruleId: code,
        ruleIndex,
        level: severity,
        message: message(diagnostic.message, help && `help: ${help}`),
        locations: [sarifLocation(recipe, diagnostic)],
        relatedLocations: related?.map((other, index) => ({
          id: index + 1,
          ...sarifLocation(recipe, other),
          message: message(other.message),
        })),
        fixes: (fix ? [fix] : choices)?.map((each) => sarifFix(recipe, each)),
        properties: { edition: report.edition, profile: report.profile },
      });
    }
  }

  fail(_directory: string, reason: string): void {
    this.#failures.push({ level: "error", message: message(reason) });
  }

  finish(): void {
    const { error, warning } = this.#counts;
    const notifications = [...this.#failures];
    if (error + warning > MAX_RESULTS) {
      const text = `SARIF holds ${MAX_RESULTS} of ${error + warning} results, errors first, as GitHub takes no more; --format jsonl gives all`;
      notifications.push({ level: "warning", message: message(text) });
      printNote(text);
    }
    let roomForWarnings = MAX_RESULTS - error;
    const run = {
      tool: { driver: { name: "recipe-check", version: version(), rules: this.#rules() } },
      invocations: [{ executionSuccessful: this.#failures.length === 0, toolExecutionNotifications: notifications }],
      columnKind: "unicodeCodePoints",
      results: this.#results.filter(({ level }) => level === "error" || roomForWarnings-- > 0),
    };
    stdout.json({ $schema: SCHEMA, version: "2.1.0", runs: [run] }, 2);
  }

  #rules(): object[] {
    const { rules } = core().on(NO_FILES)<Catalogue>({ operation: "catalogue" });
    const byCode = new Map(rules.map((rule) => [rule.code, rule]));
    return [...this.#ruleIndexes.keys()].map((id) => {
      const rule = byCode.get(id);
      if (!rule) return { id };
      return {
        id,
        shortDescription: message(rule.summary),
        fullDescription: message(`${rule.summary} ${rule.basis}`),
        help: message(rule.summary, rule.basis, `"recipe-check explain ${id}" shows an example.`),
      };
    });
  }
}

/** In SARIF's text, braces mark a placeholder unless doubled, and `[text](target)` is a link. */
function message(...lines: (string | undefined)[]): { text: string } {
  const text = lines.flatMap((line) => (line ? visible(line) : [])).join("\n");
  return { text: (text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text).replace(/[{}]/g, "$&$&") };
}

function sarifLocation(recipe: Recipe, { path, span }: Place): object {
  // Code scanning refuses a result without a region, so a whole file is marked on its first line.
  return {
    physicalLocation: { artifactLocation: artifact(recipe, path), region: span ? region(span) : { startLine: 1 } },
  };
}

function sarifFix(recipe: Recipe, { title, safe, edits }: Fix): object {
  const paths = [...new Set(edits.map((edit) => edit.path))];
  const artifactChanges = paths.map((path) => ({
    artifactLocation: artifact(recipe, path),
    replacements: edits.filter((edit) => edit.path === path).map(replacement),
  }));
  return { description: message(title), artifactChanges, properties: { safe } };
}

function replacement({ span, text }: Edit): object {
  return { deletedRegion: region(span), insertedContent: { text } };
}

function artifact(recipe: Recipe, path: string): { uri: string } {
  return { uri: displayPath(recipe, path).split("/").map(encodeURIComponent).join("/") };
}

function region({ line, column, end_line, end_column }: Span): object {
  return { startLine: line, startColumn: column, endLine: end_line, endColumn: end_column };
}
