import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { NO_FILES, UsageError } from "../../../shared/core.js";
import type { Rewritten } from "../../../shared/types.js";
import { core } from "../../core.js";
import { limitArguments } from "../arguments.js";
import { defineCommand, EXIT } from "../command.js";
import { stdout } from "../output.js";
import { displayPath } from "../recipe.js";
import { visible } from "../text.js";

type Files = Rewritten["files"];

export const command = defineCommand({
  summary: "Start a small recipe, named after its folder",
  usage: "init [DIR]",
  details: "Nothing is written if one of the recipe's files is there already.",
  options: {},
  run(_values, positionals) {
    limitArguments(positionals, 1);
    const directory = positionals[0] ?? ".";
    const name = basename(resolve(directory));
    const files = core().on(NO_FILES)<Files>({ operation: "starter", input: { name } });
    for (const { path } of files) refuseObstacle(directory, path);
    writeAll(directory, files);
    for (const { path } of files) {
      stdout.line(`${stdout.colours.green("created")} ${visible(displayPath({ directory }, path))}`);
    }
    return EXIT.ok;
  },
});

/** A link in place of a folder counts too, as it may lead anywhere. */
function refuseObstacle(directory: string, path: string, isFolder = false): void {
  if (dirname(path) !== ".") refuseObstacle(directory, dirname(path), true);
  const found = lstatSync(join(directory, path), { throwIfNoEntry: false });
  if (found && !(isFolder && found.isDirectory())) {
    throw new UsageError(`"${displayPath({ directory }, path)}" is there already, so nothing was written`);
  }
}

function writeAll(directory: string, files: Files): void {
  const written: string[] = [];
  try {
    for (const { path, content } of files) {
      const target = join(directory, path);
      mkdirSync(dirname(target), { recursive: true });
      writeFileSync(target, content, { flag: "wx" });
      written.push(target);
    }
  } catch (error) {
    for (const target of written) rmSync(target);
    throw error;
  }
}
