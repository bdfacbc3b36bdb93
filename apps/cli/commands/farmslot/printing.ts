import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { RecipeDirectory } from "../../../../bindings/node/directory.js";
import type {
  ConformanceReport,
  ListedAction,
  ListedRecipe,
  Plan,
  Refusal,
  RunResult,
  Schema,
  TraceEntry,
} from "../../../../farmslot/index.js";
import { counted, table, visible, visibleAtStart } from "../../../shared/text.js";
import { printReport } from "../../formats/pretty.js";
import { stderr, stdout } from "../../terminal/output.js";

const MAX_ERROR_LINES = 8;
const MAX_ERROR_WIDTH = 400;

function printRows(rows: [string, string][]): void {
  if (rows.length > 0) stdout.line(table(rows.map(([name, text]) => [visibleAtStart(name), visible(text)])));
}

function painted(status: string): string {
  const { green, error } = stdout.colours;
  return (status === "pass" ? green : error)(status);
}

export function printEntry({ ok, nodeId, intent, status, error = "" }: TraceEntry): void {
  stdout.line(`${painted(ok ? "pass" : "fail")}  ${visible(`${nodeId}: ${intent ?? `ends with ${status}`}`)}`);
  for (const line of error.split("\n", MAX_ERROR_LINES).filter(Boolean))
    stdout.line(`    | ${visible(line.slice(0, MAX_ERROR_WIDTH))}`);
}

export function printResult({ status, trace, error, artifactsDir }: RunResult): void {
  const outcome = `${counted(trace.length, "node")} ran; the evidence is in ${relative(".", artifactsDir)}`;
  stdout.line(`\n${painted(status)}: ${visible(error ? `${error.replace(/\.?$/, ".")} ${outcome}` : outcome)}`);
}

export function printPlan({ plan, blocked }: { plan: Plan; blocked: string[] }): void {
  const ids = new Set(blocked);
  const rows = plan.nodes.map(({ nodeId, action, capabilities }): [string, string] => {
    const needs = capabilities.length > 0 ? ` (${capabilities.join(", ")})` : "";
    return [nodeId, `${action}${needs}${ids.has(nodeId) ? ", not trusted" : ""}`];
  });
  printRows(rows);
  stdout.line(`\n${ids.size > 0 ? "To run it, add --approve-plan" : "Its digest is"} ${plan.digest}`);
}

function printParameters({ properties = {}, required = [] }: Schema = {}): void {
  const rows = Object.entries(properties).map(([name, schema]): [string, string] => {
    const fallback = "default" in schema ? `default ${JSON.stringify(schema.default)}` : undefined;
    const need = fallback ?? (required.includes(name) ? "required" : "optional");
    return [name, `${[schema.type].flat().join(" or ")}, ${need}. ${schema.description ?? ""}`.trim()];
  });
  stdout.line(rows.length > 0 ? "\nParameters:" : "\nIt has no parameters.");
  printRows(rows);
}

export function printRecipes(recipes: ListedRecipe[], isOne: boolean): void {
  if (recipes.length === 0) stdout.line("There is no recipe; name a library with --library NAME=PATH.");
  printRows(
    recipes.map(({ ref, path, title, description }) => [
      ref ?? relative(".", path),
      (isOne && description) || title || "",
    ]),
  );
  if (isOne) printParameters(recipes[0]?.paramsSchema);
}

export function printActions(actions: ListedAction[], isOne: boolean): void {
  if (actions.length === 0) stdout.line("No action is declared; name a manifest with --action-manifest FILE.");
  printRows(
    actions.map(({ name, description, handled }) => [name, handled ? description : `${description} (no handler)`]),
  );
  if (isOne) printParameters(actions[0]?.schema);
}

export function printConformance({ report, path }: { report: ConformanceReport; path: string }): void {
  for (const { id, status, message } of report.checks)
    stdout.line(`${painted(status)}  ${visible(`${id}: ${message}`)}`);
  stdout.line("\nCapabilities:");
  printRows(report.capabilities.map(({ name, status }) => [name, status]));
  stdout.line(`\n${painted(report.status)}: the report is ${visible(relative(".", path))}`);
}

function adviceFor({ code, details: { recipeDigest, module } }: Refusal): string | undefined {
  if (recipeDigest) return `Read the recipes and the --plan. To let it run, add --approve-plan ${recipeDigest}`;
  const advice: Record<string, string> = {
    RECIPE_TRUST_REQUIRED: "If you trust every recipe of this run, add --source-trust trusted.",
    PROVIDER_UNAUTHORIZED: `It would run with your rights. If you trust it, add --authorize-provider ${module}`,
    LIBRARY_UNAUTHORIZED: "Name it yourself with --library NAME=PATH, or register the project.",
    RECIPE_REFERENCE_NOT_FOUND: "--list shows the recipes, and --library NAME=PATH adds a library.",
    RECIPE_ACTION_UNAVAILABLE: "--action-manifest FILE declares actions, and a project's provider has the handlers.",
    ARTIFACT_DESTINATION_NOT_EMPTY: "Give --artifacts-dir a new folder, or leave it out.",
  };
  return advice[code];
}

export function printRefusal(refusal: Refusal): void {
  const { report } = refusal.details;
  if (report) {
    const directory = relative(".", report.recipe_dir) || ".";
    const text = (path: string): string | undefined => textAt(directory, path);
    printReport({ directory, run: new RecipeDirectory(directory).run, text }, report, { output: stderr });
  }
  const message = report ? "nothing ran" : refusal.message;
  stderr.line(`${stderr.colours.error("refused:")} ${visible(`${message} [${refusal.code}]`)}`);
  const advice = adviceFor(refusal);
  if (advice) stderr.line(visible(advice));
}

/** The graph that `call` makes is in no file. */
function textAt(directory: string, path: string): string | undefined {
  try {
    return readFileSync(join(directory, path), "utf8");
  } catch {
    return undefined;
  }
}
