import type { ConversationEvent, Diagnostic, EvalCase, EvalJudge, EvalRow, RecipeDiff, Verdict } from "recipe-check";
import type { JudgeOptions } from "../judges/models.js";
import type { Rate } from "../judges/statistics.js";
import type { RecipeSessionOptions } from "../session/types.js";
import type { RecipeUsage } from "../turns/usage.js";
import type { CaseChange, Decision, Side } from "./decision.js";

export interface GradedTrial {
  row: EvalRow;
  /** The root agent's last answer. */
  text: string;
  /** What happened in the trial, without the row's history. */
  trajectory: ConversationEvent[];
  /** The trial's folder. It is absent when a stored transcript is graded again. */
  workspace?: string;
}

/** It passes with `true`, fails with `false` or a failed assertion, and does not apply with `null`. All else is a fault. */
export type Grader = (trial: GradedTrial) => GraderAnswer | Promise<GraderAnswer>;
export type GraderAnswer = boolean | null | { pass: boolean; reasoning?: string };

/** Each trial has its own of these. */
export const TRIAL_OPTIONS = [
  "cwd",
  "history",
  "sessionFile",
  "sessionManager",
  "pause",
  "uiContext",
  "mcpStandIn",
  "mcpMode",
  "runController",
  "onEvent",
  "onAgentRunEvent",
] as const;

export type EvalSessionOptions = Omit<RecipeSessionOptions, (typeof TRIAL_OPTIONS)[number]>;

export interface EvalOptions extends EvalSessionOptions {
  /** For each case. Default: 1, or 3 with `against`. */
  trials?: number;
  /** Another version's folder, or a stored run's. `label` is what reports call it. */
  against?: ({ recipeDir: string } | { run: string }) & { label?: string; diff?: RecipeDiff };
  /** Where the run is stored, or resumed from. Default: it is not kept. */
  out?: string;
  /** In place of `out`: the run gets a new folder in this one, unless the latest of its kind there is unfinished. */
  runsDir?: string;
  /** The commit that the recipe is at, for the record. */
  revision?: string;
  /** The ids of cases or the names of suites. Default: all. */
  only?: string[];
  /** By name. Each grades every trial. */
  graders?: Record<string, Grader>;
  /** For the judges, over the options of the same names. */
  judge?: JudgeOptions;
  /** The share of trials that has to pass, without `against`. Default: 1. */
  minPassRate?: number;
  /** How many trials run at once, at most. Default: 8. */
  concurrency?: number;
  /** `index` counts from 1. */
  shard?: Shard;
  /** For the whole run, with what it spent before it was resumed. */
  maxCostUsd?: number;
  maxRequests?: number;
  /** For each trial. Default: ten minutes. */
  timeoutMs?: number;
  /** Lets trials call MCP servers that are not on this machine. */
  allowRemoteMcp?: boolean;
  /** Stops the run. What has ended is kept. */
  signal?: AbortSignal;
  /** Called before the first request. */
  onStart?: (start: EvalStart) => void;
  onProgress?: (progress: EvalProgress) => void;
}

export interface Shard {
  index: number;
  count: number;
}

/** How a trial reaches an MCP server for which its row has no results. */
export interface ServerReach {
  server: string;
  reach: "loopback" | "program" | "remote" | "blocked";
}

export interface EvalStart {
  folder: string;
  cases: number;
  trials: number;
  isResumed: boolean;
  /** The check's, such as that a row has a misspelt key. */
  warnings: Diagnostic[];
  /** The tools of Pi that can leave the workspace, of those that any agent has. */
  openTools: string[];
  hasExtensions: boolean;
  servers: ServerReach[];
}

export interface EvalProgress {
  /** It grows when a suspect case gets further trials. */
  total: number;
  done: number;
  failed: number;
  errors: number;
  costUsd: number;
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

export type TrialResult = "pass" | "fail" | "error" | "ungraded" | "not_run";

export interface CaseOutcome {
  passed: number;
  failed: number;
  /** Of each trial, in order. */
  trials: TrialResult[];
  /** Why the first trial of each other result than `pass` had it. */
  reasons: Partial<Record<TrialResult, string>>;
  duration_ms: number;
}

export interface CaseReport extends CaseOutcome {
  id: string;
  name: string;
  suite: string;
  place: string;
  approval: EvalCase["approval"];
}

export interface EvalSummary {
  cases: number;
  trials: number;
  passed: number;
  failed: number;
  errors: number;
  ungraded: number;
  not_run: number;
  /** The mean over the cases with a graded trial, and its 95% interval. */
  pass_rate: Rate | null;
  pass_hat_k: number[];
}

export interface ComparedCase {
  id: string;
  name: string;
  /** Whose form of the case and its graders this is. */
  as_in: "both" | Side;
  /** `unpaired`: one side has no graded trial. */
  change: CaseChange | "unpaired";
  /** With further trials. */
  old: CaseOutcome;
  new: CaseOutcome;
}

export interface Comparison {
  against: string;
  verdict: Decision["verdict"];
  p_worse: number;
  p_better: number;
  /** Both by the old version's cases and graders. */
  old: EvalSummary;
  new: EvalSummary;
  cases: ComparedCase[];
  /** What `diff` says, where the old version's files are to be had. */
  diff?: RecipeDiff;
  changed_files: string[];
  models: { old: string; new: string };
}

export interface Stop {
  reason: "cost" | "requests" | "outage" | "storage" | "edited" | "aborted";
  message: string;
}

export interface EvalReport {
  schema_version: 1;
  /** With a comparison, `passed` is "not worse". */
  status: "passed" | "failed" | "incomplete";
  recipe: string;
  agent: string;
  model: string;
  folder?: string;
  shard?: Shard;
  /** Of the whole run, over all shards. */
  min_pass_rate: number;
  stopped?: Stop;
  summary: EvalSummary & {
    /** Of both versions and the judges, with trials that met a fault. */
    usage: RecipeUsage;
    /** Null if a model has no known price. */
    cost_usd: number | null;
    /** The agents' time, summed over the trials. */
    trial_ms: number;
    /** Of this process. */
    duration_ms: number;
  };
  cases: CaseReport[];
  not_run: NotRun[];
  comparison?: Comparison;
}

/** One trial, as a person reads it. */
export interface TrialEvidence {
  trial: number;
  result: TrialResult;
  error?: string;
  history: ConversationEvent[];
  trajectory: ConversationEvent[];
  grades: GraderResult[];
}
