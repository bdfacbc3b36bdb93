import { isUtf8 } from "node:buffer";
import { existsSync, realpathSync, statSync } from "node:fs";
import { dirname, join, posix, relative, sep } from "node:path";
import { core } from "../../../bindings/node/core.js";
import { RecipeDirectory } from "../../../bindings/node/directory.js";
import { pathWithin } from "../../../bindings/node/paths.js";
import type { Run } from "../../../bindings/shared/core.js";
import { UsageError } from "../../../bindings/shared/errors.js";
import type { Options, Snapshot } from "../../../bindings/shared/types.js";
import { runAskingGit } from "../../shared/git-ignored.js";
import { Locator } from "../../shared/locate.js";
import { optionsFor, readPolicy } from "../../shared/policy.js";
import { limitArguments } from "../terminal/arguments.js";
import type { Flags, Values } from "../terminal/command.js";
import { openInput, readAll } from "../terminal/input.js";
import { recover } from "./transaction.js";

/** How to judge a recipe. The core refuses a value that it does not know. */
export const CHECK_FLAGS = {
  profile: { type: "string", value: "NAME", help: "local (default), ci or publish" },
  edition: { type: "string", value: "NAME", help: "auto (default), 0.13, 0.27 or latest" },
  kind: {
    type: "string",
    value: "NAME",
    help: "recipe (default), pi-package (no agents), pi-project (.pi), template or farmslot",
  },
  "no-recipe-config": { type: "boolean", help: "ignore package.json#recipeCheck and recipe-check-ignore comments" },
  policy: { type: "string", value: "FILE", help: "check each recipe against this policy, in YAML or JSON" },
} as const satisfies Flags;

/** The flags that `chooseRecipe` reads. */
export const RECIPE_FLAGS = {
  ...CHECK_FLAGS,
  snapshot: { type: "string", value: "FILE", help: "read a JSON snapshot instead of a folder; - is standard input" },
} as const satisfies Flags;

export interface Recipe {
  /** The folder as given; absent for a snapshot. */
  directory?: string;
  /** The folder as paths are to show it, if not from the working directory. */
  shownAs?: string;
  /** Runs an operation, with the command line's options unless the call has its own. */
  run: Run;
  /** A file's text, as the last operation saw it. */
  text(path: string): string | undefined;
}

export type RecipeOnDisk = Recipe & { directory: string };

export function checkOptions(values: Values<typeof CHECK_FLAGS>): Options {
  const { profile, edition, kind } = values;
  const recipeConfig = values["no-recipe-config"] ? false : undefined;
  return { profile, edition, kind, recipeConfig, ...readPolicy(values.policy) } as Options;
}

/** The one recipe of `[PATH]` or `--snapshot FILE`. */
export function chooseRecipe(values: Values<typeof RECIPE_FLAGS>, positionals: readonly string[]): Recipe {
  const { snapshot } = values;
  limitArguments(positionals, 1);
  const options = checkOptions(values);
  if (snapshot === undefined) return openDirectory(folderOf(positionals[0], new Locator(options)), options);
  if (positionals.length > 0) throw new UsageError("give a folder or --snapshot, not both");
  return openSnapshot(readAll(openInput(snapshot)), options);
}

function folderOf(path: string | undefined, locator: Locator): string {
  if (path === undefined) return locator.here();
  const folder = statSync(path).isDirectory() ? path : locator.around(dirname(path));
  if (folder === undefined) throw new UsageError(`"${path}" is in no recipe`);
  return folder;
}

export function openDirectory(directory: string, options: Options): RecipeOnDisk {
  if (!statSync(directory).isDirectory()) throw new UsageError(`"${directory}" is not a folder`);
  recover(directory);
  const files = new RecipeDirectory(directory);
  return {
    directory,
    run: (call) =>
      runAskingGit(files.run, { ...call, options: optionsFor(call.options ?? options, directory) }, directory),
    text: (path) => files.text(path),
  };
}

export function openSnapshot(json: Buffer, options: Options): Recipe {
  if (!isUtf8(json)) throw new UsageError("the snapshot is not UTF-8");
  const run = core().on(json);
  let texts: Map<string, string | null | undefined> | undefined;
  return {
    run: (call) => run({ options, ...call }),
    text(path) {
      texts ??= new Map(parseSnapshot(json).files.map((file) => [reportedPath(file.path), file.content]));
      return texts.get(path) ?? undefined;
    },
  };
}

/** A snapshot's path as Reports spell it. A `..` stays, since the core reads no such entry. */
function reportedPath(written: string): string {
  return written
    .split(/[/\\]/)
    .filter((name) => name !== "" && name !== ".")
    .join("/");
}

function parseSnapshot(json: Buffer): Snapshot {
  return JSON.parse(new TextDecoder().decode(json));
}

/** A path of the recipe as seen from the working directory, with `/`. It is not yet safe for a terminal. */
export function displayPath({ directory, shownAs }: Pick<Recipe, "directory" | "shownAs">, path: string): string {
  if (shownAs !== undefined) return posix.join(shownAs, path);
  if (directory === undefined) return path || ".";
  return relative(".", join(directory, path)).replaceAll(sep, "/") || ".";
}

/** GitHub finds a file only by its path from the checkout, whichever folder the step runs in. */
export function fromWorkspace(recipe: Recipe): Recipe {
  const workspace = process.env.GITHUB_WORKSPACE;
  if (!workspace || !existsSync(workspace) || recipe.directory === undefined) return recipe;
  return { ...recipe, shownAs: pathWithin(realpathSync(workspace), realpathSync(recipe.directory)) };
}
