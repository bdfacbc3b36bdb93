import { Char } from "../../base/chars";
import { words } from "../../base/wording";
import { suffixOf } from "../../snapshot/paths";
import { Source } from "../../snapshot/source";
import { ApiReader } from "./api";
import { AssetReader } from "./assets";
import { ExportReader } from "./exports";
import { ImportKind, ModuleFacts, RegistrationKind } from "./facts";
import { ImportReader } from "./imports";
import { Token } from "./kinds";
import { Lexer } from "./lexer";
import { readNamedImports } from "./named-imports";
import { Names } from "./names";
import { RegistrationReader } from "./registrations";
import { BUCKETS, NOWHERE, TOP, Tokens } from "./tokens";
import { isTypeScriptAt, typeScriptFault } from "./typescript";
import { Evaluator, Script } from "./values";

export const SCRIPT_SUFFIXES = words("ts tsx mts cts js jsx mjs cjs");

/** The work that reading a module's registrations may take, for each of its tokens. */
const STEPS_PER_TOKEN = 64;

/** The kinds of token that `readDeclaration` looks at. */
const NOTABLE = kindSet([
  Token.Import,
  Token.Export,
  Token.Const,
  Token.Function,
  Token.Require,
  Token.CommonJs,
  Token.Location,
  Token.PathMaker,
  Token.TemplateHead,
  Token.HostMethod,
  Token.Text,
]);
const NOTABLE_IN_JAVASCRIPT = kindSet([Char.Colon, Token.Cast, Token.TypeWord], NOTABLE);

function kindSet(kinds: i32[], base: StaticArray<bool> = new StaticArray<bool>(256)): StaticArray<bool> {
  const set = StaticArray.slice<bool>(base);
  for (let i = 0; i < kinds.length; i++) set[kinds[i]] = true;
  return set;
}

/** Reads a TypeScript or JavaScript module. Give several calls the same `tokens` to save memory. */
export function scanModule(source: Source, tokens: Tokens = new Tokens()): ModuleFacts {
  const facts = new ModuleFacts();
  const reader = declarationsOf(source, facts, tokens);
  if (reader) reader.finish();
  return facts;
}

/** Reads a module again, and keeps its tokens. `facts` are those of the first time. */
export function reopenModule(source: Source, facts: ModuleFacts): Script {
  return new Script(facts, declarationsOf(source, new ModuleFacts(), new Tokens())!.names);
}

function declarationsOf(source: Source, facts: ModuleFacts, tokens: Tokens): ModuleReader | null {
  const suffix = suffixOf(source.path);
  tokens.reset(source);
  const lexer = new Lexer(tokens, suffix.endsWith("x"));
  facts.isReadable = lexer.run();
  facts.fault = lexer.fault;
  if (!facts.isReadable) return null;
  const isTypeScript = suffix.includes("ts");
  const reader = new ModuleReader(facts, tokens, isTypeScript, !isTypeScript && !lexer.guessed);
  reader.readNames();
  return reader;
}

