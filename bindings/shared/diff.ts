import type { Core } from "./core.js";
import { RecipeResolutionError } from "./errors.js";
import type { Edition, Options, Place, Report, Snapshot } from "./types.js";

/** docs/diff.md says what each stands for. */
export type ChangeSubject =
  | "agent"
  | "model"
  | "provider"
  | "setting"
  | "tool"
  | "server"
  | "mcp"
  | "skill"
  | "subagent"
  | "prompt"
  | "extension"
  | "code"
  | "dependency"
  | "lockfile"
  | "judge"
  | "command"
  | "host"
  | "variable"
  | "eval"
  | "file"
  | "outside";

/** One thing that differs in effect. Its place is in the old version if it is `removed`, and else in the new one. */
export interface Change extends Place {
  subject: ChangeSubject;
  kind: "added" | "removed" | "changed";
  name: string;
  /** A string as it is, and any other value as JSON. Credentials are masked. */
  before?: string;
  after?: string;
  /** The subagent through which alone it is reached. */
  through?: string;
  /** False only for a kind of change that is known to grant nothing, and for `code`. */
  widens: boolean;
  /** Code differs and grants no new name, so only reading it can tell what it does. */
  code?: boolean;
}

export interface ChangeGroup {
  /** The agents that have just these changes in common. None, for changes to the recipe as a whole. */
  agents: string[];
  changes: Change[];
}

export interface RecipeDiff {
  changed: boolean;
  widened: boolean;
  editions: { old?: Edition; new: Edition };
  groups: ChangeGroup[];
}

export type DiffOptions = Pick<Options, "edition" | "kind" | "recipeConfig">;

/** Why there is no diff. `report` is that of `side`, or else of the new version. */
export interface DiffFailure {
  side?: "old" | "new";
  problem: string;
  report: Report;
}

export interface Versions {
  before: Snapshot | null;
  after: Snapshot;
  /** By the path of each file whose mode has changed, whether it is executable now. */
  executable?: Record<string, boolean>;
}

export function compare(
  core: Core,
  { after, ...input }: Versions,
  options?: DiffOptions,
): { result: RecipeDiff } | DiffFailure {
  return core.on(after)({ operation: "diff", input, options });
}

export function describeFailure({ side, problem }: DiffFailure): string {
  return side ? `in the ${side} version, ${problem}` : problem;
}

export function diffWith(core: Core, versions: Versions, options?: DiffOptions): RecipeDiff {
  const answer = compare(core, versions, options);
  if ("problem" in answer) throw new RecipeResolutionError(describeFailure(answer), answer.report);
  return answer.result;
}
