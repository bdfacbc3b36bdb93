// What makes two versions of an agent the same, so that a stored trial of one can stand for the other.

import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, readlinkSync, statSync } from "node:fs";
import { join, relative, resolve, sep } from "node:path";
import type { RecipeEvals } from "recipe-check";
import { canonicalJson } from "../judges/conversation.js";
import type { Plan } from "../session/plan.js";
import { MANIFEST_FILE } from "./folder.js";
import { RESULTS_FILE } from "./results.js";

const HASH_LENGTH = 16;
const SKIPPED = /^(\.|node_modules$)/;
const SKIPPED_AT_ROOT = /^(evals|eval-runs|judges|tests?)$/;
/** Logs and reports land at the root too, and must not keep a run from being resumed. Others count once a file names them. */
const READ_AT_ROOT = /^(package\.json|package-lock\.json|pnpm-lock\.yaml|SYSTEM\.md)$|\.[cm]?[jt]sx?$/;

export function hashOf(data: unknown): string {
  const bytes = data instanceof Uint8Array ? data : canonicalJson(data);
  return createHash("sha256").update(bytes).digest("hex").slice(0, HASH_LENGTH);
}

const pathFrom = (home: string, path: string): string => relative(home, resolve(home, path)).replaceAll(sep, "/");

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The hash of each file that can change what the agent does. Judges and cases cannot. */
export function filesOf({ root, agents }: Plan, { judges, suites, cases }: RecipeEvals): Record<string, string> {
  const home = root.manifest.path;
  const grading = new Set([...judges, ...suites, ...cases].map(({ path }) => path));
  const hashes = new Map<string, string>();
  const unnamed = new Set(readdirSync(home).filter((name) => !SKIPPED.test(name) && isFile(join(home, name))));
  const add = (path: string): void => {
    const bytes = readFileSync(resolve(home, path));
    hashes.set(path, hashOf(bytes));
    unnamed.delete(path);
    // A script of package.json may name the file that a report goes to.
    if (!/(^|\/)package(-lock)?\.json$/.test(path)) for (const name of unnamed) if (bytes.includes(name)) add(name);
  };
  const walk = (folder: string): void => {
    for (const entry of readdirSync(join(home, folder), { withFileTypes: true })) {
      const { name } = entry;
      const [path, onDisk] = [folder + name, join(home, folder, name)];
      if (SKIPPED.test(name) || grading.has(path) || SKIPPED_AT_ROOT.test(path)) continue;
      if (isFile(onDisk)) {
        if (folder || READ_AT_ROOT.test(name)) add(path);
      } else if (entry.isSymbolicLink()) hashes.set(path, hashOf(readlinkSync(onDisk)));
      else if (entry.isDirectory() && ![MANIFEST_FILE, RESULTS_FILE].every((file) => existsSync(join(onDisk, file))))
        walk(`${path}/`);
    }
  };
  walk("");
  for (const { agent, skillPaths, promptPaths, extensionPaths } of agents.values())
    for (const path of [agent.path, ...skillPaths, ...promptPaths, ...extensionPaths]) add(pathFrom(home, path));
  return Object.fromEntries([...hashes].sort(([a], [b]) => (a < b ? -1 : 1)));
}

/** A skill, prompt or extension that is no longer as it was. Each session reads these anew. */
export function editedFile({ root, agents }: Plan, files: Record<string, string>): string | undefined {
  const home = root.manifest.path;
  return [...agents.values()]
    .flatMap(({ skillPaths, promptPaths, extensionPaths }) => [...skillPaths, ...promptPaths, ...extensionPaths])
    .map((path) => pathFrom(home, path))
    .find((path) => !existsSync(join(home, path)) || hashOf(readFileSync(join(home, path))) !== files[path]);
}

/** A server's address is no part of it, since a port or a gateway may change between two sittings. */
export function identityOf({ root, options, turnLimits }: Plan, files: Record<string, string>): string {
  const { model, thinkingLevel, ask, systemPrompt } = options;
  const settings = [root.agentName, root.edition, model, thinkingLevel, ask, systemPrompt?.toString(), turnLimits];
  return hashOf([files, settings]);
}
