import { Glob } from "../snapshot/glob";
import { folderOf, joinPath } from "../snapshot/paths";
import { Span } from "../snapshot/source";
import { IgnoreComment } from "../syntax/ignore-comments";
import { Diagnostic } from "./diagnostic";
import { Severity } from "./level";
import { Rule } from "./rule";

/** The level that a policy gives a warning. */
export class PathLevel {
  // A file's diagnostics mostly follow each other.
  private lastPath: string | null = null;
  private didMatch: bool = false;

  constructor(
    readonly severity: Severity,
    /** Null for all paths. */
    private readonly paths: Glob[] | null,
  ) {}

  /** A pattern that matches a folder matches all below it. */
  covers(path: string): bool {
    const paths = this.paths;
    if (!paths) return true;
    if (path === this.lastPath) return this.didMatch;
    this.lastPath = path;
    this.didMatch = false;
    for (let at = path; at !== "" && !this.didMatch; at = folderOf(at))
      for (let i = 0; i < paths.length && !this.didMatch; i++) this.didMatch = paths[i].matches(at);
    return this.didMatch;
  }
}

const UNSET = -1;

/** What becomes of warnings: the caller's policy decides, then the recipe's settings, then its comments. */
export class Tuning {
  /** By code. The last level that covers a path counts. */
  policy: Map<string, PathLevel[]> | null = null;
  /** What the policy's paths have before those of the recipe. */
  recipePath: string = "";
  readonly recipe: Map<string, Severity> = new Map<string, Severity>();
  /** Values on which the policy has the last word, with the code of the warning that it replaces. */
  readonly superseded: Map<Span, string> = new Map<Span, string>();
  private readonly comments: Map<string, IgnoreComment> = new Map<string, IgnoreComment>();

  addComment(comment: IgnoreComment): void {
    const path = comment.span.source.path;
    this.comments.set(keyOf(comment.code, comment.line, path), comment);
    const anywhere = keyOf(comment.code, 0, path);
    if (!this.comments.has(anywhere)) this.comments.set(anywhere, comment);
  }

  /** A `Severity`, or a negative number if no setting names the rule. */
  levelOf(rule: Rule, span: Span): i32 {
    const level = this.policyLevel(rule, span);
    return level === UNSET && this.recipe.has(rule.code) ? this.recipe.get(rule.code) : level;
  }

  /** Gives a diagnostic its final severity. Only warnings change: platforms check recipes that they do not trust. */
  settle(diagnostic: Diagnostic): void {
    const rule = diagnostic.rule;
    const span = diagnostic.span;
    if (diagnostic.severity === Severity.Warning) {
      const isSuperseded = this.superseded.has(span) && this.superseded.get(span) === rule.code;
      const level = isSuperseded ? Severity.Off : this.levelOf(rule, span);
      if (level !== UNSET) diagnostic.severity = level;
    }
    if (this.comments.size === 0) return;
    // A diagnostic about a whole file has no line, so any comment in the file will do.
    const key = keyOf(rule.code, span.hasPosition ? span.source.lineOf(span.start) : 0, span.source.path);
    if (!this.comments.has(key)) return;
    const comment = this.comments.get(key);
    comment.isMatched = true;
    if (diagnostic.severity === Severity.Error || this.policyLevel(rule, span) === Severity.Warning)
      comment.isOverruled = true;
    else diagnostic.severity = Severity.Off;
  }

  private policyLevel(rule: Rule, span: Span): i32 {
    const policy = this.policy;
    if (!policy || !policy.has(rule.code)) return UNSET;
    const levels = policy.get(rule.code);
    const path = joinPath(this.recipePath, span.source.path);
    for (let i = levels.length - 1; i >= 0; i--) if (levels[i].covers(path)) return levels[i].severity;
    return UNSET;
  }
}

function keyOf(code: string, line: i32, path: string): string {
  return `${code} ${line} ${path}`;
}
