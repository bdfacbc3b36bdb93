// Whether code is sure to run. Each test errs towards "cannot tell".

import { Char } from "../../base/chars";
import { Token } from "./kinds";
import { MAX_LOOKAHEAD, TOP, Tokens } from "./tokens";
import { isDeclarer, isParameterList } from "./usage";

/** The first `return` of a function's own, or the end of its body. */
export function firstExit(tokens: Tokens, body: i32): i32 {
  const end = tokens.after(body);
  let at = body + 1;
  while (at < end && tokens.kind(at) !== Token.Return) {
    const before = tokens.kind(at - 1);
    const isBlock = before === Token.ConditionEnd || before === Token.Branch || before === Token.Condition;
    const isBare = before === Char.Colon || before === Char.Semicolon || before === Char.CloseBrace;
    at = tokens.kind(at) === Char.OpenBrace && (isBlock || isBare) ? at + 1 : tokens.after(at);
  }
  return at;
}

function isCloser(kind: i32): bool {
  return (
    kind === Char.CloseParen || kind === Char.CloseBracket || kind === Char.CloseBrace || kind === Token.TemplateTail
  );
}

function beginsStatement(tokens: Tokens, at: i32): bool {
  return tokens.kind(at) >= Token.Prefix && tokens.kind(at) !== Token.Cast && tokens.startsStatement(at);
}

/** The token after the statement that `start` lies in, or after its brackets' content. */
export function statementEnd(tokens: Tokens, start: i32): i32 {
  let at = tokens.after(start);
  while (at < tokens.count && tokens.kind(at) !== Char.Semicolon && !isCloser(tokens.kind(at))) {
    const kind = tokens.kind(at);
    if (beginsStatement(tokens, at) || kind === Token.Export || (isDeclarer(kind) && tokens.isName(at + 1))) break;
    at = tokens.after(at);
  }
  return at;
}

/** Whether a `{` begins a value and not a block. */
export function opensObject(tokens: Tokens, brace: i32): bool {
  const before = tokens.kind(brace - 1);
  if (before === Char.Colon || before === Char.Comma || before === Char.Equals || before === Token.Return) return true;
  return before === Char.OpenParen || before === Char.OpenBracket;
}

/** Whether what follows this token in an expression may be skipped, or put off. */
function mayDivert(tokens: Tokens, at: i32): bool {
  const kind = tokens.kind(at);
  if (kind === Token.Arrow || kind === Token.Operator || kind === Char.Question || kind === Char.Semicolon) return true;
  if (kind === Token.ConditionEnd || kind === Token.Branch || kind === Token.Function || kind === Token.Class)
    return true;
  return tokens.isOptionalDot(at);
}

/** Whether the expression at `start` is evaluated whenever `block` runs that far. That is a `{`, a `=>` or `TOP`. */
export function runsIn(tokens: Tokens, start: i32, block: i32): bool {
  let at = start;
  for (let steps = 0; steps < MAX_LOOKAHEAD && at > block; steps++) {
    const parent = tokens.parent(at);
    if (at === block + 1 || (parent === block && beginsStatement(tokens, at))) return true;
    const kind = tokens.kind(--at);
    if (at === parent) {
      if (kind === Char.OpenBrace ? !opensObject(tokens, at) : isParameterList(tokens, at)) return false;
    } else if (mayDivert(tokens, at)) return false;
    else if (isCloser(kind)) at = tokens.partner(at);
    // Earlier items of a list do not matter.
    else if (kind === Char.Comma && parent !== block) at = parent + 1;
  }
  return false;
}

export function isInTry(tokens: Tokens, token: i32): bool {
  let open = tokens.parent(token);
  for (let steps = 0; open !== TOP && steps < MAX_LOOKAHEAD; steps++) {
    if (tokens.is(open - 1, "try")) return true;
    open = tokens.parent(open);
  }
  return false;
}
