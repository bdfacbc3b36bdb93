import type { Diagnostic, Fix, Place, Report } from "../../../bindings/shared/types.js";
import { byId, type Child, counted, html, icon, setChildren } from "./dom.js";

/** A Report may hold thousands, and the list is drawn again after each edit. */
const MAX_SHOWN = 500;

interface ProblemActions {
  open(place: Place): void;
  fix(fix: Fix): void;
}

/** The second click of a double click would land on whatever has taken the place of a problem that the first mended. */
export function setUpProblems(): void {
  const ignoreRepeat = (event: MouseEvent) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  for (const type of ["mousedown", "click"] as const) byId("problems").addEventListener(type, ignoreRepeat, true);
}

export function showProblems(report: Report, actions: ProblemActions): void {
  const { diagnostics } = report;
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  const counts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")].filter(Boolean);
  const verdict = report.valid ? "Valid" : "Invalid";
  showVerdict(report.valid ? "valid" : "error", counts.length > 0 ? `${verdict}: ${counts.join(", ")}` : verdict);
  const reason = byId("edition-reason");
  reason.textContent = `Edition ${report.edition}: ${report.edition_reason}`;
  reason.title = reason.textContent;
  const hidden = diagnostics.length - MAX_SHOWN;
  showList([
    ...diagnostics.slice(0, MAX_SHOWN).map((diagnostic) => problem(diagnostic, actions)),
    hidden > 0 && html("li", { class: "empty" }, `and ${counted(hidden, "more problem")}`),
    diagnostics.length === 0 && html("li", { class: "empty" }, "No problems found."),
  ]);
}

export function showFailure(error: Error): void {
  showVerdict("error", "Could not check");
  byId("edition-reason").textContent = "";
  showList([html("li", { class: "empty" }, error.message)]);
}

function showVerdict(kind: "valid" | "error", text: string): void {
  const verdict = byId("verdict");
  // It is a live region, so the same words would be read out again.
  if (verdict.textContent === text) return;
  verdict.className = `verdict ${kind}`;
  setChildren(verdict, [icon(kind), text]);
}

/** A button that has the focus may go away with its problem; the keyboard then stays in the list. */
function showList(items: Child[]): void {
  const list = byId("problems");
  const hadFocus = list.contains(document.activeElement);
  setChildren(list, items);
  if (hadFocus) (list.querySelector("button") ?? list).focus();
}

function problem(diagnostic: Diagnostic, { open, fix }: ProblemActions): HTMLElement {
  const { severity, code, message, help, fix: mend, choices = [], related = [] } = diagnostic;
  return html(
    "li",
    { class: "problem" },
    html(
      "button",
      { class: "jump", click: () => open(diagnostic) },
      html("span", { class: "severity", role: "img", "aria-label": severity }, icon(severity)),
      html("span", { class: "message" }, message),
      help && html("span", { class: "help" }, help),
      html("span", { class: "where" }, html("span", { class: "place" }, label(diagnostic)), html("code", {}, code)),
    ),
    mend &&
      html(
        "button",
        { class: "fix", title: mend.title, "aria-label": `Fix: ${mend.title}`, click: () => fix(mend) },
        "Fix",
      ),
    ...choices.map((choice) => html("button", { class: "link related", click: () => fix(choice) }, choice.title)),
    ...related.map((place) =>
      html("button", { class: "link related", click: () => open(place) }, `${label(place)}: ${place.message}`),
    ),
  );
}

function label({ path, span }: Place): string {
  return span ? `${path}:${span.line}:${span.column}` : path;
}
