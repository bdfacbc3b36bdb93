// All that can grade a case: its matchers and a program's functions, which cost nothing, and judges.

import type { EvalJudge, Matcher } from "recipe-check";
import { messageOf } from "../errors.js";
import type { Grade } from "../judges/grade.js";
import { matchConversation } from "../judges/matching.js";
import type { JudgeOptions } from "../judges/models.js";
import { PROMPT_VERSION } from "../judges/prompt.js";
import type { GraderResult, StoredCase } from "./format.js";
import { hashOf } from "./identity.js";
import type { GradedTrial, Grader } from "./types.js";

type Answer = Pick<GraderResult, "result" | "reasoning">;

/** `grader` is a hash of all that its answer depends on, but for the transcript. */
interface Named {
  grader: string;
  name: string;
}
export type FreeGrader = Named & { grade(trial: GradedTrial): Answer | Promise<Answer> };
export type JudgeGrader = Named & { judge: EvalJudge };
export type AnyGrader = FreeGrader | JudgeGrader;

function ofMatcher(name: "must" | "must_not", matcher: Matcher): FreeGrader {
  return {
    grader: hashOf([name, matcher]),
    name,
    grade({ trajectory }) {
      if (matcher.event === "feedback") return { result: "error", reasoning: "A trial has no feedback to match." };
      const { holds, why } = matchConversation([matcher], { trajectory }, { whole: true });
      return { result: holds === (name === "must") ? "pass" : "fail", reasoning: why };
    },
  };
}

function ofFunction(name: string, own: Grader, { row }: StoredCase): FreeGrader {
  return {
    grader: hashOf([name, own.toString(), row]),
    name,
    async grade(trial) {
      try {
        const answer = await own({ ...structuredClone(trial), row: structuredClone(row) });
        if (answer === null) return { result: "not_applicable" };
        const { pass, reasoning } = typeof answer === "object" ? answer : { pass: answer, reasoning: undefined };
        if (typeof pass !== "boolean") throw new TypeError("It has to return true, false, null or {pass}.");
        return { result: pass ? "pass" : "fail", reasoning: reasoning == null ? undefined : String(reasoning) };
      } catch (error) {
        if ((error as Error)?.name !== "AssertionError") throw error;
        return { result: "fail", reasoning: messageOf(error) };
      }
    },
  };
}

export class Graders {
  readonly #judges: Map<string, JudgeGrader>;

  constructor(
    judges: EvalJudge[],
    { model }: JudgeOptions,
    private readonly functions: Record<string, Grader> = {},
  ) {
    this.#judges = new Map(
      judges.map((judge) => {
        const { name, definitionHash } = judge;
        return [definitionHash, { grader: hashOf([definitionHash, model, PROMPT_VERSION]), name, judge }];
      }),
    );
  }

  /** Each once, though several forms of a case have it. */
  of(forms: StoredCase[]): AnyGrader[] {
    const all = forms.flatMap((each): AnyGrader[] => [
      ...(each.row.must ?? []).map((matcher) => ofMatcher("must", matcher)),
      ...(each.row.must_not ?? []).map((matcher) => ofMatcher("must_not", matcher)),
      ...Object.entries(this.functions).map(([name, own]) => ofFunction(name, own, each)),
      ...each.unknownJudges.map((name) => ({
        grader: hashOf(["unknown", name]),
        name,
        grade: (): Answer => ({ result: "error", reasoning: "The recipe has no such judge." }),
      })),
      ...each.judges.map((hash) => this.#judges.get(hash) as JudgeGrader),
    ]);
    return [...new Map(all.map((each) => [each.grader, each])).values()];
  }
}

export async function gradeFreely({ grader, name, grade }: FreeGrader, trial: GradedTrial): Promise<GraderResult> {
  try {
    return { grader, name, ...(await grade(trial)) };
  } catch (error) {
    return { grader, name, result: "error", reasoning: messageOf(error) };
  }
}

export function answerOf(grade: Grade): Answer {
  if (grade.status === "error") return { result: "error", reasoning: grade.error };
  if (grade.status === "skipped") return { result: "not_applicable", reasoning: `It does not apply: ${grade.why}.` };
  const cut = grade.cut ? ` (${grade.cut} characters of the transcript did not fit.)` : "";
  return { result: grade.verdict, reasoning: ((grade.reasoning ?? "") + cut).trim() || undefined };
}
