// Which rows run, what grades each, and what cannot be run.

import type { Diagnostic, EvalJudge, RecipeEvals } from "recipe-check";
import { RecipeError, UsageError } from "../errors.js";
import { lineOf } from "../session/plan.js";
import type { Side } from "./decision.js";
import type { NotRun, StoredCase } from "./format.js";
import { hashOf } from "./identity.js";

/** The cases of one version. Their `graders` are still to be filled in. */
export interface CaseSet {
  cases: StoredCase[];
  judges: EvalJudge[];
  notRun: NotRun[];
  warnings: Diagnostic[];
}

const TYPOS = ["pi.evals_row_key_misspelt", "judge.on.never_matches", "judge.on.value_misspelt"];
const SHOWN_TYPOS = 10;

export function casesOf({ suites, cases: written, judges, report }: RecipeEvals, side: Side): CaseSet {
  const byId = new Map(written.map((each) => [each.id, each]));
  const hashes = new Map(judges.map(({ name, definitionHash }) => [name, definitionHash]));
  const isForCode = (id: string): boolean => (byId.get(id)?.check ?? "code") === "code";
  const cases = suites.flatMap((suite) =>
    suite.rows
      .filter(({ row }) => isForCode(row.case))
      .map(
        ({ line, row }): StoredCase => ({
          id: row.case,
          suite: suite.name,
          place: `${suite.path}:${line}`,
          approval: byId.get(row.case)?.approval ?? "none",
          row,
          input: hashOf([row.case, row.input]),
          judges: suite.judges.map((name) => hashes.get(name) as string),
          unknownJudges: suite.unknownJudges,
          graders: [],
          in: [side],
        }),
      ),
  );
  const implemented = new Set([...cases.map(({ id }) => id), ...suites.map((suite) => suite.case)]);
  const notRun = [
    ...suites.flatMap(({ name, path, kind, script }): NotRun[] => {
      if (kind !== "rows") return [{ name, path, reason: kind }];
      return script ? [{ name, path: script, reason: "script" }] : [];
    }),
    ...written
      .filter(({ id }) => !implemented.has(id))
      .map(({ id, path, check }): NotRun => ({ name: id, path, reason: check === "code" ? "unimplemented" : check })),
  ];
  return { cases, judges, notRun, warnings: report.diagnostics };
}

/** Such a row would run without a check that its author wrote, or would call the server that it means to replace. */
export function refuseTypos({ cases, warnings }: CaseSet, servers: string[]): void {
  const places = new Set(cases.map(({ place }) => place));
  const known = servers.length > 0 ? `its servers are ${servers.join(", ")}` : "it has none";
  const lines = [
    ...warnings
      .filter(({ code, path, span }) => TYPOS.includes(code) && places.has(`${path}:${span?.line}`))
      .map(lineOf),
    ...cases.flatMap(({ place, row }) =>
      (row.input.mcp ?? [])
        .filter(({ server }) => !servers.includes(server))
        .map(({ server }) => `${place}: the recipe has no MCP server ${JSON.stringify(server)}; ${known}`),
    ),
  ];
  if (lines.length > 0) throw new RecipeError("eval_row_invalid", lines.slice(0, SHOWN_TYPOS).join("\n"));
}

/** A case that is equal in both versions is listed once. One that was changed or removed stays in its old form too. */
export function unite(now: StoredCase[], before: StoredCase[]): StoredCase[] {
  const keyOf = ({ input, graders }: StoredCase): string => [input, ...graders.toSorted()].join();
  const united = new Map(now.map((each) => [keyOf(each), each]));
  for (const each of before) {
    const twin = united.get(keyOf(each));
    united.set(keyOf(each), twin ? { ...twin, in: ["old", "new"] } : each);
  }
  return [...united.values()];
}

export function select(cases: StoredCase[], only: string[] | undefined): StoredCase[] {
  if (!only?.length) return cases;
  const unknown = only.find((name) => !cases.some(({ id, suite }) => name === id || name === suite));
  if (unknown !== undefined) throw new UsageError(`No case or suite that can run is named "${unknown}".`);
  const ids = new Set(cases.filter(({ id, suite }) => only.includes(id) || only.includes(suite)).map(({ id }) => id));
  return cases.filter(({ id }) => ids.has(id));
}
