// Signs of TypeScript that no JavaScript has, in a file that the host parses as JavaScript.

import { Char } from "../../base/chars";
import { Span } from "../../snapshot/source";
import { SyntaxFault } from "../document";
import { Token } from "./kinds";
import { Tokens } from "./tokens";
import { isDeclarer } from "./usage";

function declaresType(tokens: Tokens, word: i32): bool {
  if (!tokens.isName(word + 1) || tokens.startsLine(word + 1)) return false;
  const next = tokens.kind(word + 2);
  const isDeclaration = next === Char.OpenBrace || next === Char.Equals || next === Char.Less || next === Token.Extends;
  return isDeclaration && (tokens.startsStatement(word) || tokens.kind(word - 1) === Token.Export);
}

function annotates(tokens: Tokens, colon: i32): bool {
  const before = tokens.kind(colon - 1);
  if (before === Char.Question) return true;
  if (before === Char.CloseParen) {
    const open = tokens.partner(colon - 1);
    return tokens.kind(open - 1 - i32(tokens.isName(open - 1))) === Token.Function;
  }
  if (!tokens.isName(colon - 1)) return false;
  const lead = tokens.kind(colon - 2);
  if (isDeclarer(lead)) return true;
  return (lead === Char.OpenParen || lead === Char.Comma) && tokens.kind(tokens.parent(colon)) === Char.OpenParen;
}

function casts(tokens: Tokens, word: i32): bool {
  if (tokens.startsLine(word) || tokens.startsLine(word + 1) || !tokens.endsValue(word - 1)) return false;
  const isRenaming = tokens.kind(tokens.parent(word) - 1) === Token.Export;
  return !isRenaming && (tokens.isName(word + 1) || tokens.kind(word + 1) === Token.Const);
}

/** For a `:`, an `as` or a word that can declare a type, outside an import. */
export function isTypeScriptAt(tokens: Tokens, at: i32): bool {
  const kind = tokens.kind(at);
  return kind === Char.Colon
    ? annotates(tokens, at)
    : kind === Token.Cast
      ? casts(tokens, at)
      : declaresType(tokens, at);
}

export function typeScriptFault(span: Span): SyntaxFault {
  const help = 'end the file\'s name with ".ts", or remove the types';
  return new SyntaxFault(span, "this is TypeScript, and the file is loaded as JavaScript", help);
}
