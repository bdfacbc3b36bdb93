// Tells uses of a name apart by the tokens around them. Each test errs towards "cannot tell".

import { Char, isLower } from "../../base/chars";
import { Token } from "./kinds";
import { NOWHERE, Tokens } from "./tokens";

function isListStart(kind: i32): bool {
  return kind === Char.OpenParen || kind === Char.OpenBrace || kind === Char.OpenBracket || kind === Char.Comma;
}

export function isDeclarer(kind: i32): bool {
  return kind === Token.Const || kind === Token.Variable;
}

export function isParameterList(tokens: Tokens, open: i32): bool {
  if (tokens.kind(open) !== Char.OpenParen) return false;
  const close = tokens.partner(open);
  if (tokens.kind(close) === Token.ConditionEnd) return tokens.is(open - 1, "catch");
  const next = tokens.kind(close + 1);
  if (next === Token.Arrow || next === Char.OpenBrace) return true;
  return next === Char.Colon && tokens.kind(tokens.firstMember(open - 1) - 1) !== Char.Question;
}

/** Whether a name is a parameter, or is declared by destructuring. */
export function isBound(tokens: Tokens, name: i32): bool {
  const before = tokens.kind(name - 1);
  const next = tokens.kind(name + 1);
  if (next === Token.Arrow) return before !== Char.Colon;
  if (next === Char.Dot || next === Char.OpenParen || !(isListStart(before) || before === Token.Spread)) return false;
  const parent = tokens.parent(name);
  if (tokens.kind(parent) === Char.OpenParen) return next === Char.Colon || isParameterList(tokens, parent);
  if (next === Char.Colon || !isListStart(tokens.kind(parent))) return false;
  if (isDeclarer(tokens.kind(parent - 1))) return true;
  return isListStart(tokens.kind(parent - 1)) && isParameterList(tokens, tokens.parent(parent));
}

/** Whether a use may rename the object, or add to the list, that a name stands for. */
export function mayChange(tokens: Tokens, name: i32): bool {
  const next = tokens.kind(name + 1);
  if (next === Char.Comma) return tokens.is(name - 2, "assign");
  if (next !== Char.Dot) return next === Char.OpenBracket && tokens.kind(tokens.after(name + 1)) === Char.Equals;
  const then = tokens.kind(name + 3);
  if (then !== Char.OpenParen) return then === Char.Equals && tokens.is(name + 2, "name");
  return tokens.is(name + 2, "push") || tokens.is(name + 2, "unshift") || tokens.is(name + 2, "splice");
}

/** `a.b = …` and `a.b ??= …` */
export function assignsProperty(tokens: Tokens, name: i32): bool {
  if (tokens.kind(name + 1) !== Char.Dot) return false;
  return tokens.kind(name + 3 + i32(tokens.kind(name + 3) === Token.Operator)) === Char.Equals;
}

/** After `const x =`, or first among a call's arguments. */
function isValueSlot(tokens: Tokens, at: i32): bool {
  const before = tokens.kind(at - 1);
  if (before === Char.OpenParen) return tokens.isName(at - 2) && !isParameterList(tokens, at - 1);
  if (before !== Char.Equals) return before === Token.Return;
  return isDeclarer(tokens.kind((tokens.kind(at - 2) === Char.CloseBrace ? tokens.partner(at - 2) : at - 2) - 1));
}

/** By custom, `name` and `SOME_NAME` are values; `Name` and `NAME` can be types. */
function isSpeltAsValue(tokens: Tokens, name: i32): bool {
  const source = tokens.source;
  const start = tokens.start(name);
  const end = tokens.end(name);
  return (
    isLower(source.at(start)) || (!isLower(source.at(start + 1)) && source.find(start, end, Char.Underscore) < end)
  );
}

/** Whether a name stands where no type can, so that TypeScript keeps its import. */
export function isValue(tokens: Tokens, name: i32): bool {
  const before = tokens.kind(name - 1);
  const last = tokens.lastMember(name);
  const next = tokens.kind(last + 1);
  if (before === Token.Typeof) return next === Token.Operator;
  if (before === Token.New || before === Token.Await || before === Token.Default || before === Token.Operator)
    return true;
  // `void` is also a type, and `in` is also part of one.
  if (before === Token.Prefix && !tokens.startsLine(name) && !tokens.is(name - 1, "in")) return true;
  if (before === Token.Extends) return tokens.kind(name - 2) === Token.Class || tokens.kind(name - 3) === Token.Class;
  const call = tokens.callOf(last);
  if (call !== NOWHERE && !tokens.startsLine(call)) return last > name || !isParameterList(tokens, call);
  if (isValueSlot(tokens, name)) return true;
  const parent = tokens.parent(name);
  if (
    tokens.kind(parent) === Char.OpenBrace &&
    (next === Char.Comma || next === Char.CloseBrace || next === Token.Cast)
  ) {
    if (isListStart(before) && tokens.kind(parent - 1) === Token.Export) {
      return !tokens.is(tokens.after(parent), "from");
    }
    const isKeyed = before === Char.Colon && isListStart(tokens.kind(name - 3));
    if (isKeyed && isValueSlot(tokens, parent)) return true;
  }
  const isKey = next === Char.Colon || next === Char.Question || next === Char.Equals;
  return last === name && !isKey && isSpeltAsValue(tokens, name);
}

/** Whether a use asks if the name is there, as code for several hosts does. */
export function isProbe(tokens: Tokens, name: i32): bool {
  const before = tokens.kind(name - 1);
  const next = tokens.kind(name + 1);
  if (next === Char.Dot) return tokens.isOptionalDot(name + 1);
  if (before === Token.Typeof) return next === Token.Operator;
  return (
    next === Token.ConditionEnd || next === Char.Question || tokens.is(name + 1, "??") || tokens.is(name + 1, "&&")
  );
}
