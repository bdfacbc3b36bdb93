// The two sides of a diff: folders, or what git has in the place of one.

import {
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readlinkSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join, posix } from "node:path";
import { pathWithin } from "../../../bindings/node/paths.js";
import { UsageError } from "../../../bindings/shared/errors.js";
import { recover } from "../recipes/transaction.js";
import {
  contentsOf,
  filesInRevision,
  filesInWorkingTree,
  type Listed,
  scriptWithoutCrs,
  treeOf,
  whyNoRevision,
} from "./git.js";

export interface Version {
  /** Where its files are, as far as a search for recipes needs them. */
  root: string;
  /** The folder under which its paths are shown. */
  shownAs: string;
  revision?: string;
  /** The folder that it is a copy of, which has the files that git ignores too. */
  original?: string;
  /** The commits of the submodules that are not checked out, by path. */
  absentSubmodules: Map<string, string>;
  /** The path of a folder below the root, which then has all its files. */
  open(folder: string): string;
  close(): void;
}

/** What a search for recipes looks at. */
interface Scope {
  /** Paths from the root, of which "." is all. */
  paths: string[];
  /** The names of manifests. */
  markers: string[];
}

/** Whether an argument names a folder. One that could be a revision too is refused. */
export function isFolder(name: string): boolean {
  if (!statSync(name, { throwIfNoEntry: false })?.isDirectory()) return false;
  if (treeOf(name, ".") === undefined) return true;
  throw new UsageError(`"${name}" is both a folder and a revision; write ./${name} or ${name}~0`);
}

export function folderVersion(folder: string): Version {
  const open = (inner: string): string => {
    recover(join(folder, inner));
    return join(folder, inner);
  };
  return { root: folder, shownAs: folder, absentSubmodules: new Map(), open, close() {} };
}

export function revisionVersion(revision: string, folder: string, scope: Scope): Version {
  const tree = treeOf(revision, folder);
  if (tree === undefined) throw new UsageError(whyNoRevision(revision, folder));
  return { ...copyOf(filesInRevision(tree, folder), scope), shownAs: folder, revision };
}

/** A folder as a commit would hold it, to compare with a revision. One that git ignores whole is taken as it is. */
export function workingVersion(folder: string, scope: Scope): Version {
  recover(folder);
  const files = filesInWorkingTree(folder);
  if (files.length === 0) return folderVersion(folder);
  return { ...copyOf(files, scope, (inner) => recover(join(folder, inner))), shownAs: folder, original: folder };
}

export const isWithin = (folder: string, path: string): boolean =>
  folder === "." || path === folder || path.startsWith(`${folder}/`);

/** A temporary folder. Until a folder of it is opened, only manifests have their text, so other files cost nothing. */
function copyOf(files: Listed[], scope: Scope, prepare?: (folder: string) => void): Omit<Version, "shownAs"> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "recipe-check-")));
  const close = (): void => rmSync(root, { recursive: true, force: true });
  const write = (chosen: Listed[]): void => {
    for (const { path } of chosen) rmSync(join(root, path), { force: true });
    for (const [file, bytes] of contentsOf(chosen.filter((file) => "blob" in file))) put(root, file, bytes);
    for (const file of chosen) if (!("blob" in file)) put(root, file);
  };
  const isNeeded = (file: Listed): boolean => file.isLink || scope.markers.includes(posix.basename(file.path));
  const isSought = ({ path }: Listed): boolean => scope.paths.some((folder) => isWithin(folder, path));
  try {
    // All folders come first, so that nothing is ever written through a link.
    for (const folder of new Set(files.map(({ path }) => posix.dirname(path))))
      mkdirSync(join(root, folder), { recursive: true });
    for (const file of files) if (!isNeeded(file) && isSought(file)) writeFileSync(join(root, file.path), "");
    write(files.filter(isNeeded));
  } catch (error) {
    close();
    throw error;
  }
  const opened = new Set<string>();
  const open = (folder: string): string => {
    const inner = pathWithin(root, realpathSync(join(root, folder)));
    if (inner === undefined)
      throw new UsageError(`"${folder}" is a link that leads out of the folder that is compared`);
    prepare?.(folder);
    const own = files.filter(({ path }) => isWithin(inner || ".", path));
    const misnamed = own.find(({ path }) => path.includes("\ufffd"));
    if (misnamed) throw new UsageError(`the name of "${misnamed.path}" is not UTF-8, so the file cannot be compared`);
    if (!opened.has(inner)) write(own);
    opened.add(inner);
    return join(root, inner);
  };
  const absent = files.flatMap((file): [string, string][] => ("commit" in file ? [[file.path, file.commit]] : []));
  return { root, absentSubmodules: new Map(absent), open, close };
}

/** A submodule that is not checked out becomes a file that names its commit. */
function put(root: string, file: Listed, bytes?: Buffer): void {
  const path = join(root, file.path);
  if (!("onDisk" in file)) {
    const content = "commit" in file ? `Subproject commit ${file.commit}\n` : (bytes as Buffer);
    // Git for Windows checks a link out as a file with its target.
    if (file.isLink && process.platform !== "win32") symlinkSync(content, path);
    else writeFileSync(path, content, { flag: "wx" });
  } else if (file.isLink) symlinkSync(readlinkSync(file.onDisk), path);
  // Undoing a write that was cut short may have removed the file since it was listed.
  else if (existsSync(file.onDisk)) {
    const script = scriptWithoutCrs(file.onDisk);
    if (script) writeFileSync(path, script, { flag: "wx" });
    else copyFileSync(file.onDisk, path, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
  }
  if (!file.isLink && existsSync(path)) chmodSync(path, file.isExecutable ? 0o700 : 0o600);
}
