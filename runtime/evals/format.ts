// Format 1 of a stored run: run.json, and the lines of results.jsonl. Runs that users have stored must always open.

import type { ConversationEvent, EvalCase, EvalJudge, EvalRow, RecipeDiff, Verdict } from "recipe-check";
import type { RecipeUsage } from "../turns/usage.js";
import type { Side } from "./decision.js";

export interface Shard {
  index: number;
  count: number;
}

/** A row, with all that grades it. */
export interface StoredCase {
  id: string;
  suite: string;
  /** `path:line` */
  place: string;
  approval: EvalCase["approval"];
  row: EvalRow;
  /** The hash of the id and of `row.input`. Cases with equal inputs share their transcripts. */
  input: string;
  /** The hashes of its judges' definitions, and the names that its script gives to none. */
  judges: string[];
  unknownJudges: string[];
  /** The hashes of its graders of every kind. */
  graders: string[];
  /** The versions that have the case in this form. */
  in: Side[];
}

export interface NotRun {
  name: string;
  path: string;
  reason: "harbor" | "pinned" | "script" | "person" | "later" | "unimplemented";
}

export interface StoredVersion {
  label: string;
  agent: string;
  model: string;
  /** Equal for versions whose transcripts can stand for each other. */
  identity: string;
  /** The hash of each file that can change what the agent does. */
  files: Record<string, string>;
  trials: number;
  revision?: string;
  /** Its trials were copied from a stored run. */
  stored?: boolean;
}

/** run.json. */
export interface RunManifest {
  schema_version: 1;
  id: string;
  recipe: string;
  versions: { new: StoredVersion; old?: StoredVersion };
  shard?: Shard;
  min_pass_rate: number;
  /** Of all shards. */
  cases: StoredCase[];
  judges: EvalJudge[];
  not_run: NotRun[];
  diff?: RecipeDiff;
  /** Nothing is left that resuming would do. */
  finished: boolean;
}

export interface TrialKey {
  side: Side;
  input: string;
  /** From 1. */
  trial: number;
}

interface Spending {
  usage: RecipeUsage;
  /** A model with no known price was asked. */
  unpriced?: boolean;
  /** It comes from the stored run that this one is compared with, which paid for it. */
  copied?: boolean;
}

/** `not_applicable` includes a judge whose gate did not hold. */
export interface GraderResult {
  grader: string;
  name: string;
  result: Verdict | "error";
  reasoning?: string;
}

/** A line of results.jsonl. A later transcript of a trial replaces the earlier one, and its grades. */
export interface TranscriptRecord extends TrialKey, Spending {
  type: "transcript";
  /** `failed` is the agent's doing, such as a loop. `error` is a fault, such as an outage. */
  status: "finished" | "failed" | "error";
  error?: string;
  text: string;
  trajectory: ConversationEvent[];
  /** A credential was taken out, so only judges can grade it again. */
  masked?: boolean;
  duration_ms: number;
  /** Those that cost nothing, from while the workspace was there. */
  grades: GraderResult[];
}

export interface GradeRecord extends TrialKey, Spending, GraderResult {
  type: "grade";
}

export type ResultRecord = TranscriptRecord | GradeRecord;
