// Paths in the core are relative to the recipe's root, with `/` between segments. The root is "".

import { Char } from "../base/chars";
import { findChar, hasAt, sharedLength } from "../base/strings";

export function joinPath(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

export function lastSlash(path: string): i32 {
  let at = path.length - 1;
  while (at >= 0 && path.charCodeAt(at) !== Char.Slash) at--;
  return at;
}

export function folderOf(path: string): string {
  return path.slice(0, max(0, lastSlash(path)));
}

export function baseName(path: string): string {
  return path.slice(lastSlash(path) + 1);
}

/** The base name without its last suffix. */
export function stemOf(path: string): string {
  const name = baseName(path);
  const dot = name.lastIndexOf(".");
  return dot > 0 ? name.slice(0, dot) : name;
}

/** The text after the base name's last dot, as written. */
export function suffixOf(path: string): string {
  for (let at = path.length - 1; at >= 0 && path.charCodeAt(at) !== Char.Slash; at--) {
    if (path.charCodeAt(at) === Char.Dot) return path.slice(at + 1);
  }
  return "";
}

export function withForwardSlashes(path: string): string {
  return findChar(path, Char.Backslash) < path.length ? path.replaceAll("\\", "/") : path;
}

/** From the root of a file system, on any platform. */
export function isAbsolute(path: string): bool {
  const slashed = withForwardSlashes(path);
  return slashed.startsWith("/") || (slashed.charCodeAt(1) === Char.Colon && slashed.charCodeAt(2) === Char.Slash);
}

/** Applies the `.` and `..` of a relative path to a folder; null if the result is outside the recipe. */
export function resolvePath(folder: string, relative: string): string | null {
  const kept: string[] = [];
  const segments = joinPath(folder, relative).split("/");
  for (let i = 0; i < segments.length; i++) {
    const segment = segments[i];
    if (segment === "..") {
      if (kept.length === 0) return null;
      kept.pop();
    } else if (segment !== "" && segment !== ".") kept.push(segment);
  }
  return kept.join("/");
}

/** A snapshot's path in its one spelling: with no backslash, and no empty or `.` segment. */
export function normalizePath(written: string): string {
  const path = withForwardSlashes(written);
  if (!hasSegment(path, "") && !hasSegment(path, ".")) return path;
  return path
    .split("/")
    .filter((segment: string): bool => segment !== "" && segment !== ".")
    .join("/");
}

export function hasSegment(path: string, segment: string): bool {
  for (let start = 0; start <= path.length; ) {
    const end = findChar(path, Char.Slash, start);
    if (end - start === segment.length && hasAt(path, start, segment)) return true;
    start = end + 1;
  }
  return false;
}

/** By UTF-16 units, as JavaScript sorts. */
export function compareText(a: string, b: string): i32 {
  const at = sharedLength(a, b);
  if (at < a.length && at < b.length) return a.charCodeAt(at) - b.charCodeAt(at);
  return a.length - b.length;
}
