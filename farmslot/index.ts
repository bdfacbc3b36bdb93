// Runs farmslot's graphs. This is `recipe-check/farmslot`.

import { type Catalog, findRecipe, loadCatalog, type Recipe, winnersOf } from "./catalog.js";
import { Engine } from "./engine.js";
import { Refusal } from "./errors.js";
import { openPackage, sourceOf, writePackage } from "./package.js";
import { blockedIn, capabilitiesOf, enforceTrust, isControl, isHandled, prepare } from "./plan.js";
import { withBinding } from "./project.js";
import { Secrets } from "./secrets.js";
import type { Declaration, FarmOptions, Plan, RecipeDocument, RunOptions, RunResult, Values } from "./types.js";
import { mapValues } from "./values.js";

export type { Capability, ConformanceCheck, ConformanceOptions, ConformanceReport } from "./conformance.js";
export { checkConformance } from "./conformance.js";
export { Refusal } from "./errors.js";
export { parseLibrary } from "./project.js";
export type * from "./types.js";
export { type Verification, verifyEvidence } from "./verify.js";
export { Secrets };

async function execute(catalog: Catalog, root: Recipe, options: RunOptions): Promise<RunResult> {
  const prepared = prepare(catalog, root, options.params);
  enforceTrust(prepared.plan, options.approvePlan);
  const artifactsDir = openPackage(catalog.binding);
  const startedAt = new Date();
  return writePackage(prepared, await new Engine(prepared, artifactsDir, options).run(), startedAt);
}

/** Runs a recipe, by its reference or its file. Throws a `Refusal` if it may not start. */
export function runGraph(recipe: string, options: RunOptions = {}): Promise<RunResult> {
  return withBinding(options, "run", (binding) => {
    const catalog = loadCatalog(binding, [recipe]);
    return execute(catalog, findRecipe(catalog, recipe), options);
  });
}

/** What a run would do, and the ids of the nodes that need the plan's digest approved. */
export function planGraph(recipe: string, options: RunOptions = {}): Promise<{ plan: Plan; blocked: string[] }> {
  return withBinding(options, "run", (binding) => {
    const catalog = loadCatalog(binding, [recipe]);
    const { plan } = prepare(catalog, findRecipe(catalog, recipe), options.params);
    return { plan, blocked: blockedIn(plan).map(({ nodeId }) => nodeId) };
  });
}

/** A graph of one action. A secret is passed to it as a parameter, since a package holds the graph. */
function graphAround(action: string, { result_cases }: Declaration, given: Values): [text: string, params: Values] {
  const params: Values = {};
  const values = mapValues(given, (value, name) => {
    const paths: string[] = [];
    new Secrets().learn({ [name]: value }, paths);
    if (paths.length === 0) return value;
    params[name] = value;
    return `{{params.${name}}}`;
  });
  const cases = result_cases ?? (action === "switch" ? ["match"] : undefined);
  const edges = cases
    ? { cases: Object.fromEntries(cases.map((name) => [name, "done"])), default: "done" }
    : { next: "done" };
  const nodes = {
    action: { intent: `Try ${action} by itself`, ...values, action, ...edges },
    done: { action: "end", status: "pass" },
  };
  const anything = { type: ["string", "number", "boolean", "object"] };
  const properties = mapValues(params, (value) =>
    Array.isArray(value) ? { type: "array", items: anything } : anything,
  );
  const paramsSchema = { type: "object", additionalProperties: false, properties, required: Object.keys(params) };
  const $schema = "https://farmslot.io/schemas/recipe-v1.schema.json";
  return [JSON.stringify({ $schema, paramsSchema, workflow: { entry: "action", nodes } }, null, 2), params];
}

/** Runs one action, with `params` as its parameters, and leaves a package as a graph does. */
export function callAction(action: string, options: RunOptions = {}): Promise<RunResult> {
  return withBinding(options, "call", (binding) => {
    const declaration = isControl(action) ? undefined : loadCatalog(binding).declarations.get(action);
    if (!declaration)
      throw new Refusal("RECIPE_ACTION_UNAVAILABLE", `No manifest declares an action "${action}" to call.`);
    const [text, params] = graphAround(action, declaration, options.params ?? {});
    const catalog = loadCatalog(binding, [], text);
    return execute(catalog, catalog.recipes.at(-1) as Recipe, { ...options, params });
  });
}

export type ListedAction = Declaration & { name: string; capabilities: string[]; handled: boolean };

export function listActions(options: FarmOptions = {}): Promise<ListedAction[]> {
  return withBinding(options, "actions", (binding) => {
    const catalog = loadCatalog(binding);
    return [...catalog.declarations].map(([name, declaration]) => {
      return { name, ...declaration, capabilities: capabilitiesOf(catalog, name), handled: isHandled(catalog, name) };
    });
  });
}

export type ListedRecipe = Omit<RecipeDocument, "workflow"> & { path: string; ref?: string; source?: string };

/** The recipe that wins each reference, or only the one that is named. */
export function listRecipes(options: FarmOptions & { recipe?: string } = {}): Promise<ListedRecipe[]> {
  const { recipe } = options;
  return withBinding(options, "run", (binding) => {
    const catalog = loadCatalog(binding, recipe ? [recipe] : []);
    const recipes = recipe ? [findRecipe(catalog, recipe)] : winnersOf(catalog);
    return recipes.map((each) => {
      const { title, description, paramsSchema } = each.document;
      return { ...sourceOf(each), path: each.path, title, description, paramsSchema };
    });
  });
}
