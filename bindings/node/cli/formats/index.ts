import type { Report, Rewritten } from "../../../shared/types.js";
import type { Recipe } from "../recipe.js";
import type { Tally } from "../tally.js";

export interface Checked {
  recipe: Recipe;
  report: Report;
  /** The rewrite that the Report comes after. */
  files?: Rewritten["files"];
}

/** Writes a run's results in one format. */
export interface Reporter {
  add(checked: Checked): void;
  /** A recipe could not be checked. Standard error has been told already. */
  fail?(directory: string, reason: string): void;
  finish?(tally: Tally): void;
}

export const FORMATS = {
  pretty: async () => new (await import("./pretty.js")).PrettyReporter(),
  short: async () => new (await import("./short.js")).ShortReporter(),
  json: async () => (await import("./json.js")).JSON_REPORTER,
  jsonl: async () => (await import("./json.js")).JSONL_REPORTER,
  sarif: async () => new (await import("./sarif.js")).SarifReporter(),
  github: async () => new (await import("./github.js")).GitHubReporter(),
} satisfies Record<string, () => Promise<Reporter>>;

export type Format = keyof typeof FORMATS;
