import { Char } from "../../base/chars";
import { baseName } from "../../snapshot/paths";
import { Mention, ModuleFacts, PathCall } from "./facts";
import { functionAt } from "./functions";
import { Token } from "./kinds";
import { MAX_HOPS, MAX_LITERAL_BYTES, Names } from "./names";
import { NOWHERE, Tokens } from "./tokens";

const MAX_PATH_UNITS = 512;

/** Works out paths that are built from literals and the module's own location. They are relative to its folder. */
export class AssetReader {
  private readonly tokens: Tokens;
  private readonly fileName: string;
  /** Characters left to decode and join, in proportion to the file: paths built on paths could fill memory. */
  private budget: i32;
  /** The token after the expression that `pathAt` last read. */
  private end: i32 = 0;
  /** The last path ended in `...rest`. */
  private isOpenEnded: bool = false;

  constructor(
    private readonly facts: ModuleFacts,
    private readonly names: Names,
  ) {
    this.tokens = names.tokens;
    this.budget = MAX_PATH_UNITS + names.tokens.source.length;
    this.fileName = baseName(names.tokens.source.path);
  }

  /** Reads a call of `join`, `resolve` or `URL`, or a template. Those within one that was read add nothing. */
  read(maker: i32): void {
    if (maker < this.end) return;
    const tokens = this.tokens;
    let start = tokens.firstMember(maker);
    if (tokens.kind(start - 1) === Token.New) start--;
    this.isOpenEnded = false;
    const path = this.pathAt(start, 0);
    if (path === null) this.end = 0;
    else if (this.isOpenEnded) this.addHelper(start, path);
    else this.facts.assets.push(new Mention(path, tokens.span(start, this.end - 1)));
  }

  /** Records `function name(...rest) { return <path> }`, or the same as an arrow. */
  private addHelper(start: i32, path: string): void {
    const tokens = this.tokens;
    const rest = this.end - 2;
    // The parameter list is the nearest `(...` before the path.
    for (let open = start - 1; open > start - 2 * MAX_HOPS; open--) {
      if (tokens.kind(open + 1) !== Token.Spread || !tokens.isSameWord(open + 2, rest)) continue;
      const name = tokens.kind(open - 1) === Char.Equals ? open - 2 : open - 1;
      if (functionAt(tokens, this.names.definition(name))) this.facts.pathHelpers.set(tokens.text(name), path);
    }
  }

  /** Reads `name("a", "b")`, where the name may be a path helper of this module or of a neighbour. */
  readCall(callee: i32): void {
    const binding = this.names.meaning(callee);
    if (!binding || this.budget < 0) return;
    const tokens = this.tokens;
    const from = binding.from;
    const helpers = this.facts.pathHelpers;
    if (from ? !from.isRelative || binding.exportedAs === NOWHERE : helpers.size === 0) return;
    const declared = from ? binding.exportedAs : callee;
    if (tokens.end(declared) - tokens.start(declared) > MAX_LITERAL_BYTES) return;
    const name = tokens.text(declared);
    this.budget -= name.length;
    if (!from && !helpers.has(name)) return;
    this.isOpenEnded = false;
    const path = this.joined(from ? "." : helpers.get(name), callee + 1, callee + 1);
    if (path === null || this.isOpenEnded) return;
    const mention = new Mention(path, tokens.span(callee, tokens.partner(callee + 1)));
    if (from) this.facts.pathCalls.push(new PathCall(from, name, mention));
    else this.facts.assets.push(mention);
  }

