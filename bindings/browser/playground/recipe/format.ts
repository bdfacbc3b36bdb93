// What is stored in the browser and carried by links. Later releases must read every earlier version.

import type { Options, RecipeFile, Snapshot } from "../../../shared/types.js";
import { isInside } from "./files.js";

const VERSION = 1;

export const EDITIONS = ["auto", "latest", "0.27", "0.13"] as const;
export const PROFILES = ["local", "ci", "publish"] as const;
const UNREADABLE = ["encoding", "permission", "special", "size"];

export interface Draft {
  snapshot: Snapshot;
  options: Pick<Options, "edition" | "profile">;
}

export function serialize({ snapshot, options: { edition = "auto", profile = "local" } }: Draft): string {
  return JSON.stringify({ version: VERSION, edition, profile, files: snapshot.files });
}

/** Throws an `Error` whose message can follow "because". */
export function deserialize(text: string): Draft {
  const { version, edition, profile, files } = parseObject(text);
  if (typeof version === "number" && version > VERSION) throw new Error("a later release of the playground wrote it");
  const options = {
    edition: EDITIONS.find((known) => known === edition),
    profile: PROFILES.find((known) => known === profile),
  };
  if (version !== VERSION || !options.edition || !options.profile || !Array.isArray(files)) throw damaged();
  if (!files.every(isFile) || new Set(files.map((file) => file.path)).size < files.length) throw damaged();
  const known = files.map(({ path, content, unreadable }) => ({ path, content, unreadable }));
  return { snapshot: { files: known }, options };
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

function isFile(file: RecipeFile | null): file is RecipeFile {
  if (typeof file?.path !== "string" || !isInside(file.path)) return false;
  return typeof (file.content ?? "") === "string" && (file.unreadable == null || UNREADABLE.includes(file.unreadable));
}
