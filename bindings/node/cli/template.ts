// Makes a recipe from a template on disk.

import { chmodSync, existsSync, mkdirSync, readFileSync, rmdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { type Run, UsageError } from "../../shared/core.js";
import type { Rendered, TemplateVariable } from "../../shared/templates.js";
import { stderr } from "./output.js";
import { openDirectory } from "./recipe.js";
import { visible } from "./text.js";

/** The fault may be the template's own, which no answer mends. */
const MAX_TRIES = 3;

type Answer = Rendered | { missing: TemplateVariable };

/** `settings` are `NAME=VALUE`. What they leave open is asked for, if someone is there to answer. */
export async function renderFolder(folder: string, settings: readonly string[]): Promise<Rendered> {
  const { run } = openDirectory(folder, {});
  const supplied = new Map(settings.map(splitSetting));
  let answer = attempt(run, supplied);
  while ("missing" in answer) {
    const { name } = answer.missing;
    if (!process.stdin.isTTY) throw new UsageError(`the template needs a value for "${name}"; add --set ${name}=VALUE`);
    answer = await ask(answer.missing, (value) => attempt(run, supplied.set(name, value)));
  }
  return answer;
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

/** Makes only what is not there, and on a failure takes it away again. Files keep their modes. */
export function writeRendered(template: string, directory: string, { files, directories }: Rendered): void {
  const undo: (() => void)[] = [];
  mkdirSync(directory, { recursive: true });
  try {
    for (const folder of directories.map((path) => join(directory, path)).filter((path) => !existsSync(path))) {
      mkdirSync(folder);
      undo.unshift(() => rmdirSync(folder));
    }
    for (const { path, from, content } of files) {
      const [source, target] = [join(template, from), join(directory, path)];
      writeFileSync(target, "", { flag: "wx", mode: 0o600 });
      undo.unshift(() => rmSync(target));
      writeFileSync(target, content ?? readFileSync(source));
      chmodSync(target, statSync(source).mode & 0o777);
    }
  } catch (error) {
    for (const step of undo) step();
    throw error;
  }
}
