import type { Action } from "../../../bindings/shared/editor.js";
import type { Diagnostic, Fix, Place, Report } from "../../../bindings/shared/types.js";
import { byId, type Child, counted, html, icon, setChildren } from "./dom.js";

/** A Report may hold thousands, and the list is drawn again after each edit. */
const MAX_SHOWN = 500;

interface ProblemActions {
  open(place: Place): void;
  fix(fix: Fix): void;
  /** What else can be done about a file's diagnostics, such as creating a skill. It takes a check of its own. */
  offersIn(path: string): Promise<Action[]>;
}

/** The problem that the user selected last, in words that outlast a new check. */
let selected = "";

/** The check has one warning for all the files that it lacks. In its place, the page marks each of them. */
export function isListed({ code }: Diagnostic): boolean {
  return code !== "file.not_checked";
}

/** `unchecked`: the files and folders that the check needs, and whose text it did not get. */
export function showProblems(report: Report, unchecked: string[], actions: ProblemActions): void {
  const listed = [...report.diagnostics.entries()].filter(([, diagnostic]) => isListed(diagnostic));
  const diagnostics = listed.map(([, diagnostic]) => diagnostic);
  const errors = diagnostics.filter(({ severity }) => severity === "error").length;
  const warnings = diagnostics.length - errors;
  const counts = [errors > 0 && counted(errors, "error"), warnings > 0 && counted(warnings, "warning")].filter(Boolean);
  if (unchecked.length > 0) counts.push(`${counted(unchecked.length, "file")} without text`);
  const [kind, verdict] = !report.valid
    ? ["error", "Invalid"]
    : unchecked.length > 0
      ? ["warning", "Not fully checked"]
      : ["valid", "Valid"];
  showVerdict(kind, counts.length > 0 ? `${verdict}: ${counts.join(", ")}` : verdict);
  const reason = byId("edition-reason");
  reason.textContent = `Edition ${report.edition}: ${report.edition_reason}`;
  reason.title = reason.textContent;
  const hidden = diagnostics.length - MAX_SHOWN;
  showList([
    ...unchecked.slice(0, MAX_SHOWN).map((path) => problem(notChecked(path), -1, actions)),
    ...listed.slice(0, MAX_SHOWN).map(([index, diagnostic]) => problem(diagnostic, index, actions)),
    hidden > 0 && html("li", { class: "empty" }, `and ${counted(hidden, "more problem")}`),
    counts.length === 0 && html("li", { class: "empty" }, "No problems found."),
  ]);
}

function notChecked(path: string): Diagnostic {
  const message = "this was not checked, because the playground has only its name";
  return {
    severity: "warning",
    code: "",
    path,
    message,
    help: "it must be ticked when the link is made, or when the folder is opened",
  };
}

export function showFailure(error: Error): void {
  showVerdict("error", "Could not check");
  byId("edition-reason").textContent = "";
  showList([html("li", { class: "empty" }, error.message)]);
}

function showVerdict(kind: string, text: string): void {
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

/** `index` is the diagnostic's in the Report. */
function problem(diagnostic: Diagnostic, index: number, { open, fix: apply, offersIn }: ProblemActions): HTMLElement {
  const { severity, code, message, help, fix, choices = [], related = [] } = diagnostic;
  const key = JSON.stringify([diagnostic.path, code, message]);
  const choice = (one: Fix) => html("button", { class: "link related", click: () => apply(one) }, one.title);
  const offers = html("div", { class: "offers" });
  const showOffers = async () => {
    // A check that fails says so itself.
    const all = await offersIn(diagnostic.path).catch(() => []);
    setChildren(
      offers,
      all.filter((offer) => offer.diagnostic === index).map((offer) => choice({ ...offer, safe: false })),
    );
  };
  const select = () => {
    selected = key;
    open(diagnostic);
    showOffers();
  };
  if (key === selected) showOffers();
  return html(
    "li",
    { class: "problem" },
    html(
      "button",
      { class: "jump", click: select },
      html("span", { class: "severity", role: "img", "aria-label": severity }, icon(severity)),
      html("span", { class: "message" }, message),
      help && html("span", { class: "help" }, help),
      html("span", { class: "where" }, html("span", { class: "place" }, label(diagnostic)), html("code", {}, code)),
    ),
    fix &&
      html(
        "button",
        { class: "fix", title: fix.title, "aria-label": `Fix: ${fix.title}`, click: () => apply(fix) },
        "Fix",
      ),
    ...choices.map(choice),
    offers,
    ...related.map((place) =>
      html("button", { class: "link related", click: () => open(place) }, `${label(place)}: ${place.message}`),
    ),
  );
}

function label({ path, span }: Place): string {
  return span ? `${path}:${span.line}:${span.column}` : path;
}
