import { Char } from "../../base/chars";
import { Import, Need } from "./facts";
import { DEFAULT_NAME, Token } from "./kinds";
import { MAX_LOOKAHEAD, NOWHERE, TOP, Tokens } from "./tokens";

/** How many constants a value is followed through. */
export const MAX_HOPS = 8;
/** No name or path is longer; the limit keeps a constant that is used many times cheap. */
export const MAX_LITERAL_BYTES = 256;

const FILTER_SIZE = 1024;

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

/** A module's names, with no scopes: a name counts only if it has one meaning in the whole file. */
export class Names {
  readonly imported: Binding[] = [];
  private readonly byHash: Map<i32, Binding> = new Map<i32, Binding>();
  private readonly filter: StaticArray<bool> = new StaticArray<bool>(FILTER_SIZE);

  constructor(readonly tokens: Tokens) {}

  add(token: i32): Binding {
    const binding = new Binding(token);
    const hash = this.tokens.hash(token);
    this.filter[hash & (FILTER_SIZE - 1)] = true;
    if (this.byHash.has(hash)) {
      this.byHash.get(hash).isAmbiguous = true;
      binding.isAmbiguous = true;
    } else this.byHash.set(hash, binding);
    return binding;
  }

  /** Most names of a module are not declared at its top, and a bit rules them out sooner than the map. */
  private mayHave(hash: i32): bool {
    return this.filter[hash & (FILTER_SIZE - 1)] && this.byHash.has(hash);
  }

  find(token: i32): Binding | null {
    const tokens = this.tokens;
    if (!tokens.isName(token) || !this.mayHave(tokens.hash(token))) return null;
    const binding = this.byHash.get(tokens.hash(token));
    return tokens.isSameWord(binding.token, token) ? binding : null;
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
