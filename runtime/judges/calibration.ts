// Holds a judge's verdicts against labels.

import type { CalibrationFile, EvalJudge, Verdict } from "recipe-check";
import type { Assignment } from "./batch.js";
import { readConversation, sequenceHash } from "./conversation.js";
import type { StoredConversation } from "./input.js";
import type { JudgeReport } from "./report.js";
import { cohensKappa, type Rate, sum, wilson } from "./statistics.js";
import { VERDICTS } from "./verdict.js";

/** A row that was skipped or met a fault is in none of the figures. Each is null if no row bears on it. */
export interface Calibration {
  judge: string;
  rows: number;
  graded: number;
  /** Counts by label, and then by the judge's verdict. */
  confusion: Record<Verdict, Record<Verdict, number>>;
  agreement: Rate | null;
  kappa: number | null;
  /** The share of the rows labelled `pass` that the judge passes. */
  true_positive_rate: Rate | null;
  /** The share of the rows labelled `fail` that the judge fails. */
  true_negative_rate: Rate | null;
  disagreements: { custom_id: string; expected: Verdict; result: Verdict; reasoning?: string }[];
}

/** The rows of one of the judge's sets, each with its file and line as its id. */
export function labelledRows({ calibration = [] }: EvalJudge, set: CalibrationFile["set"]): StoredConversation[] {
  return calibration
    .filter((file) => file.set === set)
    .flatMap(({ path, rows }) =>
      rows.map(({ line, row }) => {
        const id = `${path}:${line}`;
        return { custom_id: id, conversation_id: id, expected: row.expected, read: () => row };
      }),
    );
}

/** The pairs of a working row and a held-out row that have one conversation, which then proves nothing. */
export function rowsInBothSets(judge: EvalJudge): [string, string][] {
  const hashed = (set: CalibrationFile["set"]) =>
    labelledRows(judge, set).flatMap(({ custom_id, read }): [string, string][] => {
      try {
        return [[sequenceHash(readConversation(read())), custom_id]];
      } catch {
        // Its grading tells of the fault.
        return [];
      }
    });
  const working = new Map(hashed("eval"));
  return hashed("validate").flatMap(([hash, id]) => (working.has(hash) ? [[working.get(hash) as string, id]] : []));
}

function byVerdict<Value>(make: (verdict: Verdict) => Value): Record<Verdict, Value> {
  return Object.fromEntries(VERDICTS.map((verdict) => [verdict, make(verdict)])) as Record<Verdict, Value>;
}

/** One for each judge, from the report of these labelled assignments. */
export function calibrationsOf(assignments: readonly Assignment[], { results }: JudgeReport): Calibration[] {
  return Array.from(
    Map.groupBy(assignments, ({ judge }) => judge.name),
    ([judge, own]) => {
      const labels = new Map(own.map(({ stored }) => [stored.custom_id, stored.expected]));
      const confusion = byVerdict(() => byVerdict(() => 0));
      const disagreements: Calibration["disagreements"] = [];
      for (const { custom_id, result, reasoning } of results.filter((each) => each.judge === judge)) {
        const expected = labels.get(custom_id);
        if (!expected || result === "error") continue;
        confusion[expected][result]++;
        if (result !== expected) disagreements.push({ custom_id, expected, result, reasoning });
      }
      const table = VERDICTS.map((label) => VERDICTS.map((verdict) => confusion[label][verdict]));
      const graded = sum(table.flat());
      const rateOf = (label: Verdict) => wilson(confusion[label][label], sum(Object.values(confusion[label])));
      return {
        judge,
        rows: own.length,
        graded,
        confusion,
        agreement: wilson(graded - disagreements.length, graded),
        kappa: cohensKappa(table),
        true_positive_rate: rateOf("pass"),
        true_negative_rate: rateOf("fail"),
        disagreements,
      };
    },
  );
}
