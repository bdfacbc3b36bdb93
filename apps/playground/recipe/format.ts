// What is stored in the browser and carried by links. Later releases must read every earlier version.

import type { Draft, HeldFile, Originals } from "./draft.js";
import { isInside, withBackslashes } from "./files.js";

const VERSION = 1;

export const EDITIONS = ["auto", "latest", "0.27", "0.13"] as const;
export const PROFILES = ["local", "ci", "publish"] as const;
const UNREADABLE = ["encoding", "permission", "special", "size"];

export function serialize({ snapshot, options: { edition = "auto", profile = "local" }, leftOut }: Draft): string {
  const files = snapshot.files.map(({ path, content, unreadable, original }) =>
    original === undefined ? { path, content, unreadable } : { path, original },
  );
  return JSON.stringify({ version: VERSION, edition, profile, files, leftOut });
}

/** Throws an `Error` whose message can follow "because". */
export function deserialize(text: string, originals?: Originals): Draft {
  const draft = read(text, originals);
  const { files } = draft.snapshot;
  if (new Set(files.map((file) => file.path)).size < files.length) throw damaged();
  return draft;
}

/** The same for what is stored. Release 0.2.0 could save two files under one path; the second gets a number. */
export function deserializeStored(text: string, originals?: Originals): Draft {
  const { snapshot, options } = read(text, originals);
  const taken = new Set(snapshot.files.map((file) => file.path));
  const seen = new Set<string>();
  const files = snapshot.files.map((file) => {
    let { path } = file;
    for (let copy = 2; seen.has(file.path) && taken.has(path); copy++)
      path = file.path.replace(/(?<=[^/])(\.[^./]*)?$/, ` (${copy})$&`);
    seen.add(path);
    taken.add(path);
    return { ...file, path };
  });
  return { snapshot: { files }, options, originals };
}

function read(text: string, originals?: Originals): Draft {
  const { version, edition, profile, files, leftOut = [] } = parseObject(text);
  if (typeof version === "number" && version > VERSION) throw laterRelease();
  const options = {
    edition: EDITIONS.find((known) => known === edition),
    profile: PROFILES.find((known) => known === profile),
  };
  if (version !== VERSION || !options.edition || !options.profile || !Array.isArray(files)) throw damaged();
  if (!files.every(isFile) || !Array.isArray(leftOut)) throw damaged();
  if (files.some(({ original }) => original !== undefined && !originals?.has(original))) throw damaged();
  const known = files.map(({ path, content, unreadable, original }) => ({
    path: withBackslashes(path),
    content,
    unreadable,
    original,
  }));
  return {
    snapshot: { files: known },
    options,
    originals,
    leftOut: leftOut.filter((path) => typeof path === "string"),
  };
}

export function laterRelease(): Error {
  return new Error("a later release of the playground wrote it");
}

export function damaged(): Error {
  return new Error("it is incomplete or damaged");
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw damaged();
  }
}

function isFile(file: HeldFile | null): file is HeldFile {
  if (typeof file?.path !== "string" || !isInside(withBackslashes(file.path))) return false;
  return typeof (file.content ?? "") === "string" && (file.unreadable == null || UNREADABLE.includes(file.unreadable));
}
