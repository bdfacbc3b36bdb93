import { Char } from "../base/chars";
import { Edition } from "../base/editions";
import { MAX_DIAGNOSTICS, MAX_SILENCED } from "../base/limits";
import { Profile } from "../base/profiles";
import { compareText } from "../snapshot/paths";
import { compareSpans, Span } from "../snapshot/source";
import { Diagnostic, Related } from "./diagnostic";
import { ERROR, NEVER, Severity, WARNING } from "./level";
import { limit, Rule, rule } from "./rule";
import { Tuning } from "./tuning";

export const OUTDATED = rule(
  "edition.outdated",
  NEVER,
  "The recipe's syntax is that of edition 0.13, and later hosts refuse this part of it or read it differently.",
  "The format changed incompatibly after release 0.13 while still calling itself version 1.",
).early(WARNING);

const NEWER = rule(
  "edition.undeclared",
  WARNING,
  "The recipe uses something that release 0.27.2 does not have, and does not say that it needs a later release.",
  "That release is the last one published, and it refuses a recipe with a key that it does not know.",
).only(Edition.Latest);

const MAX_NEWER_PLACES = 5;
const DECLARE_LATEST =
  'if your host is newer than 0.27.2, pin "recipeCheck": {"edition": "latest"} in package.json; otherwise remove it';

const TOO_MANY = limit("diagnostics", "There are more diagnostics than one Report holds.");

const UPGRADE_NOTE = 'run "recipe-check migrate" to upgrade, or pin "recipeCheck": {"edition": "0.13"} in package.json';
const EARLY_ONLY_NOTE =
  'only edition 0.13 demands this; for a host after 0.13, pin "recipeCheck": {"edition": "latest"} in package.json';

/** The one rule that depends on what the others have found: it reports the comments that silenced nothing. */
export abstract class Review {
  abstract report(findings: Findings): void;
}

/** Collects what the rules find, and settles each finding's severity. */
export class Findings {
  /** Private, since no rule may go by what another has found. */
  private readonly diagnostics: Diagnostic[] = [];
  /** The values that a shape table says may be credentials. */
  readonly secrets: Span[] = [];
  private readonly newerPlaces: Related[] = [];
  /** The levels that the policy and the recipe give to warnings, if they set any. */
  tuning: Tuning | null = null;
  /** Runs after all other rules. */
  review: Review | null = null;
  /** The diagnostics before this one have their final severity. */
  private settled: i32 = 0;
  private silenced: i32 = 0;

  constructor(
    readonly edition: Edition,
    readonly profile: Profile,
    /** The edition is 0.13 only because the recipe's syntax is of that time. */
    readonly looksDated: bool,
    /** The edition is the latest, and nothing rules out a host of 0.27. */
    readonly admitsBaseline: bool = false,
  ) {}

  /** Once full, a rule with a long loop may stop. */
  @inline
  get isFull(): bool {
    return (this.diagnostics.length > MAX_DIAGNOSTICS && this.staysFull()) || this.silenced > MAX_SILENCED;
  }

  private staysFull(): bool {
    this.settle();
    return this.diagnostics.length > MAX_DIAGNOSTICS;
  }

  add(rule: Rule, span: Span, message: string): Diagnostic {
    const severity = rule.severity(this.edition, this.profile);
    if (rule.isDated && this.edition === Edition.Early) return this.addTolerated(rule, span, message);
    const diagnostic = this.keep(new Diagnostic(rule, severity, span, message));
    if (this.looksDated && rule.level(Edition.Latest) === NEVER && rule.level(Edition.Early) === ERROR) {
      diagnostic.editionNote = EARLY_ONLY_NOTE;
    }
    return diagnostic;
  }

  /** For what hosts of 0.13 put up with and those after it refuse: at most a warning, and one that says both. */
  addTolerated(rule: Rule, span: Span, message: string): Diagnostic {
    const tuning = this.tuning;
    const isTuned =
      tuning !== null && (tuning.levelOf(OUTDATED, span) === Severity.Off || tuning.levelOf(rule, span) >= 0);
    if (this.looksDated && !isTuned) {
      return this.outdated(span, `${message}; hosts after 0.13 refuse this`);
    }
    return this.keep(
      new Diagnostic(rule, min(rule.severity(this.edition, this.profile), Severity.Warning), span, message),
    );
  }

  /** For a demand that only some editions make. */
  addIn(editions: Edition, rule: Rule, span: Span, message: string): Diagnostic {
    if (!(editions & this.edition)) return this.outdated(span, `for hosts after 0.13, ${message}`);
    const diagnostic = this.add(rule, span, message);
    if (this.looksDated && editions === Edition.Early) diagnostic.editionNote = EARLY_ONLY_NOTE;
    return diagnostic;
  }

  /** Whether `addIn` can yield anything for these editions. */
  heeds(editions: Edition): bool {
    return (editions & this.edition) !== 0 || (this.looksDated && (editions & Edition.Later) !== 0);
  }

