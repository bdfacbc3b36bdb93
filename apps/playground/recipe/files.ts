// Changes to a snapshot's list of files. A path may name a file, or a folder with all that is in it.

import type { Snapshot } from "../../../bindings/shared/types.js";

export function isWithin(path: string, target: string): boolean {
  return path === target || path.startsWith(`${target}/`);
}

export function movedPath(path: string, from: string, to: string): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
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
  return blocking && `${blocking.path} is a file, not a folder.`;
}

export function without({ files }: Snapshot, target: string): Snapshot {
  return { files: files.filter((file) => !isWithin(file.path, target)) };
}

export function moved({ files }: Snapshot, from: string, to: string): Snapshot {
  return { files: files.map((file) => ({ ...file, path: movedPath(file.path, from, to) })) };
}
