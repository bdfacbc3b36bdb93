// Puts the same questions to each surface. An answer is the serialized result, or the refusal.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as recipeCheck from "recipe-check";
import type { Options, Snapshot } from "../../bindings/shared/types.js";
import { ROOT } from "../../scripts/build/compile.js";
import { launchBrowser } from "../../scripts/setup/browser.js";
import { CLI } from "../../scripts/setup/cli.js";
import { ensurePython } from "../../scripts/setup/python.js";
import { serveFolder } from "../../scripts/setup/static-server.js";

export interface Question {
  /** A function of the JavaScript API. */
  call: "checkRecipeFiles" | "fixRecipeFiles" | "resolveRecipeFiles" | "inspectRecipeFiles" | "diffRecipeFiles";
  /** For a diff, the old version. */
  before?: Snapshot | null;
  snapshot: Snapshot;
  options: Options & { agentName?: string; unsafe?: boolean };
}

export type Surface = (questions: Question[]) => string[] | Promise<string[]>;

export const PYTHON_RUNNER = join(ROOT, "conformance-tests/surfaces/answer.py");

/** Runs in a page too, so it uses nothing but its argument. */
function answerAll([api, json]: readonly [Pick<typeof recipeCheck, Question["call"]>, string]): string[] {
  return (JSON.parse(json) as Question[]).map(({ call, before = null, snapshot, options }) => {
    try {
      if (call === "diffRecipeFiles") return JSON.stringify(api[call](before, snapshot, options));
      return JSON.stringify(api[call](snapshot, options));
    } catch (error) {
      const { name, message, report } = error as recipeCheck.RecipeResolutionError;
      if (name !== "UsageError" && name !== "RecipeResolutionError") throw error;
      return JSON.stringify({ refused: message, report });
    }
  });
}

export function askNode(questions: Question[]): string[] {
  return answerAll([recipeCheck, JSON.stringify(questions)]);
}

export async function askBrowser(questions: Question[]): Promise<string[]> {
  const server = await serveFolder(join(ROOT, "dist"), { pages: { "/index.html": "<!doctype html>" } });
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    const checker = await page.evaluateHandle('import("/browser.js").then(({ createChecker }) => createChecker())');
    // As JSON, in which a lone surrogate survives the journey.
    return await page.evaluate(answerAll, [checker, JSON.stringify(questions)] as never);
  } finally {
    await browser.close();
    await server.close();
  }
}

export function askPython(questions: Question[]): string[] {
  return exchange(ensurePython(), [PYTHON_RUNNER], questions);
}

/** For checks only: the shipped component's public export, on plain wasmtime. */
export function askComponent(questions: Question[]): string[] {
  const host = join(ROOT, "conformance-tests/surfaces/plain_host.py");
  return exchange(ensurePython(), [host, join(ROOT, "dist/recipe-check.wasm")], questions);
}

/** For checks only. One process serves all questions that have the same options. */
export function askCli(questions: Question[]): string[] {
  const flags = questions.map(({ options }) => flagsOf(options).join("\n"));
  const replies = new Map<string, string[]>();
  for (const shared of new Set(flags)) {
    const snapshots = questions.filter((_, index) => flags[index] === shared).map(({ snapshot }) => snapshot);
    const args = [CLI, "--snapshot=-", "--format=jsonl", ...shared.split("\n").filter(Boolean)];
    replies.set(shared, exchange(process.execPath, args, snapshots).reverse());
  }
  return flags.map((shared) => withoutTerminalEscapes(replies.get(shared)?.pop() ?? ""));
}

/** A file that holds a policy. It is named by its text, so equal policies give equal flags. */
function policyFile(policy: NonNullable<Options["policy"]>): string {
  const text = typeof policy === "string" ? policy : JSON.stringify(policy);
  const folder = join(ROOT, "build/policies");
  const file = join(folder, `${createHash("sha256").update(text).digest("hex")}.yaml`);
  mkdirSync(folder, { recursive: true });
  if (!existsSync(file)) writeFileSync(file, text);
  return file;
}

export function flagsOf({ profile, edition, kind, recipeConfig, policy }: Options): string[] {
  const valued = Object.entries({ profile, edition, kind, policy: policy && policyFile(policy) }).flatMap(
    ([name, value]) => (value === undefined ? [] : [`--${name}=${value}`]),
  );
  return recipeConfig === false ? [...valued, "--no-recipe-config"] : valued;
}

/** The command line also escapes what JSON allows and a terminal would act on, such as marks that reorder text. */
export function withoutTerminalEscapes(json: string): string {
  return json.replace(/\\\\|\\u(007f|00[89].|061c|20[026].)/g, (written, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : written,
  );
}

/** Gives a program a line of JSON for each value, and takes a line back for each. */
export function exchange(program: string, args: string[], values: unknown[]): string[] {
  const input = values.map((value) => `${JSON.stringify(value)}\n`).join("");
  const { stdout, stderr, error } = spawnSync(program, args, { input, encoding: "utf8", maxBuffer: 1 << 30 });
  if (error) throw error;
  const lines = stdout.split("\n").slice(0, -1);
  if (lines.length !== values.length) throw new Error(`${lines.length} answers to ${values.length} lines\n${stderr}`);
  return lines;
}

/** The surfaces that are held to the Node API. */
export const OTHER_SURFACES: Record<string, Surface> = {
  CLI: askCli,
  browser: askBrowser,
  Python: askPython,
  component: askComponent,
};

/**
 * Python's results other than Reports name their fields in snake_case, and keep absent ones. This is a result's JSON
 * without those differences.
 */
export function withoutSpelling(json: string): string {
  return JSON.stringify(JSON.parse(json), (_key, value) => {
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    const present = Object.entries(value).filter(([key, field]) => field !== null && !isEmptyOptionalList(key, field));
    const renamed = present.map(([key, field]) => [key.replaceAll("_", "").toLowerCase(), field] as const);
    return Object.fromEntries(renamed.sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

function isEmptyOptionalList(key: string, value: unknown): boolean {
  return ["related", "choices", "redact"].includes(key) && Array.isArray(value) && value.length === 0;
}
