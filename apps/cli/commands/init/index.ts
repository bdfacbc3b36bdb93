import { existsSync, lstatSync, mkdirSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { core } from "../../../../bindings/node/core.js";
import { NO_FILES } from "../../../../bindings/shared/core.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Report } from "../../../../bindings/shared/types.js";
import { Locator } from "../../../shared/locate.js";
import { visible } from "../../../shared/text.js";
import { printReport } from "../../formats/pretty.js";
import type { Write } from "../../recipes/journal.js";
import { displayPath, openDirectory } from "../../recipes/recipe.js";
import { recover } from "../../recipes/transaction.js";
import { writeInto } from "../../recipes/write.js";
import { limitArguments } from "../../terminal/arguments.js";
import { defineCommand, EXIT } from "../../terminal/command.js";
import { stdout } from "../../terminal/output.js";
import { foldersAbove, renderFolder } from "./template.js";

interface StarterFile {
  path: string;
  content: string;
  /** What to do by hand if the file is there already. */
  instead?: string;
  /** The user's own file of this name stays, and should have this. */
  needs?: string;
}

export const command = defineCommand({
  summary: "Start a small recipe, named after its folder, or one from a template",
  usage: "init [DIR] [options]",
  details: "Nothing is written if one of the recipe's files is there already.",
  options: {
    template: { type: "string", value: "FOLDER", help: "render this template, and ask for the values that it needs" },
    set: { type: "string", multiple: true, value: "NAME=VALUE", help: "give a variable of the template its value" },
  },
  async run({ template, set }, positionals) {
    limitArguments(positionals, 1);
    const directory = positionals[0] ?? ".";
    recover(directory);
    if (template !== undefined) {
      await create(directory, await renderFolder(template, set ?? []));
      if (!isValid(directory)) return EXIT.invalid;
    } else if (set) throw new UsageError("--set needs --template");
    else await startSmall(directory);
    printNextSteps(directory);
    if (template === undefined) printStarterSteps();
    return EXIT.ok;
  },
});

async function startSmall(directory: string): Promise<void> {
  // Without its accents, since a package's name is ASCII.
  const name = basename(resolve(directory)).normalize("NFKD").replace(/\p{M}/gu, "");
  const all = core().on(NO_FILES)<StarterFile[]>({ operation: "starter", input: { name } });
  const kept = all.filter(({ path, needs }) => needs && obstacleTo(directory, path));
  const clash = all.find(({ path, needs }) => !needs && obstacleTo(directory, path));
  if (clash) throw refusal(directory, clash);
  const changes = all
    .filter((file) => !kept.includes(file))
    .map(({ path, content }) => ({ path, original: null, content }));
  await create(directory, { changes, folders: [...new Set(changes.flatMap(({ path }) => foldersAbove(path)))] });
  for (const { path, needs } of kept)
    stdout.line(`kept    ${visible(displayPath({ directory }, path))}; check that it has ${needs}`);
}

async function create(directory: string, { changes, folders }: Write): Promise<void> {
  const clash =
    changes.find(({ path }) => obstacleTo(directory, path))?.path ??
    folders.find((path) => obstacleTo(directory, path, true));
  if (clash !== undefined) throw refusal(directory, { path: clash });
  mkdirSync(directory, { recursive: true });
  await writeInto(directory, { changes, folders: folders.filter((folder) => !existsSync(join(directory, folder))) });
  for (const { path } of changes)
    stdout.line(`${stdout.colours.green("created")} ${visible(displayPath({ directory }, path))}`);
}

/** A link in place of a folder counts too, as it may lead anywhere. */
function obstacleTo(directory: string, path: string, isFolder = false): string | undefined {
  const above = dirname(path) === "." ? undefined : obstacleTo(directory, dirname(path), true);
  if (above !== undefined) return above;
  const found = lstatSync(join(directory, path), { throwIfNoEntry: false });
  return found && !(isFolder && found.isDirectory()) ? path : undefined;
}

function refusal(directory: string, { path, instead }: Omit<StarterFile, "content">): UsageError {
  const obstacle = displayPath({ directory }, obstacleTo(directory, path) ?? path);
  const advice = instead && !new Locator({}).isRecipe(directory) ? `; to make a recipe of it, ${instead}` : "";
  return new UsageError(`"${obstacle}" is there already, so nothing was written${advice}`);
}

function printNextSteps(directory: string): void {
  const place = resolve(directory) === resolve(".") ? "" : `, in ${visible(directory)}`;
  stdout.line(`\nNext${place}: edit the agents, then`);
  stdout.line("  recipe-check                       checks the recipe, and runs none of its code");
  stdout.line("  recipe-check doctor                tells whether this machine can run it");
  stdout.line('  recipe-check run --prompt "Hello"  runs it');
}

function printStarterSteps(): void {
  // The package is on no registry, so npm is given this copy's folder, which it links.
  const own = visible(resolve(fileURLToPath(new URL("..", import.meta.url))));
  stdout.line("  recipe-check eval                  runs and grades its two sample cases");
  stdout.line("  npm test                           tests it with no model, once this folder has the library:");
  stdout.line(`    npm install --no-save --no-package-lock --ignore-scripts "${own}"`);
}

/** Prints the Report if the recipe is invalid. Even a valid template can make one, from the values that it is given. */
function isValid(directory: string): boolean {
  const recipe = openDirectory(directory, {});
  const report = recipe.run<Report>({ operation: "check" });
  if (!report.valid) printReport(recipe, report, { output: stdout });
  return report.valid;
}
