// What is stored in the browser and carried by links. Later releases must read every earlier version.

import { bytesOf, type Draft, type HeldFile, type Originals } from "./draft.js";
import { isInside, withBackslashes } from "./files.js";

const VERSION = 1;

export const EDITIONS = ["auto", "latest", "0.27", "0.13"] as const;
export const PROFILES = ["local", "ci", "publish"] as const;
const UNREADABLE = ["encoding", "permission", "special", "size"];

type WrittenFile = HeldFile & { bytes?: string };

/** Storage keeps a folder's bytes apart, under their keys. A link has to hold them itself. */
export function serialize(draft: Draft, { withBytes = false } = {}): string {
  const { edition = "auto", profile = "local" } = draft.options;
  const files = draft.snapshot.files.map((file): WrittenFile => {
    const { path, content, unreadable, original } = file;
    const bytes = withBytes && bytesOf(file, draft);
    if (bytes) return { path, bytes: toBase64url(bytes) };
    return original === undefined ? { path, content, unreadable } : { path, original };
  });
  const leftOut = draft.leftOut?.length ? draft.leftOut : undefined;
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
  const draft = read(text, originals);
  const { snapshot } = draft;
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
  return { ...draft, snapshot: { files } };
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
  const carried = new Map<number, Uint8Array<ArrayBuffer>>();
  const known = files.map(({ path, content, unreadable, original, bytes }, key): HeldFile => {
    if (bytes === undefined || originals) return { path: withBackslashes(path), content, unreadable, original };
    carried.set(key, fromBase64url(bytes));
    return { path: withBackslashes(path), original: key };
  });
  return {
    snapshot: { files: known },
    options,
    originals: originals ?? carried,
    leftOut: leftOut.filter((path) => typeof path === "string" && isInside(path)),
  };
}

export function toBase64url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64url(text: string): Uint8Array<ArrayBuffer> {
  try {
    return Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  } catch {
    throw damaged();
  }
}

export function laterRelease(): Error {
  return new Error("a later release of the playground wrote it");
}

function damaged(): Error {
  return new Error("it is incomplete or damaged");
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw damaged();
  }
}

function isFile(file: WrittenFile | null): file is WrittenFile {
  if (typeof file?.path !== "string" || !isInside(withBackslashes(file.path))) return false;
  return typeof (file.content ?? "") === "string" && (file.unreadable == null || UNREADABLE.includes(file.unreadable));
}