/** One pass over the tokens finds imports, exports and the calls that are worth a closer look. */
class ModuleReader {
  readonly names: Names;
  private readonly imports: ImportReader;
  private readonly exports: ExportReader;
  private readonly topNames: i32[] = [];
  private readonly hostMethods: i32[] = [];
  private readonly pathMakers: i32[] = [];
  private knowsLocation: bool = false;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly tokens: Tokens,
    isTypeScript: bool,
    private readonly refusesTypes: bool,
  ) {
    const names = new Names(tokens);
    const imports = new ImportReader(facts, names, isTypeScript);
    this.names = names;
    this.imports = imports;
    this.exports = new ExportReader(facts, names, imports);
  }

  readNames(): void {
    const tokens = this.tokens;
    const notable = this.refusesTypes ? NOTABLE_IN_JAVASCRIPT : NOTABLE;
    for (let at = tokens.next(0, notable); at < tokens.count; at = tokens.next(at + 1, notable))
      at = this.readDeclaration(at);
    const names = this.names;
    for (let i = 0; i < names.imported.length; i++) names.read(names.bucketOf(names.imported[i].token));
  }

  finish(): void {
    const facts = this.facts;
    this.imports.settle();
    facts.defaultExport = this.exports.settle();
    if (this.refusesTypes && this.imports.typeMark !== NOWHERE) this.refuseType(this.imports.typeMark);
    const factory = this.exports.factory;
    readNamedImports(facts, this.names, factory);
    const api = new ApiReader(facts, this.names, factory);
    api.readFactory();
    for (let i = 0; i < this.topNames.length; i++) api.readHelper(this.topNames[i]);
    if (this.hostMethods.length > 0) this.readRegistrations();
    this.readAssets();
  }

  private readAssets(): void {
    const assets = new AssetReader(this.facts, this.names);
    for (let i = 0; this.knowsLocation && i < this.pathMakers.length; i++) assets.read(this.pathMakers[i]);
    for (let bucket = 0; this.facts.pathHelpers.size > 0 && bucket < BUCKETS; bucket++) this.names.read(bucket);
    const calls = this.names.literalCalls.slice().sort();
    for (let i = 0; i < calls.length; i++) assets.readCall(calls[i]);
  }

  private readRegistrations(): void {
    const facts = this.facts;
    const values = new Evaluator(STEPS_PER_TOKEN * (this.tokens.count + 64));
    const reader = new RegistrationReader(new Script(facts, this.names), values);
    for (let i = 0; i < this.hostMethods.length; i++) {
      const before = reader.found.length;
      values.metImport = false;
      const isRead = reader.read(this.hostMethods[i]);
      // With its name known, a registration is not worth reading other modules again.
      if (values.metImport && (!isRead || reader.found.length === before)) {
        reader.found.length = before;
        const isSupply = reader.kind === RegistrationKind.Tool || reader.kind === RegistrationKind.Provider;
        (isSupply ? facts.linkedSupplies : facts.linkedCalls).push(this.hostMethods[i]);
      } else if (!isRead) facts.hasUnreadTool = true;
    }
    facts.registrations = reader.found;
  }

  private refuseType(at: i32): void {
    const known = this.facts.fault;
    if (!known || known.span.start > this.tokens.start(at)) this.facts.fault = typeScriptFault(this.tokens.span(at));
  }

  /** Returns the last token that it has dealt with. */
  private readDeclaration(at: i32): i32 {
    const tokens = this.tokens;
    switch (tokens.kind(at)) {
      case Token.Import: {
        if (tokens.kind(at + 1) === Char.Dot) this.knowsLocation = true;
        const last = this.imports.read(at);
        if (last > at) tokens.markImport(at, last);
        return last;
      }
      case Token.Export:
        this.exports.read(at);
        break;
      case Token.Const:
      case Token.Function:
        if (tokens.parent(at) === TOP && tokens.isName(at + 1)) this.topNames.push(at + 1);
        break;
      case Char.Colon:
      case Token.Cast:
      case Token.TypeWord:
        if (isTypeScriptAt(tokens, at)) this.refuseType(at);
        break;
      case Token.Require:
        if (!tokens.isMember(at) && tokens.kind(at + 1) === Char.OpenParen) this.imports.call(at, ImportKind.Require);
        break;
      case Token.CommonJs:
        if (!tokens.isMember(at) && tokens.kind(at + 1) !== Char.Colon) this.exports.readCommonJs(at);
        break;
      case Token.Location:
        this.knowsLocation = true;
        break;
      case Token.PathMaker:
        if (tokens.kind(at + 1) === Char.OpenParen) this.pathMakers.push(at);
        break;
      case Token.TemplateHead:
        this.pathMakers.push(at);
        break;
      case Token.HostMethod:
        this.hostMethods.push(at);
        break;
      case Token.Text:
        if (tokens.kind(at - 1) === Char.OpenBracket && tokens.is(at, "registerTool")) this.facts.hasUnreadTool = true;
        break;
    }
    return at;
  }
}
