import { basename, resolve } from "node:path";
import type { Place } from "../../../bindings/shared/types.js";
import { counted, visible, visibleAtStart } from "../../shared/text.js";
import { displayPath, type Recipe } from "../recipes/recipe.js";
import type { Colours } from "../terminal/colours.js";
import type { Checked } from "./reporter.js";
import { Tally } from "./tally.js";

/** `path:line:column`, which terminals and editors link. */
export function location(recipe: Recipe, { path, span }: Place): string {
  return visibleAtStart(displayPath(recipe, path)) + (span ? `:${span.line}:${span.column}` : "");
}

/** One recipe's verdict, with its edition and the reason for it. */
export function verdict({ recipe, report }: Checked, colours: Colours, denyWarnings = false): string {
  const tally = new Tally(denyWarnings).add(report);
  const profile = report.profile === "local" ? "" : `profile ${report.profile}; `;
  const basis = `(${profile}edition ${report.edition}, because ${visible(report.edition_reason)})`;
  return `${outcome(tally, colours)} ${problems(tally)} in ${visible(nameOf(recipe))} ${colours.dim(basis)}`;
}

/** A run's last lines. `last` is its last recipe, whose own verdict is shown if it is the only one. */
export function closingLines(tally: Tally, last: Checked | undefined, colours: Colours): string[] {
  const isSingle = last && tally.total === 1;
  return [
    ...(tally.applied > 0 ? [`Applied ${fixCount(tally)}.`] : []),
    ...fixAdvice(tally, last?.recipe),
    isSingle ? verdict(last, colours, tally.denyWarnings) : totals(tally, colours),
  ];
}

export function fixCount({ applied, changedFiles }: Tally): string {
  return `${counted(applied, "fix", "fixes")} to ${counted(changedFiles, "file")}`;
}

function totals(tally: Tally, colours: Colours): string {
  if (tally.total === 0) return "There is no recipe to check.";
  const parts: string[] = [];
  if (tally.valid > 0 && tally.valid < tally.total) parts.push(`${tally.valid} valid`);
  if (tally.invalid > 0) parts.push(`${tally.invalid} invalid`);
  if (tally.failed > 0) parts.push(`${tally.failed} not checked`);
  const editions = [...tally.editions]
    .sort()
    .map(([edition, count]) => `${tally.editions.size > 1 ? `${count} of ` : ""}edition ${edition}`);
  const basis = `(${[parts.join(", "), editions.join(", ")].filter(Boolean).join("; ")})`;
  return `${outcome(tally, colours)} ${problems(tally)} in ${counted(tally.total, "recipe")} ${colours.dim(basis)}`;
}

function outcome(tally: Tally, colours: Colours): string {
  if (tally.failed > 0) return colours.error("Incomplete:");
  if (tally.invalid > 0) return colours.error("Invalid:");
  return tally.isDenied ? colours.error("Failed by --deny-warnings:") : colours.green(colours.bold("Valid:"));
}

export function problems({ errors, warnings }: Tally): string {
  const counts = [errors && counted(errors, "error"), warnings && counted(warnings, "warning")];
  return counts.filter(Boolean).join(" and ") || "no problems";
}

function fixAdvice({ safeFixes, unsafeFixes }: Tally, recipe: Recipe | undefined): string[] {
  const flag = recipe?.directory === undefined ? "--diff" : "--fix";
  const verb = flag === "--fix" ? "fixed" : "previewed as a fix";
  const guesses = `with ${flag} --unsafe-fixes`;
  if (safeFixes === 0) return unsafeFixes === 0 ? [] : [`${unsafeFixes} can be ${verb} ${guesses}.`];
  return [`${safeFixes} can be ${verb} with ${flag}${unsafeFixes > 0 ? `, and ${unsafeFixes} more ${guesses}` : ""}.`];
}

function nameOf(recipe: Recipe): string {
  if (recipe.directory === undefined) return "the snapshot";
  const path = displayPath(recipe, "");
  return /^[./]+$/.test(path) ? basename(resolve(path)) || path : path;
}
