// What a run of evals takes, and what it reports.

import type { ConversationEvent, Diagnostic, EvalCase, EvalRow, RecipeDiff } from "recipe-check";
import type { JudgeOptions } from "../judges/models.js";
import type { Rate } from "../judges/statistics.js";
import type { RecipeSessionOptions } from "../session/types.js";
import type { RecipeUsage } from "../turns/usage.js";
import type { CaseChange, Decision, Side } from "./decision.js";
import type { GraderResult, NotRun, Shard } from "./format.js";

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
  /** What `diff` says, where the old version's files are available. */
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
