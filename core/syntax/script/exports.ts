import { Char } from "../../base/chars";
import { DefaultExport, ImportKind, Mention, ModuleFacts } from "./facts";
import { ImportReader, ListItem } from "./imports";
import { Token } from "./kinds";
import { Names } from "./names";
import { MAX_LOOKAHEAD, NOWHERE, TOP, Tokens } from "./tokens";

/** Where the parts of a function are. */
export class FunctionParts {
  constructor(
    readonly firstParameter: i32,
    /** Its `{`, or the `=>` before an expression. */
    readonly body: i32,
  ) {}
}

/** The function that is written at `start`, if one is. */
export function functionAt(tokens: Tokens, start: i32): FunctionParts | null {
  let at = tokens.kind(start) === Token.Async ? start + 1 : start;
  const isArrow = tokens.kind(at) !== Token.Function;
  let parameter = at;
  if (!isArrow) at = tokens.callOf(tokens.isName(at + 1) ? at + 1 : at);
  if (tokens.kind(at) === Char.OpenParen) parameter = at + 1;
  else if (!tokens.isName(at)) return null;
  at = tokens.after(at);
  const opener = isArrow ? Token.Arrow : Char.OpenBrace;
  if (tokens.kind(at) === Char.Colon) {
    at = tokens.after(at + 1);
    for (let steps = 0; steps < MAX_LOOKAHEAD && tokens.kind(at) !== opener; steps++) {
      if (tokens.kind(at) === Char.Semicolon) return null;
      at = tokens.after(at);
    }
  }
  if (tokens.kind(at) !== opener) return null;
  return new FunctionParts(parameter, isArrow && tokens.kind(at + 1) === Char.OpenBrace ? at + 1 : at);
}

/** Finds the default export, in either module system, and the functions that are exported by name. */
export class ExportReader {
  /** The default export, if it is a function of this module. */
  factory: FunctionParts | null = null;
  private readonly tokens: Tokens;
  /** Where the default export's value begins. */
  private value: i32 = NOWHERE;
  /** CommonJS exports are used in a way that may add a default. */
  private isOpaque: bool = false;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly names: Names,
    private readonly imports: ImportReader,
  ) {
    this.tokens = names.tokens;
  }

  private setDefault(first: i32, last: i32, value: i32): void {
    // Of several assignments any may be the one that counts; overloads of a function are all alike.
    if (this.value !== NOWHERE && this.tokens.kind(value) !== Token.Function) this.isOpaque = true;
    this.value = value;
    this.facts.defaultSpan = this.tokens.span(first, last);
  }

  private addFunction(name: i32): void {
    this.facts.exportedFunctions.push(new Mention(this.tokens.text(name), this.tokens.span(name)));
  }

  /** Reads what begins with the word `export`. */
  read(keyword: i32): void {
    const tokens = this.tokens;
    const isType = tokens.is(keyword + 1, "type") || tokens.parent(keyword) !== TOP;
    const at = keyword + 1 + <i32>tokens.is(keyword + 1, "type");
    const kind = tokens.kind(at);
    if (kind === Char.OpenBrace) this.readList(at, isType);
    else if (kind === Char.Star) {
      const isNamed = tokens.kind(at + 1) === Token.Cast;
      const specifier = this.imports.specifierAt(isNamed ? at + 3 : at + 1);
      if (specifier !== NOWHERE) this.imports.add(ImportKind.Reexport, specifier, isType);
      if (isNamed && tokens.is(at + 2, "default")) this.isOpaque = true;
    } else if (isType) return;
    else if (kind === Token.Default || kind === Char.Equals) {
      if (!tokens.is(at + 1, "interface")) this.setDefault(keyword, at, at + 1);
    } else {
      const name = kind === Token.Async ? at + 2 : at + 1;
      if (functionAt(tokens, this.names.definition(name))) this.addFunction(name);
    }
  }

  private readList(list: i32, isType: bool): void {
    const tokens = this.tokens;
    const imports = this.imports;
    const specifier = imports.specifierAt(tokens.after(list));
    const from =
      specifier !== NOWHERE ? imports.add(ImportKind.Reexport, specifier, isType || imports.hasOnlyTypes(list)) : null;
    const item = new ListItem(tokens, list);
    while (!isType && item.advance()) {
      if (item.isType || !tokens.is(item.alias, "default")) continue;
      this.setDefault(item.original, item.alias, item.original);
      if (from && tokens.is(item.original, "default")) this.facts.defaultFrom = from;
      else if (from) this.isOpaque = true;
    }
  }

  /** Reads what begins with `module` or `exports`. */
  readCommonJs(first: i32): void {
    const tokens = this.tokens;
    const isModule = tokens.is(first, "module");
    if (isModule && !tokens.is(first + 2, "exports")) return;
    const exports = isModule ? first + 2 : first;
    const last = tokens.lastMember(exports);
    const isAssigned = tokens.kind(last + 1) === Char.Equals;
    if (last > exports && !tokens.is(exports + 2, "default")) {
      if (isAssigned && functionAt(tokens, last + 2)) this.addFunction(last);
    } else if (isAssigned && (isModule || last > exports)) this.setDefault(first, last, last + 2);
    else this.isOpaque = true;
  }

  /** Once every name is known: what the default export is. */
  settle(): DefaultExport {
    if (this.isOpaque) return DefaultExport.Unknown;
    if (this.facts.defaultFrom) return DefaultExport.Reexported;
    if (this.value === NOWHERE) return DefaultExport.Absent;
    const tokens = this.tokens;
    const value = this.names.resolve(this.value);
    this.factory = functionAt(tokens, value);
    if (this.factory) return DefaultExport.Function;
    const binding = tokens.endsExpression(value + 1) ? this.names.meaning(value) : null;
    if (binding && binding.from && binding.exportedAs === NOWHERE) {
      this.facts.defaultFrom = binding.from;
      return DefaultExport.Reexported;
    }
    return this.isNoFunction(value) ? DefaultExport.NotFunction : DefaultExport.Unknown;
  }

  private isNoFunction(value: i32): bool {
    const tokens = this.tokens;
    const kind = tokens.kind(value);
    // The host calls it without `new`, which a class refuses.
    if (kind === Token.Class) return true;
    const object = this.names.object(value);
    if (object === NOWHERE) {
      const isLiteral = kind === Token.Text || kind === Token.Literal || kind === Token.Constant;
      return (isLiteral || kind === Char.OpenBracket) && tokens.endsExpression(tokens.after(value));
    }
    // The host also takes an object's own `default`.
    for (let at = object + 1; at < tokens.partner(object); at = tokens.after(at)) {
      if (tokens.kind(at) === Token.Spread || tokens.is(at, "default")) return false;
    }
    return true;
  }
}
