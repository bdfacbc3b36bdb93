import type { Reporter } from "../../../formats/reporter.js";

export const FORMATS = {
  pretty: async () => new (await import("../../../formats/pretty.js")).PrettyReporter(),
  short: async () => new (await import("./short.js")).ShortReporter(),
  json: async () => (await import("./json.js")).JSON_REPORTER,
  jsonl: async () => (await import("./json.js")).JSONL_REPORTER,
  sarif: async () => new (await import("./sarif.js")).SarifReporter(),
  github: async () => new (await import("./github.js")).GitHubReporter(),
} satisfies Record<string, () => Promise<Reporter>>;

export type Format = keyof typeof FORMATS;
