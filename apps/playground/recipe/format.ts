// What is stored in the browser and carried by links. Later releases must read every earlier version.

import type { Draft, HeldFile, Originals } from "./draft.js";
import { isInside, withBackslashes } from "./files.js";

const VERSION = 1;

export const EDITIONS = ["auto", "latest", "0.27", "0.13"] as const;
export const PROFILES = ["local", "ci", "publish"] as const;
const UNREADABLE = ["encoding", "permission", "special", "size"];

export function serialize({ snapshot, options: { edition = "auto", profile = "local" } }: Draft): string {
  const files = snapshot.files.map(({ path, content, unreadable, original }) =>
    original === undefined ? { path, content, unreadable } : { path, original },
  );
  return JSON.stringify({ version: VERSION, edition, profile, files });
}

/** Throws an `Error` whose message can follow "because". */
export function deserialize(text: string, originals?: Originals): Draft {
  const { version, edition, profile, files } = parseObject(text);
  if (typeof version === "number" && version > VERSION) throw laterRelease();
  const options = {
    edition: EDITIONS.find((known) => known === edition),
    profile: PROFILES.find((known) => known === profile),
  };
  if (version !== VERSION || !options.edition || !options.profile || !Array.isArray(files)) throw damaged();
  if (!files.every(isFile)) throw damaged();
  if (files.some(({ original }) => original !== undefined && !originals?.has(original))) throw damaged();
  const known = files.map(({ path, content, unreadable, original }) => ({
    path: withBackslashes(path),
    content,
    unreadable,
    original,
  }));
  if (new Set(known.map((file) => file.path)).size < known.length) throw damaged();
  return { snapshot: { files: known }, options, originals };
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
