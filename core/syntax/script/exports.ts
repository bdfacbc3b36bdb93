import { Char } from "../../base/chars";
import { ExportNames } from "./export-names";
import { DefaultExport, ImportKind, Mention, ModuleFacts } from "./facts";
import { FunctionParts, functionAt } from "./functions";
import { ImportReader, ListItem } from "./imports";
import { DEFAULT_NAME, Token } from "./kinds";
import { Names } from "./names";
import { NOWHERE, TOP, Tokens } from "./tokens";

/** Finds the default export, in either module system, and the functions that are exported by name. */
export class ExportReader {
  /** The default export, if it is a function of this module. */
  factory: FunctionParts | null = null;
  private readonly tokens: Tokens;
  private readonly exported: ExportNames;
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
    this.exported = new ExportNames(facts, names);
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
      const from = specifier !== NOWHERE ? this.imports.add(ImportKind.Reexport, specifier, isType) : null;
      if (isNamed) this.exported.add(at + 2, NOWHERE);
      else if (from) this.facts.starExports.push(from);
      if (isNamed && tokens.is(at + 2, "default")) this.isOpaque = true;
    } else if (tokens.parent(keyword) !== TOP) return;
    else if (kind === Token.Default || kind === Char.Equals) {
      if (kind === Char.Equals) this.facts.hasHiddenExports = true;
      if (tokens.is(at + 1, "interface")) return;
      this.setDefault(keyword, at, at + 1);
      this.exported.add(at, at + 1).name = DEFAULT_NAME;
    } else {
      this.exported.readDeclaration(keyword);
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
    while (item.advance()) {
      this.exported.readItem(item, from, isType || item.isType);
      if (isType || item.isType || !tokens.is(item.alias, "default")) continue;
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
    this.facts.hasHiddenExports = true;
    const exports = isModule ? first + 2 : first;
    const last = tokens.lastMember(exports);
    const isAssigned = tokens.kind(last + 1) === Char.Equals;
    if (last > exports && !tokens.is(exports + 2, "default")) {
      if (isAssigned && functionAt(tokens, last + 2)) this.addFunction(last);
    } else if (isAssigned && (isModule || last > exports)) {
      this.setDefault(first, last, last + 2);
      this.facts.assignsDefault = last > exports;
    } else this.isOpaque = true;
  }

  /** Once every name is known: what the default export is. */
  settle(): DefaultExport {
    this.exported.settle();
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
      if (tokens.is(at, "default") && tokens.is(this.value - 2, "exports")) this.facts.assignsDefault = true;
      if (tokens.kind(at) === Token.Spread || tokens.is(at, "default")) return false;
    }
    return true;
  }
}