  private pathAt(start: i32, depth: i32): string | null {
    const tokens = this.tokens;
    if (depth > MAX_HOPS || this.budget < 0) return null;
    if (tokens.kind(start) === Token.TemplateHead) return this.templatePath(start, depth);
    if (tokens.kind(start) === Token.New) return tokens.is(start + 1, "URL") ? this.urlPath(start + 2, depth) : null;
    if (tokens.kind(start) === Token.Import) {
      this.end = start + 5;
      if (tokens.is(start + 4, "dirname")) return ".";
      return tokens.is(start + 4, "url") || tokens.is(start + 4, "filename") ? this.fileName : null;
    }
    const last = tokens.kind(start + 1) === Char.Dot ? start + 2 : start;
    if (tokens.kind(last + 1) === Char.OpenParen) return this.callPath(last, depth);
    const binding = this.names.find(start);
    let path: string | null = null;
    if (binding && this.names.meaning(start)) {
      path = this.pathAt(this.names.definition(binding.token), depth + 1);
      if (!tokens.endsExpression(this.end)) return null;
    } else if (!binding && tokens.kind(start) === Token.Location) {
      path = tokens.is(start, "__dirname") ? "." : this.fileName;
    }
    this.end = start + 1;
    return path;
  }

  private callPath(callee: i32, depth: i32): string | null {
    const tokens = this.tokens;
    const isDirname = tokens.is(callee, "dirname");
    if (!isDirname && tokens.kind(callee) !== Token.PathMaker && !tokens.is(callee, "fileURLToPath")) return null;
    const base = this.pathAt(callee + 2, depth + 1);
    if (base === null) return null;
    this.budget -= base.length;
    return this.joined(isDirname ? `${base}/..` : base, callee + 1, this.end);
  }

  /** Appends the literal arguments of a call that follow the `(` or `,` at `from`. */
  private joined(base: string, call: i32, from: i32): string | null {
    const tokens = this.tokens;
    const close = tokens.partner(call);
    let path = base;
    for (let at = from; at < close - 1; at += 2) {
      if (at !== call && tokens.kind(at) !== Char.Comma) return null;
      if (tokens.kind(at + 1) === Token.Spread && at + 3 === close) {
        this.isOpenEnded = true;
        break;
      }
      const segment = this.segment(this.names.literal(at + 1));
      if (segment === null || path.length > MAX_PATH_UNITS) return null;
      // After such a segment `resolve` starts afresh, and `join` does not.
      if (segment.startsWith("/") && !tokens.is(call - 1, "join")) return null;
      path = `${path}/${segment}`;
      this.budget -= path.length;
    }
    this.end = close + 1;
    return path;
  }

  private segment(literal: i32): string | null {
    if (literal === NOWHERE || this.budget < 0) return null;
    this.budget -= this.tokens.end(literal) - this.tokens.start(literal);
    return this.tokens.text(literal);
  }

  /** `new URL("./x", base)`, from its `(`. */
  private urlPath(call: i32, depth: i32): string | null {
    const tokens = this.tokens;
    if (tokens.kind(call) !== Char.OpenParen || tokens.kind(call + 2) !== Char.Comma) return null;
    const base = this.pathAt(call + 3, depth + 1);
    if (base === null || !tokens.endsExpression(this.end)) return null;
    const relative = this.segment(this.names.literal(call + 1));
    if (relative === null || relative.startsWith("/") || relative.includes(":")) return null;
    this.end = tokens.after(call);
    if (tokens.is(this.end + 1, "pathname") || tokens.is(this.end + 1, "href")) this.end += 2;
    this.budget -= base.length;
    const isFolder = base.endsWith("/") || base.endsWith("/.") || base.endsWith("/..");
    return `${base}${isFolder ? "/" : "/../"}${relative}`;
  }

  /** A template that is a path in `${…}` and then text. */
  private templatePath(head: i32, depth: i32): string | null {
    const tokens = this.tokens;
    const base = tokens.is(head, "`${") ? this.pathAt(head + 1, depth + 1) : null;
    const tail = tokens.partner(head);
    if (base === null || this.end !== tail || tokens.end(tail) - tokens.start(tail) > MAX_PATH_UNITS) return null;
    const rest = this.segment(tail);
    this.end = tail + 1;
    this.budget -= base.length;
    return rest !== null && rest.startsWith("/") ? base + rest : null;
  }
}
