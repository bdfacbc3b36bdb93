import type { Edition, Profile, Severity } from "./types.js";

export interface RuleEntry {
  code: string;
  /** What is wrong. */
  summary: string;
  /** The sentence of the format, or the behaviour of the host, that the rule rests on. */
  basis: string;
  /** The code belongs to fields of a table, which say more than its summary. */
  fromTable: boolean;
  /** Completes "It is only a warning when". */
  softenedWhen?: string;
  severity: Record<Edition, Record<Profile, Severity | "off">>;
}

export type FieldProblem = "invalid" | "missing" | "unknown" | "repeat" | "format" | "rival";

export interface FieldEntry {
  table: string;
  /** Dotted, with `[]` for a list's items and `*` for free keys; empty for the whole file. */
  path: string;
  description: string;
  /** False for a list's items, free keys and variants. */
  isNamed: boolean;
  accepts: string;
  format?: string;
  keyFormat?: string;
  default?: string;
  /** A key that cannot be used together with this one. */
  rival?: string;
  /** A key that may stand in for this one. */
  alternative?: string;
  editions: Edition[];
  requiredIn: Edition[];
  codes: Partial<Record<FieldProblem, string>>;
}

/** The answer of the core's `catalogue` operation. */
export interface Catalogue {
  rules: RuleEntry[];
  fields: FieldEntry[];
}
