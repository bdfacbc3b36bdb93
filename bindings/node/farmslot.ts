// The checked files of farmslot, in the form that an engine runs.

import { realpathSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { NO_FILES } from "../shared/core.js";
import { RecipeResolutionError } from "../shared/errors.js";
import type { JsonObject } from "../shared/resolution-types.js";
import type { Report } from "../shared/types.js";
import { core } from "./core.js";
import { RecipeDirectory } from "./directory.js";
import { pathWithin } from "./paths.js";

/** The files of one run. They may lie anywhere. */
export interface FarmslotSelection {
  /** The folder of a project.json, to load only that. */
  project?: string;
  /** Recipes and manifests of other platforms are left out. */
  platform?: string;
  /** The first wins. */
  libraries?: { name: string; path: string }[];
  /** They come before the libraries' own. */
  manifests?: string[];
  recipes?: string[];
  /** The text of one more recipe, which is the last of the graphs. */
  text?: string;
}

/** `{{params.a.b}}` or `{{outputs.node.a}}`. */
export interface FarmslotTemplateValue {
  from: "params" | "outputs";
  keys: string[];
  /** In a command: the quotes that it stands in, or `numeric` where the shell cannot take a variable as text. */
  quoting?: "bare" | "single" | "double" | "numeric";
}

export interface FarmslotStep {
  /** For a call that resolves, the index of its graph. */
  callee?: number;
  /** Each string with a template, by the keys that lead to it from the node. */
  templates: { at: string[]; parts: (string | FarmslotTemplateValue)[] }[];
}

export interface FarmslotGraph {
  path: string;
  library?: string;
  ref?: string;
  platform?: string;
  /** In a library: no variant of the same library takes its place. */
  applies?: boolean;
  document: JsonObject;
  steps: Record<string, FarmslotStep>;
}

/** Its paths are real and absolute. */
export interface FarmslotFiles {
  report: Report;
  /** All that were read. */
  files: string[];
  project?: JsonObject;
  manifests: { path: string; document: JsonObject }[];
  /** For each action, the path of the manifest whose declaration counts. */
  actions: Record<string, string>;
  /** By library, for all platforms. */
  recipeCounts: Record<string, number>;
  graphs: FarmslotGraph[];
}

export interface FarmslotVerdict {
  /** Where the values do not fit their schema. */
  misfits: string[];
  /** What a core action refuses. */
  faults: string[];
  /** The keys of each JSON path in the node. */
  paths: Record<string, string[]>;
}

const GIVEN_TEXT = "(given).recipe.json";

function commonFolder([first = process.cwd(), ...others]: string[]): string {
  let root = first;
  for (const folder of others)
    while (pathWithin(root, folder) === undefined && root !== dirname(root)) root = dirname(root);
  return root;
}

/** Checks the files, and reads no others. Throws a `RecipeResolutionError` rather than answer for invalid ones. */
export function loadFarmslot(selection: FarmslotSelection): FarmslotFiles {
  const real = (paths: string[] = []): string[] => paths.map((path) => realpathSync(path));
  const { project, platform, libraries = [], text } = selection;
  const folders = real(project === undefined ? libraries.map(({ path }) => path) : [project]);
  const [manifests, recipes] = [real(selection.manifests), real(selection.recipes)];
  const root = commonFolder([...folders, ...[...manifests, ...recipes].map(dirname)]);
  const inside = (path = root): string => relative(root, path).replaceAll(sep, "/");
  const overlay = new Map(text === undefined ? [] : [[GIVEN_TEXT, text]]);
  const input = {
    project,
    platform,
    libraries: libraries.map(({ name }, index) => ({ name, path: inside(folders[index]) })),
    manifests: manifests.map(inside),
    recipes: [...recipes.map(inside), ...overlay.keys()],
  };
  const { report, result } = new RecipeDirectory(root, overlay).run<{ report: Report; result?: FarmslotFiles }>({
    operation: "farmslot-load",
    input,
    options: { kind: "farmslot" },
  });
  if (!result) throw new RecipeResolutionError("the files are invalid", report);
  for (const file of [...result.manifests, ...result.graphs]) file.path = join(root, file.path);
  const actions = Object.fromEntries(Object.entries(result.actions).map(([name, path]) => [name, join(root, path)]));
  const files = result.files.filter((path) => !overlay.has(path)).map((path) => join(root, path));
  return { ...result, report, actions, files };
}

/** Judges a recipe's parameters, or a node whose templates are replaced. `matches` can put a limit on a regex. */
export function judgeFarmslotValues(
  input: { params: object; schema?: object } | { node: object; declaration?: object; platform?: string },
  matches = (text: string, pattern: string): boolean => new RegExp(pattern).test(text),
): FarmslotVerdict {
  type Answer = FarmslotVerdict & { patterns: [name: string, value: string, pattern: string][] };
  const { patterns, ...verdict } = core().on(NO_FILES)<Answer>({ operation: "farmslot-values", input });
  // The core matches no regex.
  for (const [name, value, pattern] of patterns)
    if (!matches(value, pattern)) verdict.misfits.push(`"${name}" must match ${pattern}`);
  return verdict;
}
