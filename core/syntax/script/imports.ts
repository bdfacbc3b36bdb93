import { Char } from "../../base/chars";
import { SyntaxFault } from "../document";
import { Import, ImportKind, Loading, ModuleFacts } from "./facts";
import { isInTry } from "./flow";
import { Token } from "./kinds";
import { Names } from "./names";
import { NOWHERE, TOP, Tokens } from "./tokens";

/** One item of `{ a, type b, c as d }`. */
export class ListItem {
  isType: bool = false;
  /** The name before `as`. */
  original: i32 = NOWHERE;
  /** The name after it; `original` if there is none. */
  alias: i32 = NOWHERE;
  private next: i32;

  constructor(
    private readonly tokens: Tokens,
    private readonly list: i32,
  ) {
    this.next = list + 1;
  }

  /** Moves to the next item, if there is one. */
  advance(): bool {
    const tokens = this.tokens;
    const first = this.next;
    const close = tokens.partner(this.list);
    let end = first;
    while (end < close && tokens.kind(end) !== Char.Comma) end = tokens.after(end);
    // `type` and `as` are names too, so only the number of words tells what they are.
    this.isType = (end - first) % 2 === 0;
    this.original = first + i32(this.isType);
    this.alias = end - 1;
    this.next = end + 1;
    return end > first;
  }
}

/** Finds the imports of every form. */
export class ImportReader {
  /** A `type` within an import, if there is one. */
  typeMark: i32 = NOWHERE;
  private readonly tokens: Tokens;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly names: Names,
    private readonly isTypeScript: bool,
  ) {
    this.tokens = names.tokens;
  }

  add(kind: ImportKind, specifier: i32, isTypeOnly: bool): Import {
    const found = new Import(this.facts.imports.length, kind, this.tokens.text(specifier), this.tokens.span(specifier));
    found.isTypeOnly = isTypeOnly;
    if (isTypeOnly) found.loading = Loading.Never;
    this.facts.imports.push(found);
    return found;
  }

  /** The specifier of a `from "…"` that stands at `at`, or `NOWHERE`. */
  specifierAt(at: i32): i32 {
    return this.tokens.is(at, "from") && this.tokens.kind(at + 1) === Token.Text ? at + 1 : NOWHERE;
  }

  /** Whether a list has items, and all are marked `type`. */
  hasOnlyTypes(list: i32): bool {
    const item = new ListItem(this.tokens, list);
    while (item.advance()) if (!item.isType) return false;
    return this.tokens.partner(list) > list + 1;
  }

  /** Reads what begins with the word `import`, and returns its last token. */
  read(keyword: i32): i32 {
    const tokens = this.tokens;
    let at = keyword + 1;
    if (tokens.kind(at) === Char.OpenParen) {
      this.call(keyword, ImportKind.Dynamic);
      return keyword;
    }
    // Within brackets, an import is part of a `declare module`.
    const isAmbient = tokens.parent(keyword) !== TOP;
    if (tokens.kind(at) === Token.Text) {
      this.add(ImportKind.Static, at, isAmbient);
      return at;
    }
    const next = tokens.kind(at + 1);
    const isModified = next !== Char.Comma && next !== Char.Equals && this.specifierAt(at + 1) === NOWHERE;
    const isMarked = isModified && tokens.is(at, "type");
    if (isMarked || (isModified && tokens.is(at, "defer"))) at++;

    const whole = tokens.isName(at) ? at++ : NOWHERE;
    if (whole !== NOWHERE && tokens.kind(at) === Char.Equals) {
      if (tokens.kind(at + 1) !== Token.Require || tokens.kind(at + 3) !== Token.Text) return keyword;
      const found = this.add(ImportKind.Equals, at + 3, isMarked || isAmbient);
      if (tokens.kind(keyword - 1) !== Token.Export) this.bind(found, whole, NOWHERE);
      return at + 3;
    }
    if (whole !== NOWHERE && tokens.kind(at) === Char.Comma) at++;
    const group = at;
    const hasList = tokens.kind(group) === Char.OpenBrace;
    const specifier = this.specifierAt(hasList ? tokens.after(at) : tokens.kind(at) === Char.Star ? at + 3 : at);
    if (specifier === NOWHERE) return keyword;

    const hasOnlyTypes = whole === NOWHERE && hasList && this.hasOnlyTypes(group);
    const found = this.add(ImportKind.Static, specifier, isMarked || isAmbient || hasOnlyTypes);
    if (whole !== NOWHERE) this.bind(found, whole, NOWHERE);
    if (tokens.kind(group) === Char.Star) this.bind(found, group + 2, group);
    if (hasList) {
      const item = new ListItem(tokens, group);
      while (item.advance()) {
        if (item.isType) this.typeMark = item.original - 1;
        else this.bind(found, item.alias, item.original);
      }
    }
    if (isMarked) this.typeMark = keyword + 1;
    return specifier;
  }

  private bind(from: Import, name: i32, exportedAs: i32): void {
    if (from.isTypeOnly) return;
    const earlier = this.names.known(name);
    if (earlier && earlier.from && !this.facts.fault)
      this.facts.fault = new SyntaxFault(this.tokens.span(name), "this name is imported twice", "remove one of them");
    const binding = this.names.add(name);
    binding.from = from;
    binding.exportedAs = this.tokens.is(exportedAs, "default") ? NOWHERE : exportedAs;
    if (this.isTypeScript) from.loading = Loading.Never;
    this.names.imported.push(binding);
  }

  /** `import(…)` or `require(…)`. */
  call(callee: i32, kind: ImportKind): void {
    const tokens = this.tokens;
    const end = tokens.after(callee + 1);
    const next = tokens.kind(callee + 3);
    if (tokens.kind(callee + 2) !== Token.Text || (next !== Char.CloseParen && next !== Char.Comma)) {
      this.facts.hasComputedImport = true;
      return;
    }
    const isDynamic = kind === ImportKind.Dynamic;
    const isAwaited = tokens.kind(callee - 1) === Token.Await;
    const namesType =
      tokens.kind(end) === Char.Dot && tokens.kind(end + 2) !== Char.OpenParen && !tokens.is(end + 1, "then");
    const isType = isDynamic && this.isTypeScript && (namesType || tokens.kind(callee - 1) === Token.Typeof);
    const found = this.add(kind, callee + 2, isType);
    const isPlain = !isDynamic || (isAwaited && tokens.endsExpression(end));
    if (!isType && !(isPlain && this.runsOnLoad(callee - i32(isAwaited)))) found.loading = Loading.Guarded;
    found.isCaught = tokens.is(end + 1, "catch") || isInTry(tokens, callee);
  }

  /** Whether an expression begins a statement at the top level, or the value of a declaration there. */
  private runsOnLoad(start: i32): bool {
    const tokens = this.tokens;
    if (tokens.parent(start) !== TOP) return false;
    if (tokens.kind(start - 1) !== Char.Equals) return tokens.startsStatement(start);
    const target = tokens.kind(start - 2) === Char.CloseBrace ? tokens.partner(start - 2) : start - 2;
    return tokens.kind(target - 1) === Token.Const || tokens.kind(target - 1) === Token.Variable;
  }

  /** Once every use of the names is known: which imports TypeScript keeps. */
  settle(): void {
    const imported = this.names.imported;
    for (let i = 0; i < imported.length; i++) {
      const binding = imported[i];
      const from = binding.from!;
      if (binding.isUsedAsValue && !binding.isAmbiguous) from.loading = Loading.Always;
      else if (binding.isMentioned || binding.isAmbiguous) from.loading = max(from.loading, Loading.Perhaps);
    }
  }
}
