import { Char } from "../../base/chars";
import { suffixOf } from "../../snapshot/paths";
import { Source } from "../../snapshot/source";
import { AssetReader } from "./assets";
import { ExportReader, FunctionParts } from "./exports";
import { DefaultExport, ImportKind, ModuleFacts } from "./facts";
import { ImportReader } from "./imports";
import { Token } from "./kinds";
import { Lexer } from "./lexer";
import { Names } from "./names";
import { RegistrationReader } from "./registrations";
import { Tokens } from "./tokens";
import { isBound, isValue } from "./usage";

/** Reads a TypeScript or JavaScript module. Give several calls the same `tokens` to save memory. */
export function scanModule(source: Source, tokens: Tokens = new Tokens()): ModuleFacts {
  const facts = new ModuleFacts();
  const suffix = suffixOf(source.path);
  tokens.reset(source);
  const lexer = new Lexer(tokens, suffix.endsWith("x"));
  facts.isReadable = lexer.run();
  facts.fault = lexer.fault;
  if (facts.isReadable) new ModuleReader(facts, tokens, suffix.includes("ts")).read();
  return facts;
}

/** Two passes over the tokens: one for declarations, and one for the uses of what they declare. */
class ModuleReader {
  private readonly names: Names;
  private readonly imports: ImportReader;
  private readonly exports: ExportReader;
  /** First and last token of each import declaration, where names are not uses. */
  private readonly declarations: i32[] = [];
  private readonly hostMethods: i32[] = [];
  private readonly pathMakers: i32[] = [];
  private readonly literalCalls: i32[] = [];
  private knowsLocation: bool = false;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly tokens: Tokens,
    isTypeScript: bool,
  ) {
    const names = new Names(tokens);
    const imports = new ImportReader(facts, names, isTypeScript);
    this.names = names;
    this.imports = imports;
    this.exports = new ExportReader(facts, names, imports);
  }

  read(): void {
    const facts = this.facts;
    for (let at = 0; at < this.tokens.count; at++) at = this.readDeclaration(at);
    this.readUses();
    this.imports.settle();
    facts.defaultExport = this.exports.settle();
    const factory = this.exports.factory;
    if (factory ? this.passesOn(factory) : facts.defaultExport === DefaultExport.Unknown) facts.sharesApi = true;

    const registrations = new RegistrationReader(facts, this.names, factory);
    for (let i = 0; i < this.hostMethods.length; i++) registrations.read(this.hostMethods[i]);
    const assets = new AssetReader(facts, this.names);
    for (let i = 0; this.knowsLocation && i < this.pathMakers.length; i++) assets.read(this.pathMakers[i]);
    for (let i = 0; i < this.literalCalls.length; i++) assets.readCall(this.literalCalls[i]);
  }

  /** Returns the last token that it has dealt with. */
  private readDeclaration(at: i32): i32 {
    const tokens = this.tokens;
    switch (tokens.kind(at)) {
      case Token.Import: {
        if (tokens.kind(at + 1) === Char.Dot) this.knowsLocation = true;
        const last = this.imports.read(at);
        if (last > at) {
          this.declarations.push(at);
          this.declarations.push(last);
        }
        return last;
      }
      case Token.Export:
        this.exports.read(at);
        break;
      case Token.Const:
      case Token.Variable:
      case Token.Function:
      case Token.Class:
        if (tokens.isName(at + 1)) this.names.add(at + 1);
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

  private readUses(): void {
    const tokens = this.tokens;
    const declarations = this.declarations;
    let start = 0;
    for (let i = 0; i <= declarations.length; i += 2) {
      const isLast = i === declarations.length;
      const end = isLast ? tokens.count : declarations[i];
      for (let at = start; at < end; at++) if (tokens.isName(at) && !tokens.isMember(at)) this.readUse(at);
      if (!isLast) start = declarations[i + 1] + 1;
    }
  }

  private readUse(at: i32): void {
    const tokens = this.tokens;
    const binding = this.names.find(at);
    if (!binding || binding.token === at || binding.isAmbiguous) return;
    binding.isMentioned = true;
    if (isBound(tokens, at)) binding.isAmbiguous = true;
    else if (binding.from && !binding.isUsedAsValue) binding.isUsedAsValue = isValue(tokens, at);
    if (tokens.kind(at + 1) === Char.OpenParen && tokens.kind(at + 2) === Token.Text) this.literalCalls.push(at);
  }

  /** Whether the factory does more with its parameter than to use its members. */
  private passesOn(factory: FunctionParts): bool {
    const tokens = this.tokens;
    const api = factory.firstParameter;
    if (!tokens.isName(api)) return tokens.kind(api) !== Char.CloseParen;
    for (let at = factory.body; at < tokens.count; at++) {
      if (tokens.hash(at) !== tokens.hash(api) || !tokens.isName(at) || tokens.isMember(at)) continue;
      if (tokens.kind(at + 1) !== Char.Dot) return true;
    }
    return false;
  }
}
