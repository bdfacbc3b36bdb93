// The variables that hosts fill in a binding: `${NAME}`, `${NAME:-default}`, and `$env:NAME` as a whole value.

import { Char, isWordChar } from "../../base/chars";

/** Literal text; or a variable, with the text that stands for it when it is not set. */
class BindingPart {
  constructor(
    readonly variable: string | null,
    readonly text: string | null,
  ) {}
}

const WHOLE = "$env:";

export function partsOf(text: string): BindingPart[] {
  if (text.startsWith(WHOLE) && text.length > WHOLE.length && afterName(text, WHOLE.length) === text.length)
    return [new BindingPart(text.slice(WHOLE.length), null)];
  const parts: BindingPart[] = [];
  let taken = 0;
  for (let at = text.indexOf("${"); at >= 0; at = text.indexOf("${", at + 2)) {
    const nameEnd = afterName(text, at + 2);
    const hasDefault = text.slice(nameEnd, nameEnd + 2) === ":-";
    const end = hasDefault ? afterDefault(text, nameEnd + 2) : nameEnd;
    if (nameEnd === at + 2 || text.charCodeAt(end) !== Char.CloseBrace) continue;
    if (at > taken) parts.push(new BindingPart(null, text.slice(taken, at)));
    parts.push(new BindingPart(text.slice(at + 2, nameEnd), hasDefault ? text.slice(nameEnd + 2, end) : null));
    taken = end + 1;
  }
  if (taken < text.length) parts.push(new BindingPart(null, text.slice(taken)));
  return parts;
}

function afterName(text: string, from: i32): i32 {
  let at = from;
  while (isWordChar(text.charCodeAt(at))) at++;
  return at;
}

function afterDefault(text: string, from: i32): i32 {
  let at = from;
  while (at < text.length && !"${}".includes(text.charAt(at))) at++;
  return at;
}
