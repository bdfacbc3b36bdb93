import type { Run } from "./core.js";
import type { Options, Place, Rewritten } from "./types.js";

/** Something that the author must know or do. Its place is in the text as it was. */
export interface Remark extends Place {
  /** The recipe cannot be migrated until this is fixed. */
  blocks: boolean;
  message: string;
  help?: string;
}

/** Unless the outcome is `migrated`, there are no `files` and `after` is the same as `before`. */
export interface Migrated extends Rewritten {
  /** `current`: it is of the latest edition already. `invalid`: see `before`. `blocked`: see `remarks`. */
  outcome: "migrated" | "current" | "invalid" | "blocked";
  /** The codes of errors that a migration fixes, and that so do not make the outcome `invalid`. */
  fixedCodes: string[];
  remarks: Remark[];
}

export type MigrateOptions = Pick<Options, "edition">;

/** Rewrites a 0.13 recipe, in memory, so that it means the same in the latest edition. */
export function migrateWith(run: Run, options?: MigrateOptions): Migrated {
  return run({ operation: "migrate", options });
}
