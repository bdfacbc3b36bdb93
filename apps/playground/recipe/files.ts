// Changes to a snapshot's list of files. A path may name a file, or a folder with all that is in it.

import { isWithin, movedPath } from "../../../bindings/browser/codemirror/joint-changes.js";
import type { Snapshot } from "../../../bindings/shared/types.js";
import type { Draft, HeldFile } from "./draft.js";

export { isWithin, movedPath };

/** Files that are known by their names to hold keys or passwords. A template, such as `.env.example`, is not one. */
const CREDENTIAL_FILES = [
  /(^|\/)\.env\.(?!(example|sample|template|dist)$)[^/]+$/i,
  /\.(env|envrc|npmrc|netrc|pypirc|pgpass|git-credentials|pem|key|p12|pfx|local\.\w+)$/i,
  /(^|\/)(auth\.json|credentials(\.json)?|id_(rsa|dsa|ecdsa|ed25519))$/i,
];

export function holdsCredentials(path: string): boolean {
  return CREDENTIAL_FILES.some((pattern) => pattern.test(path));
}

/** The folders that lead to a path, outermost first. */
export function foldersOf(path: string): string[] {
  return Array.from(path.matchAll(/\//g), (slash) => path.slice(0, slash.index));
}

/** Whether a path names something below the recipe's root. A backslash is part of a name, as it may be on a disk. */
export function isInside(path: string): boolean {
  return path.split("/").every((part) => part !== "" && part !== "." && part !== "..");
}

/** Chromium reports a backslash in a picked path as a slash. Where that leaves a name empty, it can be put back. */
export function withBackslashes(path: string): string {
  return path.replace(/^\/|\/(?=\/|$)/g, "\\");
}

/** Whether a path would leave its folder when a zip is unpacked on Windows. */
export function escapesOnWindows(path: string): boolean {
  return path.split(/[/\\]/).includes("..");
}

/** Why nothing new can take this path, if there is a reason. */
export function objectionTo(path: string, { files }: Snapshot): string | undefined {
  if (!isInside(path) || path.includes("\\")) return "Give a path inside the recipe, with / between its folders.";
  if (files.some((file) => isWithin(file.path, path))) return `${path} exists already.`;
  const blocking = files.find((file) => isWithin(path, file.path));
  if (blocking) return `${blocking.path} is a file, not a folder.`;
  const taken = new Set(files.flatMap((file) => [...foldersOf(file.path), file.path]));
  const fresh = onMostDisks([...foldersOf(path), path].find((part) => !taken.has(part)) ?? path);
  const twin = [...taken].find((other) => onMostDisks(other) === fresh);
  return twin && `${twin} exists already, and macOS and Windows take the two names for one.`;
}

function onMostDisks(path: string): string {
  return path.normalize().toLowerCase();
}

/** Where each file has gone that a later state of a recipe has under another path. */
export function movesBetween(before: Draft["snapshot"], after: Draft["snapshot"]): Map<string, string> {
  const onlyIn = ({ files }: Draft["snapshot"], other: Draft["snapshot"]) => {
    const paths = new Set(other.files.map(({ path }) => path));
    return files.filter(({ path }) => !paths.has(path));
  };
  const [gone, added] = [onlyIn(before, after), onlyIn(after, before)];
  // A move keeps the files in their order.
  return new Map(gone.length === added.length ? gone.map(({ path }, at) => [path, (added[at] as HeldFile).path]) : []);
}

export function without({ files }: Snapshot, target: string): Snapshot {
  return { files: files.filter((file) => !isWithin(file.path, target)) };
}

export function moved({ files }: Snapshot, from: string, to: string): Snapshot {
  return { files: files.map((file) => ({ ...file, path: movedPath(file.path, from, to) })) };
}