  /** A place that is sound under 0.13 and not, or not the same, later. Silent unless the edition was a guess. */
  outdated(span: Span, message: string): Diagnostic {
    const diagnostic = new Diagnostic(OUTDATED, this.looksDated ? Severity.Warning : Severity.Off, span, message);
    diagnostic.editionNote = UPGRADE_NOTE;
    return this.keep(diagnostic);
  }

  /** Something that only hosts after 0.27 have. All such places have one cause, and so share one warning. */
  newer(span: Span, what: string): void {
    if (this.admitsBaseline) this.newerPlaces.push(new Related(span, what));
  }

  private addNewerPlaces(): void {
    const places = this.newerPlaces.sort((a: Related, b: Related): i32 => compareSpans(a.span, b.span));
    const diagnostic = this.add(NEWER, places[0].span, `release 0.27.2 does not have ${places[0].message}`);
    diagnostic.help(DECLARE_LATEST);
    for (let i = 1; i < min(places.length, 1 + MAX_NEWER_PLACES); i++)
      diagnostic.related(places[i].span, `nor ${places[i].message}`);
  }

  /** Drops what is turned off. It waits until room is short, since a rule may soften what it has just added. */
  private settle(): void {
    const tuning = this.tuning;
    const found = this.diagnostics;
    if (!tuning) return;
    for (let i = this.settled; i < found.length; i++) {
      tuning.settle(found[i]);
      if (found[i].severity === Severity.Off) this.silenced++;
      else found[this.settled++] = found[i];
    }
    found.length = this.settled;
  }

  private keep(diagnostic: Diagnostic): Diagnostic {
    if (diagnostic.severity !== Severity.Off && !this.isFull) this.diagnostics.push(diagnostic);
    return diagnostic;
  }

  /** A separate collection, for a rule that looks at its own findings before it passes them to `adopt`. */
  draft(): Findings {
    const draft = new Findings(this.edition, this.profile, this.looksDated, this.admitsBaseline);
    draft.tuning = this.tuning;
    return draft;
  }

  get isEmpty(): bool {
    return this.diagnostics.length === 0;
  }

  /** Takes what another check has settled. */
  relay(diagnostic: Diagnostic): void {
    this.keep(diagnostic);
  }

  /** Takes over a draft. The errors of `softened` become warnings. */
  adopt(draft: Findings, softened: Rule | null = null): void {
    const found = draft.diagnostics;
    for (let i = 0; i < found.length; i++) this.keep(found[i].softenIf(found[i].rule === softened));
    for (let i = 0; i < draft.newerPlaces.length; i++) this.newerPlaces.push(draft.newerPlaces[i]);
    for (let i = 0; i < draft.secrets.length; i++) this.secrets.push(draft.secrets[i]);
  }

  /** The diagnostics in order and without repeats, with their levels settled. */
  finish(): Diagnostic[] {
    if (this.newerPlaces.length > 0) this.addNewerPlaces();
    this.settle();
    // Past the limit some rules stopped early, so a comment may only seem unused.
    if (this.review && !this.isFull) this.review!.report(this);
    this.settle();
    if (this.isFull) {
      const isSilenced = this.silenced > MAX_SILENCED;
      const many = isSilenced ? `${MAX_SILENCED} warnings that are turned off` : `${MAX_DIAGNOSTICS} problems`;
      const message = `there are more than ${many}, and the rest are not listed`;
      this.diagnostics.length = min(this.diagnostics.length, MAX_DIAGNOSTICS);
      this.diagnostics.push(
        new Diagnostic(TOO_MANY, Severity.Error, Span.ofPath("."), message).help("fix these first"),
      );
    }
    const sorted = this.diagnostics.sort(compareDiagnostics);
    const kept: Diagnostic[] = [];
    for (let i = 0; i < sorted.length; i++) {
      const last = kept.length > 0 ? kept[kept.length - 1] : null;
      if (last && compareDiagnostics(last, sorted[i]) === 0) last.severity = max(last.severity, sorted[i].severity);
      else kept.push(sorted[i]);
    }
    return kept;
  }
}

export function errorsAmong(diagnostics: Diagnostic[]): Diagnostic[] {
  return diagnostics.filter((diagnostic: Diagnostic): bool => diagnostic.severity === Severity.Error);
}

function compareDiagnostics(a: Diagnostic, b: Diagnostic): i32 {
  const byPlace = compareSpans(a.span, b.span);
  if (byPlace !== 0) return byPlace;
  return a.rule === b.rule ? compareText(a.message, b.message) : compareText(a.rule.code, b.rule.code);
}

/** Where a diagnostic points: a long value is marked by its first line, not from top to bottom. */
export function headline(span: Span): Span {
  if (!span.hasPosition || span.source.find(span.start, span.end, Char.LineFeed) >= span.end) return span;
  return span.source.span(span.start, span.source.lineEnd(span.start));
}
