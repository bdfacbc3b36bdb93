// The files of a recipe that can change what its agent does. Judges and cases cannot.

import fs, {
  accessSync,
  constants,
  existsSync,
  readdirSync,
  readFileSync,
  realpathSync,
  type Stats,
  statSync,
} from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import type { RecipeEvals } from "recipe-check";
import type { Plan } from "../session/plan.js";
import { MANIFEST_FILE } from "./folder.js";
import { hashOf } from "./identity.js";
import { RESULTS_FILE } from "./results.js";

/** Caches, installed packages, credentials and this machine's bindings, at any depth; and the evals themselves. */
const NEVER_COUNTS = /(^|\/)(node_modules|__pycache__|\.venv|\.git|\.pi|\.env(\.[^/]*)?)$|^(evals|eval-runs|judges)$/;
/** Logs and reports land at the root too, and must not keep a run from being resumed. */
const COUNTS_AT_ROOT = /^(package(-lock)?\.json|SYSTEM\.md)$|\.ya?ml$/;
const CODE = /\.[cm]?[jt]sx?$/;
const TESTS = /^tests?$/;
/** Its scripts may name the file that a report goes to. */
const NAMES_NOTHING = /(^|\/)package(-lock)?\.json$/;

/** Each Node that Pi accepts has it. */
const { globSync } = fs as unknown as { globSync(patterns: string[], options: { cwd: string }): string[] };

/** Nothing for a broken link, or for what the agent could not read either. */
function statOf(path: string): Stats | undefined {
  try {
    accessSync(path, constants.R_OK);
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** By path from `home`. Links are followed. A hidden entry, a folder of tests or a root file counts once a file names it. */
function hashFiles(home: string, loaded: string[], grading: Set<string>): Map<string, string> {
  const hashes = new Map<string, string>();
  const walked = new Set<string>();
  const counted = new Set(loaded);
  /** Each with the text that would name it. */
  const unnamed = new Map<string, string>();

  const add = (path: string): void => {
    const onDisk = join(home, path);
    const stats = statOf(onDisk);
    if (stats?.isFile()) counted.add(path);
    if (!stats?.isDirectory() || [MANIFEST_FILE, RESULTS_FILE].every((file) => existsSync(join(onDisk, file)))) return;
    const real = realpathSync(onDisk);
    if (walked.has(real)) hashes.set(path, hashOf(pathFrom(realpathSync(dirname(onDisk)), real)));
    else walk(`${path}/`);
  };
  const walk = (folder: string): void => {
    walked.add(realpathSync(join(home, folder)));
    for (const name of readdirSync(join(home, folder)).sort()) {
      const path = folder + name;
      if (NEVER_COUNTS.test(path) || grading.has(path)) continue;
      const isLooseFile =
        !folder && !COUNTS_AT_ROOT.test(name) && !CODE.test(name) && statOf(join(home, path))?.isFile();
      if (TESTS.test(path)) unnamed.set(path, `${name}/`);
      else if (name.startsWith(".") || isLooseFile) unnamed.set(path, name);
      else add(path);
    }
  };

  walk("");
  // The set grows while it is read.
  for (const path of counted) {
    const bytes = readFileSync(join(home, path));
    hashes.set(path, hashOf(bytes));
    if (NAMES_NOTHING.test(path)) continue;
    for (const [other, name] of unnamed) if (bytes.includes(name) && unnamed.delete(other)) add(other);
  }
  return hashes;
}

function pathFrom(home: string, path: string): string {
  return relative(home, resolve(home, path)).replaceAll(sep, "/");
}

export class VersionFiles {
  /** By path from the recipe's root, in order. */
  readonly hashes: Record<string, string>;
  readonly #home: string;
  /** The files that each session reads anew, with their time and size when they were last found unchanged. */
  readonly #stamps = new Map<string, string>();

  constructor({ root, agents }: Plan, { judges, suites, cases }: RecipeEvals) {
    const home = root.manifest.path;
    const pathsOf = (kind: "skillPaths" | "promptPaths" | "extensionPaths"): string[] =>
      [...agents.values()].flatMap((agent) => agent[kind]).map((path) => pathFrom(home, path));
    const [skills, prompts, extensions] = [pathsOf("skillPaths"), pathsOf("promptPaths"), pathsOf("extensionPaths")];
    const resources = [...skills, ...prompts, ...extensions];
    const definitions = [
      ...[...agents.values()].map(({ agent }) => agent.path),
      ...globSync(root.manifest.mcp.manifests, { cwd: home }).filter((path) => statOf(join(home, path))?.isFile()),
    ].map((path) => pathFrom(home, path));
    const grading = new Set([...judges, ...suites, ...cases].map(({ path }) => path));
    const hashes = hashFiles(home, [...definitions, ...resources], grading);
    this.#home = home;
    this.hashes = Object.fromEntries([...hashes].sort(([a], [b]) => (a < b ? -1 : 1)));

    const skillFolders = skills.filter((path) => basename(path) === "SKILL.md").map((path) => `${dirname(path)}/`);
    const isReadAnew = (path: string): boolean =>
      skillFolders.some((folder) => path.startsWith(folder)) || (extensions.length > 0 && CODE.test(path));
    for (const path of [...resources, ...[...hashes.keys()].filter(isReadAnew)])
      if (statOf(join(home, path))?.isFile()) this.#stamps.set(path, "");
  }

  /** A file of a skill, a prompt or a module that is no longer as it was. */
  firstEdited(): string | undefined {
    for (const [path, known] of this.#stamps) {
      const stats = statOf(join(this.#home, path));
      if (!stats?.isFile()) return path;
      const stamp = `${stats.ctimeMs} ${stats.size}`;
      if (stamp !== known && hashOf(readFileSync(join(this.#home, path))) !== this.hashes[path]) return path;
      this.#stamps.set(path, stamp);
    }
    return undefined;
  }
}
