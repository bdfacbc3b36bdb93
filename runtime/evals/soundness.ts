// Whether what was read from a run's files has the form of format.ts, as far as its readers rely on that.

import { Compile, type Validator } from "typebox/compile";
import { noUsage } from "../turns/usage.js";
import type { ResultRecord, RunManifest } from "./format.js";

export const MOST_TRIALS = 10_000;

type Fields = Record<string, object>;

const TEXT = { type: "string" };
const AMOUNT = { type: "number", minimum: 0 };
const COUNT = { type: "integer", minimum: 1 };
const SIDE = { enum: ["old", "new"] };

const list = (items: object) => ({ type: "array", items });
const all = (names: string[], schema: object): Fields => Object.fromEntries(names.map((name) => [name, schema]));
const object = (required: Fields = {}, optional: Fields = {}) => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const EVENTS = list(object({ type: TEXT }, all(["role", "name", "agent"], TEXT)));
const MATCHERS = list(object({ event: TEXT }));
const VERSION = object(
  {
    ...all(["label", "agent", "model", "identity"], TEXT),
    files: object(),
    trials: { ...COUNT, maximum: MOST_TRIALS },
  },
  { revision: TEXT },
);
const ROW = object(
  { name: TEXT, input: object({ prompt: TEXT }, { history: list(object()) }) },
  { must: MATCHERS, must_not: MATCHERS },
);
const CASE = object({
  ...all(["id", "suite", "place", "input"], TEXT),
  ...all(["judges", "unknownJudges", "graders"], list(TEXT)),
  row: ROW,
  in: { ...list(SIDE), minItems: 1 },
});
const JUDGE = object({ name: TEXT, definitionHash: TEXT, on: MATCHERS, modelConfig: object({ name: TEXT }) });
const MANIFEST = object(
  {
    schema_version: { const: 1 },
    recipe: TEXT,
    versions: object({ new: VERSION }, { old: VERSION }),
    min_pass_rate: { ...AMOUNT, maximum: 1 },
    cases: list(CASE),
    judges: list(JUDGE),
    not_run: list(object(all(["path", "reason"], TEXT))),
  },
  { shard: object(all(["index", "count"], COUNT)), diff: object() },
);

const GRADE = { grader: TEXT, name: TEXT, result: { enum: ["pass", "fail", "not_applicable", "error"] } };
const TRIAL = { side: SIDE, input: TEXT, trial: COUNT, usage: object(all(Object.keys(noUsage()), AMOUNT)) };
const TRANSCRIPT = {
  type: { const: "transcript" },
  status: { enum: ["finished", "failed", "error"] },
  trajectory: EVENTS,
  duration_ms: AMOUNT,
  grades: list(object(GRADE, { reasoning: TEXT })),
};
const RECORD = {
  anyOf: [
    object({ ...TRIAL, ...TRANSCRIPT }, { error: TEXT }),
    object({ ...TRIAL, type: { const: "grade" }, ...GRADE }, { reasoning: TEXT }),
  ],
};

let manifests: Validator | undefined;
let records: Validator | undefined;

export function isManifest(value: unknown): value is RunManifest {
  manifests ??= Compile(MANIFEST);
  if (!manifests.Check(value)) return false;
  const { cases, judges } = value as RunManifest;
  const known = new Set(judges.map(({ definitionHash }) => definitionHash));
  return cases.every((each) => each.judges.every((hash) => known.has(hash)));
}

export function isResultRecord(value: unknown): value is ResultRecord {
  records ??= Compile(RECORD);
  return records.Check(value);
}
