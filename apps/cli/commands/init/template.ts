// Makes a recipe from a template on disk.

import { readFileSync, statSync } from "node:fs";
import { join, posix } from "node:path";
import { createInterface } from "node:readline/promises";
import type { Run } from "../../../../bindings/shared/core.js";
import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Made, Rendered, TemplateVariable } from "../../../../bindings/shared/templates.js";
import { git } from "../../../shared/git.js";
import { visible } from "../../../shared/text.js";
import type { Change, Write } from "../../recipes/journal.js";
import { openDirectory } from "../../recipes/recipe.js";
import { stderr } from "../../terminal/output.js";

/** The fault may be the template's own, which no answer fixes. */
const MAX_TRIES = 3;

type Answer = Rendered | { missing: TemplateVariable };

/** `settings` are `NAME=VALUE`. What they leave open is asked for, if someone is there to answer. */
export async function renderFolder(folder: string, settings: readonly string[]): Promise<Write> {
  const { run } = openDirectory(folder, {});
  const supplied = new Map(settings.map(splitSetting));
  let answer = attempt(run, supplied);
  while ("missing" in answer) {
    const { name } = answer.missing;
    if (!process.stdin.isTTY) throw new UsageError(`the template needs a value for "${name}"; add --set ${name}=VALUE`);
    answer = await ask(answer.missing, (value) => attempt(run, supplied.set(name, value)));
  }
  const ignored = ignoredByGit(folder);
  const isPrivate = ({ from, content }: Made): boolean =>
    (content === undefined && ignored.has(from)) || foldersAbove(from).some((path) => ignored.has(`${path}/`));
  for (const path of [...answer.ignored, ...answer.files.filter(isPrivate).map(({ from }) => from)])
    stderr.line(`skipped ${visible(join(folder, path))}, which git ignores`);
  const files = answer.files.filter((file) => !isPrivate(file));
  const changes = files.map(({ path, from, content }): Change => {
    const source = join(folder, from);
    const made = { path, original: null, mode: statSync(source).mode & 0o777 };
    if (content !== undefined) return { ...made, content };
    return { ...made, content: readFileSync(source, "base64"), encoding: "base64" };
  });
  // A folder that held only ignored files is left out with them.
  const foldersOf = (made: Made[]): Set<string> => new Set(made.flatMap(({ path }) => foldersAbove(path)));
  const [before, after] = [foldersOf(answer.files), foldersOf(files)];
  return { changes, folders: answer.directories.filter((path) => after.has(path) || !before.has(path)) };
}

/** The outermost first. */
export function foldersAbove(path: string): string[] {
  const above = posix.dirname(path);
  return above === "." ? [] : [...foldersAbove(above), above];
}

/**
 * The core sees only the template's own ignore files, and git also the repository's and the user's. Folders end in a
 * slash. Nothing is listed outside a repository, or for a template that is ignored as a whole, as in node_modules.
 */
function ignoredByGit(folder: string): Set<string> {
  const { stdout } = git(folder, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  return new Set(stdout?.toString().split("\0"));
}

function splitSetting(setting: string): [string, string] {
  const at = setting.indexOf("=");
  if (at < 0) throw new UsageError(`--set takes NAME=VALUE, not "${setting}"`);
  return [setting.slice(0, at), setting.slice(at + 1)];
}

function attempt(run: Run, supplied: Map<string, string>): Answer {
  return run({ operation: "template-render", input: { supplied: Object.fromEntries(supplied), asks: true } });
}

async function ask(
  { name, prompt, kind, choices }: TemplateVariable,
  tryValue: (value: string) => Answer,
): Promise<Answer> {
  const hint = { string: "", boolean: " (yes, no)", integer: " (a number)", choice: ` (${choices.join(", ")})` }[kind];
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  try {
    for (let tries = 1; ; tries++) {
      const value = await terminal.question(visible(`${prompt ?? name}${hint}: `));
      try {
        return tryValue(value);
      } catch (error) {
        if (!(error instanceof UsageError) || tries === MAX_TRIES) throw error;
        stderr.line(visible(error.message));
      }
    }
  } finally {
    terminal.close();
  }
}
