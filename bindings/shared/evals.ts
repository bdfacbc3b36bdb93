// A recipe's judges, suites and cases, as values. Paths are from the recipe's root.

import { optionsOf, type Run } from "./core.js";
import { describe } from "./resolution.js";
import type { Json, JsonObject, ModelConfig } from "./resolution-types.js";
import type { Edition, Options, Report } from "./types.js";

/** Field paths, each with the value, `/regex/` or list of choices that it must have. */
export type MatchFields = Record<string, Json>;

/** It holds if one message, tool call or piece of feedback has all the fields. */
export type Matcher = { event: "message" | "tool" | "feedback"; match?: MatchFields };

export type ConversationEvent = { timestamp?: string } & (
  | { type: "message"; role: "user" | "assistant"; content: string }
  | { type: "tool_call"; id: string; name: string; arguments?: JsonObject }
  | {
      type: "tool_result";
      tool_call_id: string;
      name?: string;
      content?: Json;
      error?: { type: string; message: string };
    }
);

export type Verdict = "pass" | "fail" | "not_applicable";

/** The user's reply to a request for approval, or to a question. It has either `approve` or `answer`. */
export type EvalApproval = {
  /** Held against `{name, args, message}`: the call that asks, and what it asks. Default: any request. */
  match?: MatchFields;
  approve?: boolean;
  answer?: string;
  feedback?: string;
};

/** What an MCP tool gives in place of its server. It has either `result` or `error`. */
export type EvalMcpResult = {
  server: string;
  tool: string;
  /** Held against `{args}`. Default: any call. */
  match?: MatchFields;
  result?: Json;
  error?: string;
  /** How the tool is shown to the model. */
  description?: string;
  input_schema?: JsonObject;
};

/** A row as it is written. It may have other keys. */
export type EvalRow = {
  name: string;
  case: string;
  input: {
    prompt: string;
    /** What was said before the prompt. */
    history?: ConversationEvent[];
    /** The workspace's files: a relative path with no `..`, and its text. */
    files?: Record<string, string>;
    /** Further prompts, each after the answer to the last. */
    turns?: string[];
    approvals?: EvalApproval[];
    mcp?: EvalMcpResult[];
  };
  /** Each has to hold. */
  must?: Matcher[];
  /** None may hold. */
  must_not?: Matcher[];
  expected?: Json;
};

export type EvalSuite = {
  /** The file's name without `.eval.jsonl`; or that of a task's folder, a data set or a script. */
  name: string;
  path: string;
  /** Only `rows` has any rows. `script` is an `.eval.ts` with none, and `pinned` a suite from a registry or git. */
  kind: "rows" | "script" | "harbor" | "pinned";
  /** The `.eval.ts` beside the rows, whose own hooks and assertions are not run. */
  script?: string;
  /** The names of the judges that grade its rows: those of the script, else the one of its name, else all. */
  judges: string[];
  /** What the script names as a judge, and is none of the recipe's. */
  unknownJudges: string[];
  rows: { line: number; row: EvalRow }[];
  /** Of a Harbor task. */
  case?: string;
};

export type EvalCase = {
  id: string;
  path: string;
  title?: string;
  check: "code" | "person" | "later";
  /** `changed`: its text is no longer what was approved. */
  approval: "approved" | "changed" | "none";
};

export type CalibrationRow = {
  trajectory: Json[];
  system_instructions?: string | null;
  expected: Verdict;
};

export type CalibrationFile = {
  path: string;
  /** `eval` is the working set, and `validate` is held out. */
  set: "eval" | "validate";
  rows: { line: number; row: CalibrationRow }[];
};

export type JudgeQuestion = { instructions: string; criteria: { true: string; false: string }; threshold: number };

/** A judge of conversations. It has either `instructions` or `questions`. */
export type EvalJudge = {
  name: string;
  path: string;
  /** SHA-256 of the file's text. */
  definitionHash: string;
  /** Empty when it always applies. */
  on: Matcher[];
  instructions?: string;
  questions?: Record<string, JudgeQuestion>;
  sample?: number;
  /** Its `ai` or its `llm`, in the form that an agent's has. */
  modelConfig: ModelConfig;
  /** Its own OpenAI-compatible server. */
  local?: { baseUrl: string; keyVariable: string };
  /** With the option `calibration`. */
  calibration?: CalibrationFile[];
};

export type RecipeEvals = {
  edition: Edition;
  /** Whether package.json has `pi.evals`. Without it, suites and cases are sought in the usual folders. */
  declared: boolean;
  judges: EvalJudge[];
  suites: EvalSuite[];
  cases: EvalCase[];
  /** Valid, though it may hold warnings. */
  report: Report;
};

export type EvalsOptions = Options & {
  /** Also gives the judges' labelled rows. A faulty one then throws. */
  calibration?: boolean;
  /** `false` leaves out the suites and cases. */
  suites?: boolean;
};

export function evalsWith(run: Run, given?: EvalsOptions): RecipeEvals {
  const { calibration, suites, ...options } = optionsOf(given);
  return describe(run, { operation: "evals", input: { calibration, suites }, options });
}
