// The checked recipes and actions of a binding.

import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import {
  type FarmslotFiles,
  type FarmslotGraph,
  type FarmslotSelection,
  loadFarmslot,
  RecipeResolutionError,
} from "recipe-check";
import { Refusal } from "./errors.js";
import type { Inputs } from "./inputs.js";
import { existing } from "./paths.js";
import type { Secrets } from "./secrets.js";
import type { ActionHandler, Declaration, FarmOptions, Origin, Provider, RecipeDocument, Values } from "./types.js";
import { digestOf, mapValues } from "./values.js";

export interface Library {
  name: string;
  path: string;
  origin: Origin;
}

/** All that a run has before it reads a recipe: the caller's options, joined with those of the project. */
export interface Binding {
  options: FarmOptions;
  env: NodeJS.ProcessEnv;
  projectRoot: string;
  /** Where packages and reports go, unless the caller says. */
  outputDir: string;
  identity: { project?: string; app?: string; domain?: string };
  adapter?: string;
  checks: { recipe: string; params?: Values }[];
  libraries: Library[];
  manifests: string[];
  handlers: ActionHandler[];
  provider?: Provider;
  inputs: Inputs;
  secrets: Secrets;
  close(): Promise<void>;
}

export interface Recipe extends Omit<FarmslotGraph, "document" | "library"> {
  document: RecipeDocument;
  library?: Library;
  digest: string;
  origin: Origin;
}

interface Manifest {
  actions: Record<string, Declaration>;
  observers?: { ref: string; default_for: string[] }[];
}

export interface Catalog {
  binding: Binding;
  libraries: Library[];
  recipeCounts: Record<string, number>;
  recipes: Recipe[];
  /** For each reference: the recipe that wins, then those of later libraries. */
  references: Map<string, Recipe[]>;
  declarations: Map<string, Declaration>;
  /** The actions of the caller's and the provider's manifests, which must all have a handler. */
  promised: string[];
  observers: NonNullable<Manifest["observers"]>;
  inputs: Inputs;
}

const REFUSALS: Record<string, string> = {
  "farmslot.call_cycle": "RECIPE_CALL_CYCLE",
  "farmslot.call_depth": "RECIPE_CALL_DEPTH_EXCEEDED",
  "farmslot.parameter_invalid": "RECIPE_PARAMS_INVALID",
  "farmslot.template_unknown": "RECIPE_PARAMS_INVALID",
};

export function load(selection: FarmslotSelection): FarmslotFiles {
  try {
    return loadFarmslot(selection);
  } catch (error) {
    if (!(error instanceof RecipeResolutionError)) throw error;
    const { report } = error;
    const first = report.diagnostics.find(({ severity }) => severity === "error");
    const message = `The files are invalid. ${first?.path}: ${first?.message}`;
    throw new Refusal(REFUSALS[first?.code ?? ""] ?? "RECIPE_INVALID", message, { report });
  }
}

/** What a caller names is a file if it looks like one, so that no stray file takes a reference's place. */
function isFile(name: string): boolean {
  return name.endsWith(".json") || (/[\\/]/.test(name) && existsSync(name) && statSync(name).isFile());
}

/** `names` are the references and files that will be asked for. A file's own library lies beside it. */
export function loadCatalog(binding: Binding, names: string[] = [], text?: string): Catalog {
  const { sourceTrust, sourceKind } = binding.options;
  const files = names.filter(isFile).map(existing);
  const given = binding.manifests.map(existing);
  const own: Origin = { kind: sourceKind ?? "recipe-file", trust: "trusted" };
  const beside = files.map((file) => join(dirname(file), "recipe-library"));
  const adjacent = beside
    .filter(existsSync)
    .map((path) => ({ name: "task-local", path: realpathSync(path), origin: own }));
  const libraries = [
    ...adjacent.filter(({ path }) => !binding.libraries.some((it) => it.path === path)),
    ...binding.libraries,
  ].map((library) => ({ ...library, origin: { ...library.origin, trust: sourceTrust ?? library.origin.trust } }));
  const loaded = load({ platform: binding.adapter, libraries, manifests: given, recipes: files, text });
  const references: Catalog["references"] = new Map();
  const recipes = loaded.graphs.map((graph): Recipe => {
    const library = libraries.find(({ name }) => name === graph.library);
    const digest = digestOf(graph.document);
    const source = library && !files.includes(graph.path) ? library.origin : own;
    const origin = { ...source, trust: sourceTrust ?? source.trust, digest };
    const recipe = { ...graph, document: graph.document as unknown as RecipeDocument, library, digest, origin };
    if (graph.ref && graph.applies) references.set(graph.ref, [...(references.get(graph.ref) ?? []), recipe]);
    return recipe;
  });
  const manifests = new Map(loaded.manifests.map(({ path, document }) => [path, document as unknown as Manifest]));
  const declared = mapValues(loaded.actions, (path, name) => manifests.get(path)?.actions[name] as Declaration);
  const applying = Object.entries(declared).filter(
    ([, { adapters }]) => adapters?.includes(binding.adapter ?? "") ?? true,
  );
  const trees = [...libraries.map(({ path }) => path), ...beside];
  return {
    binding,
    libraries,
    recipeCounts: loaded.recipeCounts,
    recipes,
    references,
    declarations: new Map(applying),
    promised: applying.map(([name]) => name).filter((name) => given.includes(loaded.actions[name] ?? "")),
    observers: [...manifests.values()].flatMap(({ observers = [] }) => observers),
    inputs: {
      ...binding.inputs,
      files: [...binding.inputs.files, ...loaded.files],
      trees: [...binding.inputs.trees, ...trees.map((path) => ({ path, kind: "recipes" as const }))],
    },
  };
}

/** By its file, its reference, or `library.reference`. */
export function findRecipe({ recipes, references }: Catalog, name: string): Recipe {
  const path = isFile(name) && existing(name);
  const dotted = name.replaceAll("/", ".");
  const found = path
    ? recipes.find((recipe) => recipe.path === path)
    : (references.get(dotted)?.[0] ??
      recipes.find(({ library, ref, applies }) => applies && `${library?.name}.${ref}` === dotted));
  if (!found) throw new Refusal("RECIPE_REFERENCE_NOT_FOUND", `No library has a recipe "${name}".`);
  return found;
}

export const winnersOf = ({ references }: Catalog): Recipe[] =>
  [...references.values()].flatMap((all) => all.slice(0, 1));

export function observersOf({ observers }: Catalog, action: string): string[] {
  return observers.filter(({ default_for }) => default_for.includes(action)).map(({ ref }) => ref);
}
