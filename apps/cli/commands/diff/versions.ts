// The two sides of a diff: folders, or what a git revision has in the place of one.

import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathWithin } from "../../../../bindings/node/paths.js";
import { UsageError } from "../../../../bindings/shared/errors.js";

export interface Version {
  /** Where its files are. A revision may have nothing there. */
  root: string;
  /** The folder under which its paths are shown. */
  shownAs: string;
  revision?: string;
  close(): void;
}

/** So that an index of our own is one plain file, which lists every path. */
const PLAIN_INDEX = ["core.splitIndex", "core.sparseCheckout", "core.fsmonitor"].flatMap((key) => [
  "-c",
  `${key}=false`,
]);

function git(cwd: string, args: string[], options: SpawnSyncOptions = {}) {
  return spawnSync("git", args, { cwd, maxBuffer: 1 << 30, ...options, encoding: "buffer" });
}

function outputOf(...call: Parameters<typeof git>): Buffer {
  const { status, stdout, stderr, error } = git(...call);
  if (status !== 0) throw new UsageError(`git failed: ${error?.message ?? stderr.toString().trim()}`);
  return stdout;
}

function treeOf(revision: string, cwd: string): string | undefined {
  const { status, stdout } = git(cwd, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{tree}`]);
  return status === 0 ? stdout.toString().trim() : undefined;
}

/** Whether an argument names a folder. One that could be a revision too is refused. */
export function isFolder(name: string): boolean {
  if (!statSync(name, { throwIfNoEntry: false })?.isDirectory()) return false;
  if (treeOf(name, ".") === undefined) return true;
  throw new UsageError(`"${name}" is both a folder and a revision; write ./${name} or ${name}~0`);
}

export function folderVersion(folder: string): Version {
  return { root: folder, shownAs: folder, close() {} };
}

/** Checks a folder out into a temporary one. Unlike `git archive`, that lets no attribute hide a file. */
export function revisionVersion(revision: string, folder: string): Version {
  const tree = treeOf(revision, folder);
  if (tree === undefined) {
    const isShallow = git(folder, ["rev-parse", "--is-shallow-repository"]).stdout?.toString().trim() === "true";
    throw new UsageError(
      `there is no folder or git revision "${revision}"${isShallow ? "; the clone is shallow, so fetch it first" : ""}${revision.includes("..") ? "; give two revisions as two arguments" : ""}`,
    );
  }
  const temporary = realpathSync(mkdtempSync(join(tmpdir(), "recipe-check-")));
  const close = (): void => rmSync(temporary, { recursive: true, force: true });
  try {
    const env = { ...process.env, GIT_INDEX_FILE: join(temporary, "index") };
    const files = join(temporary, "files");
    mkdirSync(files);
    outputOf(folder, [...PLAIN_INDEX, "read-tree", tree], { env });
    // Run in a folder, it takes only the files below that, and keeps their paths from the repository's root.
    outputOf(folder, [...PLAIN_INDEX, "checkout-index", "--all", `--prefix=${files}/`], { env });
    const root = join(files, outputOf(folder, ["rev-parse", "--show-prefix"]).toString().replace(/\n$/, ""));
    if (existsSync(root) && pathWithin(files, realpathSync(root)) === undefined)
      throw new UsageError(`in ${revision}, "${folder}" is a link that leads out of the repository`);
    return { root, shownAs: folder, revision, close };
  } catch (error) {
    close();
    throw error;
  }
}

/** Those of a folder's paths that git ignores and does not track, such as caches, which no revision would have. */
export function ignoredIn(folder: string, paths: string[]): string[] {
  if (paths.length === 0) return [];
  // With "./", no name is taken for the magic of a pathspec.
  const input = Buffer.from(paths.map((path) => `./${path}\0`).join(""));
  const { stdout } = git(folder, ["check-ignore", "-z", "--stdin"], { input });
  return (stdout?.toString().split("\0") ?? []).map((path) => path.slice(2));
}
