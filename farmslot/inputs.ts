// What a package or a conformance report is bound to.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { closeSync, existsSync, lstatSync, openSync, readdirSync, readlinkSync, readSync, statSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { isInside } from "./paths.js";
import { hashOf } from "./values.js";

const KINDS = { recipes: /\.(recipe|action-manifest)\.json$|\/recipe-library\.json$/, code: /\.[cm]?[jt]s$/, all: /^/ };

export interface Inputs {
  files: string[];
  /** Folders in which a new file counts too. */
  trees: { path: string; kind: keyof typeof KINDS }[];
  /** Where runs write. */
  skipped: string[];
  /** The variables that say where a library or a provider is. */
  variables: string[];
}

/** The hash of each file, by its path from a root. */
export type Hashes = Record<string, string>;

/** Undefined outside a repository. No program that its settings name is run: no filter, and no file monitor. */
export function git(folder: string, ...args: string[]): string | undefined {
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 } as const;
  const { status, stdout } = spawnSync("git", ["-c", "core.fsmonitor=false", ...args], options);
  return status === 0 ? stdout : undefined;
}

export function filesBelow(folder: string, skips: string[] = []): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    return skips.includes(entry.name) ? [] : entry.isDirectory() ? filesBelow(path, skips) : [path];
  });
}

const DERIVED = [".git", "node_modules"];

/** What git does not ignore. A folder that it ignores whole, as an installed package is, counts whole. */
function sourcesBelow(folder: string): string[] {
  const listed = git(folder, "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--exclude=node_modules");
  if (!listed) return filesBelow(folder, DERIVED);
  const paths = listed.split("\0").flatMap((path) => (path ? join(folder, path) : []));
  const isRepository = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isDirectory();
  return paths.flatMap((path) => (isRepository(path) ? filesBelow(path, DERIVED) : path));
}

const chunk = Buffer.allocUnsafe(1 << 16);

function hashOfFile(path: string): string | undefined {
  const link = lstatSync(path, { throwIfNoEntry: false });
  if (!link) return undefined;
  if (!existsSync(path) || !statSync(path).isFile()) return hashOf(link.isSymbolicLink() ? readlinkSync(path) : "");
  const [hash, file] = [createHash("sha256"), openSync(path, "r")];
  for (let size = readSync(file, chunk); size > 0; size = readSync(file, chunk)) hash.update(chunk.subarray(0, size));
  closeSync(file);
  return `sha256:${hash.digest("hex")}`;
}

export function hashFiles(root: string, paths: string[]): Hashes {
  const hashes = [...new Set(paths)].sort().map((path) => [relative(root, path), hashOfFile(path)]);
  return Object.fromEntries(hashes.filter(([, hash]) => hash));
}

export function hashInputs(root: string, { files, trees, skipped, variables }: Inputs, env: NodeJS.ProcessEnv): Hashes {
  const skips = skipped.map((path) => resolve(root, path));
  const found = trees.flatMap(({ path, kind }) => {
    const folder = resolve(root, path);
    const inner = skips.filter((skip) => !isInside(skip, folder));
    const all = kind === "recipes" ? filesBelow(folder, DERIVED) : sourcesBelow(folder);
    return all.filter((file) => KINDS[kind].test(file) && !inner.some((skip) => isInside(skip, file)));
  });
  const hashes = hashFiles(root, [...files.map((path) => resolve(root, path)), ...found]);
  for (const name of variables) hashes[`$${name}`] = hashOf(env[name] ?? "");
  const commit = trees.some(({ kind }) => kind === "all") && git(root, "rev-parse", "HEAD");
  return commit ? { ...hashes, ".git/HEAD": commit.trim() } : hashes;
}

export interface Change {
  path: string;
  change: "changed" | "added" | "deleted";
}

export function changesBetween(before: Hashes, now: Hashes): Change[] {
  const paths = Object.keys({ ...before, ...now }).filter((path) => before[path] !== now[path]);
  return paths.sort().map((path) => ({ path, change: !before[path] ? "added" : now[path] ? "changed" : "deleted" }));
}
