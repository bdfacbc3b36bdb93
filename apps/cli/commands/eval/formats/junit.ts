// JUnit's XML. It has a failure or an error exactly when the exit code is not 0.

import type { CaseReport, EvalReport } from "../../../../../runtime/evals/types.js";
import { findingsOf, headlineOf, labelOf, remarksOf, scoreOf, whyNotRun } from "../wording.js";
import { asText } from "./markup.js";

interface Test {
  suite: string;
  name: string;
  milliseconds?: number;
  problem?: { kind: "failure" | "error" | "skipped"; message: string; details?: readonly string[] };
}

/** Where the verdict rests on a comparison or a rate, a case that does not pass fails no build by itself. */
function ofCase(each: CaseReport, { status, comparison }: EvalReport): Test {
  const [label, tone] = labelOf(each);
  const kind = comparison || status === "passed" ? "skipped" : tone === "bad" ? "failure" : "error";
  const problem = { kind, message: `${label}: ${scoreOf(each)}`, details: Object.values(each.reasons) } as const;
  const name = `${each.id}: ${each.name}`;
  return { suite: each.suite, name, milliseconds: each.duration_ms, ...(tone !== "good" && { problem }) };
}

function ofRun(report: EvalReport): Test[] {
  const { status, comparison, stopped } = report;
  if (!comparison && !stopped) return [];
  const findings = findingsOf(report).map(({ label, id, score }) => `${label} ${id} ${score}`);
  const kind = status === "failed" ? "failure" : "error";
  const problem = { kind, message: headlineOf(report), details: [...remarksOf(report), ...findings] } as const;
  const name = comparison ? "not worse than before" : "ran to its end";
  return [{ suite: "run", name, ...(status !== "passed" && { problem }) }];
}

function countsOf(tests: Test[]): string {
  const count = (kind: string): number => tests.filter(({ problem }) => problem?.kind === kind).length;
  return `tests="${tests.length}" failures="${count("failure")}" errors="${count("error")}" skipped="${count("skipped")}"`;
}

function renderTest({ suite, name, milliseconds = 0, problem }: Test): string {
  const start = `    <testcase classname="${asText(suite)}" name="${asText(name)}" time="${(milliseconds / 1000).toFixed(3)}"`;
  if (!problem) return `${start}/>`;
  const { kind, message, details = [] } = problem;
  return `${start}><${kind} message="${asText(message)}">${asText(details.join("\n"))}</${kind}></testcase>`;
}

export function renderJunit(report: EvalReport): string {
  const tests = [
    ...ofRun(report),
    ...report.cases.map((each) => ofCase(each, report)),
    ...report.not_run.map(
      (each): Test => ({ suite: "not run", name: each.path, problem: { kind: "skipped", message: whyNotRun(each) } }),
    ),
  ];
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="${asText(report.recipe)}" ${countsOf(tests)}>`,
    ...[...Map.groupBy(tests, ({ suite }) => suite)].flatMap(([suite, own]) => [
      `  <testsuite name="${asText(suite)}" ${countsOf(own)}>`,
      ...own.map(renderTest),
      "  </testsuite>",
    ]),
    "</testsuites>",
  ].join("\n");
}
