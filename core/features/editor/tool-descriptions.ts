import { Char } from "../../base/chars";
import { Span } from "../../snapshot/source";
import { Token } from "../../syntax/script/kinds";
import { Lexer } from "../../syntax/script/lexer";
import { NOWHERE, Tokens } from "../../syntax/script/tokens";

const BUILT_IN = new Map<string, string>()
  .set("read", "Reads a file.")
  .set("bash", "Runs a shell command.")
  .set("edit", "Replaces text in a file.")
  .set("write", "Creates or overwrites a file.")
  .set("grep", "Searches the text of files.")
  .set("find", "Finds files by a glob.")
  .set("ls", "Lists a folder.");

/** What a tool does, or "". `literal` is its name in an extension's code; null for one of the host's. */
export function describeTool(name: string, literal: Span | null): string {
  if (!literal) return BUILT_IN.has(name) ? BUILT_IN.get(name) : "";
  // A check has no use for descriptions, so the module is read again.
  const tokens = new Tokens();
  tokens.reset(literal.source);
  if (!new Lexer(tokens, false).run()) return "";
  let own = 0;
  while (tokens.kind(own) !== Token.None && tokens.start(own) < literal.start) own++;
  const constant = tokens.kind(own - 3) === Token.Const ? own - 2 : NOWHERE;
  for (let at = 0; tokens.kind(at) !== Token.None; at++) {
    const isName = at === own || (constant !== NOWHERE && tokens.isName(at) && tokens.isSameWord(at, constant));
    if (isName && tokens.kind(at - 1) === Char.Colon && tokens.is(at - 2, "name"))
      return descriptionOf(tokens, tokens.parent(at));
  }
  return "";
}

/** Of the object that opens at a token: a string, or strings joined by `+`. */
function descriptionOf(tokens: Tokens, object: i32): string {
  let text = "";
  for (let item = object + 1; item !== NOWHERE && text === ""; item = tokens.nextItem(item)) {
    if (!tokens.is(item, "description")) continue;
    for (let at = item + 2; tokens.kind(at) === Token.Text && text.length < 1000; at += 2) {
      text += tokens.text(at);
      if (tokens.span(at + 1).raw !== "+") break;
    }
  }
  return text;
}
