// What git knows of a folder: its files in a revision, and those of the working tree that a commit would hold.

import { existsSync, lstatSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { chunksOfFile } from "../../../bindings/node/chunks.js";
import { countsLineEnds } from "../../../bindings/node/diff.js";
import { UsageError } from "../../../bindings/shared/errors.js";
import { git } from "../../shared/git.js";

/** A file or link, by its path from the folder that was listed. */
export type Listed = { path: string; isLink: boolean; isExecutable?: boolean } & (
  | { onDisk: string }
  /** `inFolder` is its path from `folder`, where git finds the object. */
  | { blob: string; folder: string; inFolder: string }
  /** A submodule that is not checked out, or lacks the commit. */
  | { commit: string }
);

const LINK = "120000";
const EXECUTABLE = "100755";
const SUBMODULE = "160000";
const CONVERTING = ["filter", "ident", "working-tree-encoding"];

function bytesOf(...call: Parameters<typeof git>): Buffer {
  const { status, stdout, stderr, error } = git(...call);
  if (status !== 0) throw new UsageError(`git failed: ${error?.message ?? stderr.toString().trim()}`);
  return stdout;
}

/** Undefined if git fails. */
function answerOf(...call: Parameters<typeof git>): string | undefined {
  const { status, stdout } = git(...call);
  return status === 0 ? stdout.toString().replace(/\n$/, "") : undefined;
}

function recordsOf(...call: Parameters<typeof git>): string[] {
  return bytesOf(...call)
    .toString()
    .split("\0")
    .slice(0, -1);
}

export function treeOf(revision: string, folder: string): string | undefined {
  return answerOf(folder, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${revision}^{tree}`]);
}

export function repositoryAround(folder: string): string | undefined {
  return answerOf(folder, ["rev-parse", "--show-toplevel"]);
}

/** The commit that holds the folder just as it is, if `HEAD` does. */
export function cleanCommitOf(folder: string): string | undefined {
  const changes = answerOf(folder, [
    "--no-optional-locks",
    "status",
    "--porcelain",
    "--untracked-files=all",
    "--",
    ".",
  ]);
  return changes === "" ? answerOf(folder, ["rev-parse", "--verify", "--quiet", "HEAD"]) : undefined;
}

/** In a commit hook of the folder's repository, the tree that is being committed. Git tells a hook which index holds it. */
export function treeBeingCommitted(folder: string): string | undefined {
  const { GIT_INDEX_FILE } = process.env;
  if (!GIT_INDEX_FILE) return undefined;
  const [root = "", gitFolder] =
    answerOf(folder, ["rev-parse", "--show-toplevel", "--absolute-git-dir"])?.split("\n") ?? [];
  const index = resolve(root, GIT_INDEX_FILE);
  if (!gitFolder || !existsSync(index) || realpathSync(dirname(index)) !== realpathSync(gitFolder)) return undefined;
  return bytesOf(folder, ["write-tree"], undefined, { GIT_INDEX_FILE: index }).toString().trim();
}

/** Why a name is neither a folder nor a revision. */
export function whyNoRevision(name: string, folder: string): string {
  const { status, stdout, stderr, error } = git(folder, ["rev-parse", "--is-shallow-repository"]);
  if (status !== 0) {
    const complaint = String(stderr)
      .trim()
      .replace(/^fatal: /, "")
      .replace(/\s*\n\s*/g, " ");
    const isMissing = (error as NodeJS.ErrnoException)?.code === "ENOENT";
    const why = isMissing ? "git is not installed, or not on the PATH" : (error?.message ?? `git says: ${complaint}`);
    return `there is no folder "${name}", and no revision can be read: ${why}`;
  }
  const branch = treeOf("HEAD", folder) ? undefined : answerOf(folder, ["symbolic-ref", "--short", "HEAD"]);
  if (branch !== undefined && [branch, "HEAD", "@"].includes(name.replace(/[~^].*/, "")))
    return `the branch "${branch}" has no commit yet, so there is nothing to compare with`;
  return [
    `there is no folder or git revision "${name}"`,
    ...(stdout.toString().trim() === "true" ? ["the clone is shallow, so fetch it first"] : []),
    ...(name.includes("..") ? ["give two revisions as two arguments"] : []),
  ].join("; ");
}

function below(folder: string, files: Listed[]): Listed[] {
  return files.map((file) => ({ ...file, path: `${folder}/${file.path}` }));
}

function stored(folder: string, path: string, mode: string | undefined, blob: string): Listed {
  return { path, isLink: mode === LINK, isExecutable: mode === EXECUTABLE, blob, folder, inFolder: path };
}

const isRepository = (folder: string): boolean => existsSync(join(folder, ".git"));

/** Unlike `git archive` or a checkout, a listing lets no attribute hide a file, and runs no filter. */
export function filesInRevision(tree: string, folder: string): Listed[] {
  return recordsOf(folder, ["ls-tree", "-r", "-z", tree]).flatMap((record): Listed | Listed[] => {
    const [mode, , id = ""] = record.split(/[ \t]/, 3);
    const path = record.slice(record.indexOf("\t") + 1);
    // The folder itself, where the revision has a submodule.
    if (/^\.\.?\//.test(path) && mode === SUBMODULE) return [];
    if (path.split(process.platform === "win32" ? /[/\\]/ : "/").some((name) => /^(\.{0,2}|\.git)$/i.test(name)))
      throw new UsageError(`the revision has a path that no checkout could have: "${path}"`);
    if (mode !== SUBMODULE) return stored(folder, path, mode, id);
    const submodule = join(folder, path);
    if (!isRepository(submodule) || treeOf(id, submodule) === undefined) return { path, isLink: false, commit: id };
    return below(path, filesInRevision(id, submodule));
  });
}

function lookAt(path: string) {
  try {
    return lstatSync(path);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** The files that git tracks or does not ignore. What a sparse checkout leaves out comes from the index. */
export function filesInWorkingTree(folder: string): Listed[] {
  const listed = recordsOf(folder, ["ls-files", "-z", "-t", "--stage", "--cached", "--others", "--exclude-standard"]);
  // Where the file system's modes are not to be trusted, a commit takes those of the index.
  const trustsModes = answerOf(folder, ["config", "--type=bool", "core.fileMode"]) !== "false";
  const files = new Map<string, Listed>();
  for (const record of listed) {
    const [tag, mode, id = ""] = record.startsWith("?") ? ["?"] : record.split(" ", 3);
    const path = record.slice(tag === "?" ? 2 : record.indexOf("\t") + 1).replace(/\/$/, "");
    const onDisk = join(folder, path);
    const found = lookAt(onDisk);
    const add = (file: Listed) => files.set(file.path, file);
    if (path === ".") continue;
    if (found?.isDirectory() && isRepository(onDisk)) below(path, filesInWorkingTree(onDisk)).forEach(add);
    else if (found?.isSymbolicLink()) add({ path, isLink: true, onDisk });
    else if (found?.isFile())
      add({
        path,
        isLink: false,
        isExecutable: trustsModes ? (found.mode & 0o100) !== 0 : mode === EXECUTABLE,
        onDisk,
      });
    // A name that is not UTF-8 cannot be found again, and must not go missing unseen.
    else if (path.includes("\ufffd")) add({ path, isLink: false, onDisk });
    else if (mode === SUBMODULE && (found || tag === "S")) add({ path, isLink: false, commit: id });
    else if (tag === "S") add(stored(folder, path, mode, id));
  }
  // A tracked folder may have become a link, through which its files are still found.
  const isBelowFile = (path: string): boolean => {
    const folder = path.slice(0, Math.max(0, path.lastIndexOf("/")));
    return folder !== "" && (files.has(folder) || isBelowFile(folder));
  };
  return [...files.values()].filter(({ path }) => !isBelowFile(path));
}

type Stored = Extract<Listed, { blob: string }>;

/** As a checkout would write them. Where a filter fails, as LFS does without its server, the stored bytes stand. */
export function* contentsOf(files: Stored[]): Generator<[Stored, Buffer]> {
  for (const folder of new Set(files.map((file) => file.folder))) {
    const own = files.filter((file) => file.folder === folder);
    const converted = convertedAmong(own, folder);
    let prefix: string | undefined;
    const output = bytesOf(folder, ["cat-file", "--batch"], own.map(({ blob }) => `${blob}\n`).join(""));
    let at = 0;
    for (const file of own) {
      const start = output.indexOf("\n", at) + 1;
      const size = Number(output.toString("latin1", at, start).split(" ")[2]);
      if (Number.isNaN(size)) throw new UsageError(`git does not have the content of "${file.path}"; fetch it first`);
      at = start + size + 1;
      const bytes = output.subarray(start, start + size);
      const isConverted = !file.isLink && converted.has(file.inFolder);
      if (isConverted) prefix ??= answerOf(folder, ["rev-parse", "--show-prefix"]);
      const path = prefix + file.inFolder;
      const filtered = isConverted ? git(folder, ["cat-file", "--filters", `--path=${path}`, file.blob]) : undefined;
      yield [file, filtered?.status === 0 ? filtered.stdout : bytes];
    }
  }
}

/** A script as a commit would hold it, if git would take the CRs out of it. In any other file they do not count. */
export function scriptWithoutCrs(onDisk: string): Buffer | undefined {
  const [start] = chunksOfFile(onDisk);
  if (!start?.includes("\r\n") || start.includes(0) || !countsLineEnds(onDisk, start)) return undefined;
  const plain = Buffer.from(readFileSync(onDisk, "latin1").replaceAll("\r\n", "\n"), "latin1");
  const idOf = (args: string[], input?: Buffer) => bytesOf(dirname(onDisk), ["hash-object", ...args], input);
  return idOf(["--", basename(onDisk)]).equals(idOf(["--stdin"], plain)) ? plain : undefined;
}

function convertedAmong(files: Stored[], folder: string): Set<string> {
  const input = files.map(({ inFolder }) => `${inFolder}\0`).join("");
  const fields = recordsOf(folder, ["check-attr", "-z", "--stdin", ...CONVERTING], input);
  return new Set(fields.filter((_, at) => at % 3 === 0 && !["unspecified", "unset"].includes(fields[at + 2] ?? "")));
}
