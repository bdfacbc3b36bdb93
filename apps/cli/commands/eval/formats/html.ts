// One page with no script and nothing to fetch.

import type { ConversationEvent } from "../../../../../bindings/shared/evals.js";
import type { StoredRun } from "../../../../../runtime/evals/report.js";
import type { EvalReport, TrialEvidence, TrialResult } from "../../../../../runtime/evals/types.js";
import { counted } from "../../../../shared/text.js";
import {
  differencesOf,
  type Finding,
  figuresOf,
  findingsOf,
  headlineOf,
  labelOf,
  remarksOf,
  scoreOf,
  toneOf,
  whyNotRun,
} from "../wording.js";
import { asText } from "./markup.js";
import { STYLE } from "./style.js";

/** The page shows transcripts until it is this long. results.jsonl has them all. */
const PAGE_LENGTH = 8_000_000;
const EVENT_LENGTH = 20_000;
const OPEN_FINDINGS = 3;
const SHOWN_PASSES = 100;
const WORST_FIRST: TrialResult[] = ["fail", "error", "ungraded", "pass", "not_run"];
const BEST_FIRST: TrialResult[] = ["pass", "fail", "error", "ungraded", "not_run"];
const RESULTS = {
  pass: ["passed", "good"],
  fail: ["failed", "bad"],
  error: ["fault", "open"],
  ungraded: ["not graded", "open"],
  not_applicable: ["does not apply", "open"],
  not_run: ["not graded yet", "open"],
} as const;

const badge = (label: string, tone: string): string => `<span class="badge ${tone}">${label}</span>`;
const section = (title: string, body: string): string => body && `<h2>${title}</h2>\n${body}`;

function block(value: unknown): string {
  const text = typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? "");
  const cut = text.length - EVENT_LENGTH;
  const half = EVENT_LENGTH / 2;
  return `<pre dir="auto">${asText(cut > 0 ? `${text.slice(0, half)}\n… ${cut} characters are left out …\n${text.slice(-half)}` : text)}</pre>`;
}

function renderEvent(event: ConversationEvent & { agent?: string }, isHistory: boolean): string {
  const [kind, title, body] =
    event.type === "message"
      ? [event.role === "user" ? "user" : "assistant", event.role, event.content]
      : event.type === "tool_call"
        ? ["tool", `calls ${event.name}`, event.arguments ?? {}]
        : ["tool", `${event.name ?? "tool"} ${event.error ? "failed" : "gave"}`, event.error?.message ?? event.content];
  const origin = isHistory ? "history · " : event.agent ? `subagent ${event.agent} · ` : "";
  return `<div class="event ${kind}${event.agent ? " child" : ""}"><b>${asText(origin + title)}</b>${block(body)}</div>`;
}

function renderTrial(title: string, evidence: TrialEvidence | undefined): string {
  if (!evidence) return `<section><h3>${asText(title)}</h3><p class="quiet">There is no transcript.</p></section>`;
  const { trial, result, error, history, trajectory, grades } = evidence;
  const [label, tone] = RESULTS[result];
  const told = grades.map(({ name, result, reasoning = "" }) => {
    const [label, tone] = RESULTS[result];
    return `<li>${badge(label, tone)} <b>${asText(name)}</b> ${asText(reasoning)}</li>`;
  });
  return [
    `<section><h3>${asText(title)}, trial ${trial} ${badge(label, tone)}</h3>`,
    `<ul class="grades">${error ? `<li>${asText(error)}</li>` : ""}${told.join("")}</ul>`,
    ...history.map((event) => renderEvent(event, true)),
    ...trajectory.map((event) => renderEvent(event, false)),
    "</section>",
  ].join("\n");
}

function renderFindings(findings: Finding[], { comparison }: EvalReport, run: StoredRun, open: number): string {
  let room = PAGE_LENGTH;
  const transcripts = ({ id, form, tone, label }: Finding): string => {
    const [before, now] = tone === "good" ? [WORST_FIRST, BEST_FIRST] : [BEST_FIRST, WORST_FIRST];
    const own = renderTrial("This version", run.evidence(id, form, "new", now));
    if (comparison) return renderTrial(comparison.against, run.evidence(id, form, "old", before)) + own;
    return (label === "flaky" ? renderTrial("This version", run.evidence(id, form, "new", before)) : "") + own;
  };
  const rendered = findings.map((finding, index) => {
    const { id, name, label, tone, score, reasons } = finding;
    const body =
      room > 0 ? transcripts(finding) : `<p>${asText(reasons.join(" "))} The transcript is in results.jsonl.</p>`;
    room -= body.length;
    const summary = `${badge(label, tone)} <b>${asText(id)}</b> <span>${asText(name)}</span> <span class="score">${score}</span>`;
    return `<details${index < open ? " open" : ""}><summary>${summary}</summary><div class="sides">${body}</div></details>`;
  });
  return rendered.join("\n");
}

function renderPassed(report: EvalReport, findings: Finding[], run: StoredRun): string {
  const told = new Set(findings.filter(({ form }) => form === "new").map(({ id }) => id));
  const passed = report.cases.filter((each) => !told.has(each.id) && labelOf(each)[1] === "good");
  const shown = passed.slice(0, SHOWN_PASSES).map((each): Finding => {
    const { id, name } = each;
    return { id, name, label: "passed", tone: "good", score: scoreOf(each), reasons: [], form: "new" };
  });
  const rest = passed.length - shown.length;
  return (
    renderFindings(shown, report, run, 0) + (rest > 0 ? `<p class="quiet">… and ${counted(rest, "other")}.</p>` : "")
  );
}

export function renderHtml(report: EvalReport, run: StoredRun): string {
  const findings = findingsOf(report);
  const list = (items: string[]): string => (items.length > 0 ? `<ul><li>${items.join("</li><li>")}</li></ul>` : "");
  const differences = differencesOf(report).map(({ text, widens, patch }) => {
    const rows = patch.map(
      (row) => `<span class="${{ "+": "good", "-": "bad" }[row[0] ?? ""] ?? "quiet"}">${asText(row)}</span>`,
    );
    return `${widens ? `${badge("widens", "open")} ` : ""}${asText(text)}${rows.length > 0 ? `<pre class="patch">${rows.join("\n")}</pre>` : ""}`;
  });
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Evals of ${asText(report.recipe)}</title>
<style>${STYLE}</style>
<main>
<p class="quiet">Evals of ${asText([report.recipe, report.agent, report.model].join(" · "))}</p>
<h1 class="${toneOf(report)}">${asText(headlineOf(report))}</h1>
${remarksOf(report)
  .map((remark) => `<p>${asText(remark)}</p>`)
  .join("\n")}
<dl>${figuresOf(report)
    .map(([label, value]) => `<dt>${label}</dt><dd>${asText(value)}</dd>`)
    .join("")}</dl>
${section("What changed in the recipe", list(differences))}
${section(report.comparison ? "Cases that changed or did not pass" : "Cases that did not pass", renderFindings(findings, report, run, OPEN_FINDINGS))}
${section("Cases that passed", renderPassed(report, findings, run))}
${section("Not run", list(report.not_run.map((each) => `${asText(each.path)}: ${whyNotRun(each)}`)))}
</main>
</html>`;
}
