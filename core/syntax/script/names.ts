import { Char } from "../../base/chars";
import { Import, Need } from "./facts";
import { DEFAULT_NAME, Token } from "./kinds";
import { BUCKETS, MAX_LOOKAHEAD, NOWHERE, TOP, Tokens } from "./tokens";
import { assignsProperty, isBound, isProbe, isValue, mayChange } from "./usage";

/** How many constants a value is followed through. */
export const MAX_HOPS = 8;
/** No name or path is longer; the limit keeps a constant that is used many times cheap. */
export const MAX_LITERAL_BYTES = 256;

/** A name that the module declares or imports. */
export class Binding {
  from: Import | null = null;
  /** The token of the name that `from` exports it under, or of `*`; `NOWHERE` for the default export. */
  exportedAs: i32 = NOWHERE;
  /** Declared twice or also a parameter, so a use may mean either. */
  isAmbiguous: bool = false;
  isMentioned: bool = false;
  isUsedAsValue: bool = false;
  /** Its value may get another name, or more items. */
  isChanged: bool = false;
  gainsProperties: bool = false;
  isCalled: bool = false;
  /** The module asks whether it is there. */
  isProbed: bool = false;
  need: Need = Need.Never;

  constructor(readonly token: i32) {}
}

/**
 * A module's names, with no scopes: a name counts only if it has one meaning in the whole file. Most are never asked
 * about, so the declarations and uses in a bucket are read when the first of its names is.
 */
export class Names {
  readonly imported: Binding[] = [];
  /** The names that are called with a string first, among the buckets that have been read. */
  readonly literalCalls: i32[] = [];
  private readonly byHash: Map<i32, Binding> = new Map<i32, Binding>();
  private readonly isRead: StaticArray<bool> = new StaticArray<bool>(BUCKETS);
  /** Rules out most names sooner than the map. */
  private readonly hasBindings: StaticArray<bool> = new StaticArray<bool>(BUCKETS);

  constructor(readonly tokens: Tokens) {}

  add(token: i32): Binding {
    const binding = new Binding(token);
    const hash = this.tokens.hash(token);
    this.hasBindings[this.bucketOf(token)] = true;
    if (this.byHash.has(hash)) {
      this.byHash.get(hash).isAmbiguous = true;
      binding.isAmbiguous = true;
    } else this.byHash.set(hash, binding);
    return binding;
  }

  /** Call it once all imports are added. */
  read(bucket: i32): void {
    if (this.isRead[bucket]) return;
    this.isRead[bucket] = true;
    const tokens = this.tokens;
    for (let at = tokens.lastIn(bucket); at >= 0; at = tokens.previousInBucket(at)) {
      const lead = tokens.kind(at - 1);
      if (lead >= Token.Const && lead <= Token.Class && !tokens.isInImport(at)) this.add(at);
    }
    let binding: Binding | null = null;
    for (let at = tokens.lastIn(bucket); at >= 0; at = tokens.previousInBucket(at)) {
      if (!binding || !tokens.isSameWord(binding.token, at)) binding = this.known(at);
      if (binding && binding.token !== at && !tokens.isInImport(at)) this.readUse(binding, at);
    }
  }

  private readUse(binding: Binding, at: i32): void {
    const tokens = this.tokens;
    if (mayChange(tokens, at)) binding.isChanged = true;
    else if (assignsProperty(tokens, at)) binding.gainsProperties = true;
    if (binding.isAmbiguous) return;
    binding.isMentioned = true;
    if (isBound(tokens, at)) binding.isAmbiguous = true;
    else if (binding.from) this.readImportedUse(binding, at);
    if (tokens.kind(at + 1) === Char.OpenParen && tokens.kind(at + 2) === Token.Text) this.literalCalls.push(at);
  }

  private readImportedUse(binding: Binding, at: i32): void {
    const tokens = this.tokens;
    if (tokens.kind(at + 1) === Char.OpenParen) binding.isCalled = true;
    else if (isProbe(tokens, at)) binding.isProbed = true;
    if (binding.need !== Need.Never || !isValue(tokens, at)) return;
    binding.isUsedAsValue = true;
    if (tokens.kind(tokens.parent(at) - 1) !== Token.Export) binding.need = Need.Sometime;
  }

  /** Among the imports, and the buckets that have been read. */
  known(token: i32): Binding | null {
    const tokens = this.tokens;
    const hash = tokens.hash(token);
    if (!this.hasBindings[hash & (BUCKETS - 1)] || !tokens.isName(token) || !this.byHash.has(hash)) return null;
    const binding = this.byHash.get(hash);
    return tokens.isSameWord(binding.token, token) ? binding : null;
  }

  bucketOf(name: i32): i32 {
    return this.tokens.hash(name) & (BUCKETS - 1);
  }

  find(token: i32): Binding | null {
    if (this.tokens.isName(token)) this.read(this.bucketOf(token));
    return this.known(token);
  }

  /** The one declaration that a use can mean. */
  meaning(use: i32): Binding | null {
    const binding = this.find(use);
    if (!binding || binding.isAmbiguous) return null;
    const scope = this.tokens.parent(binding.token);
    return binding.from || scope === TOP || (scope < use && use < this.tokens.partner(scope)) ? binding : null;
  }

  /** Where the value of the constant or function declared at `name` begins, or `NOWHERE`. */
  definition(name: i32): i32 {
    const tokens = this.tokens;
    if (tokens.kind(name - 1) === Token.Function) return name - 1;
    if (tokens.kind(name - 1) !== Token.Const) return NOWHERE;
    let at = name + 1;
    if (tokens.kind(at) === Char.Colon) {
      for (let steps = 0; steps < MAX_LOOKAHEAD && tokens.kind(at) !== Char.Equals; steps++) {
        if (tokens.kind(at) === Char.Semicolon || tokens.kind(at) === Token.Const) break;
        at = tokens.after(at);
      }
    }
    return tokens.kind(at) === Char.Equals ? at + 1 : NOWHERE;
  }

  /** The expression at `start`, or what it stands for if it is only a name. */
  resolve(start: i32): i32 {
    let at = start;
    for (let hops = 0; hops < MAX_HOPS && this.tokens.endsExpression(at + 1); hops++) {
      const binding = this.meaning(at);
      const value = binding ? this.definition(binding.token) : NOWHERE;
      if (value === NOWHERE) break;
      at = value;
    }
    return at;
  }

  /** The string token that an expression comes to, or `NOWHERE`. */
  literal(start: i32): i32 {
    const tokens = this.tokens;
    const at = this.resolve(start);
    const isWhole = tokens.kind(at) === Token.Text && tokens.endsExpression(at + 1);
    return isWhole && tokens.end(at) - tokens.start(at) <= MAX_LITERAL_BYTES ? at : NOWHERE;
  }

  /** The `{` of the object that an expression comes to, also through `defineTool`; or `NOWHERE`. */
  object(start: i32): i32 {
    const tokens = this.tokens;
    let at = this.resolve(start);
    if (tokens.is(at, "defineTool")) {
      const call = tokens.callOf(at);
      if (call === NOWHERE || !tokens.endsExpression(tokens.after(call))) return NOWHERE;
      at = this.resolve(call + 1);
    }
    return tokens.kind(at) === Char.OpenBrace && tokens.endsExpression(tokens.after(at)) ? at : NOWHERE;
  }

  /** The hash of the name that an import is exported under. */
  importedName(binding: Binding): i32 {
    return binding.exportedAs === NOWHERE ? DEFAULT_NAME : this.tokens.hash(binding.exportedAs);
  }
}
