// Pi's `Key`, with which an extension may spell a shortcut: `Key.ctrlShift("p")` is "ctrl+shift+p".

import { Char } from "../../base/chars";
import { snakeCase } from "../../base/name-words";
import { Token } from "./kinds";
import { NOWHERE } from "./tokens";
import { Place } from "./values";

/** The shortcut that a whole expression of this form stands for, or null. */
export function shortcutAt(place: Place): string | null {
  const tokens = place.tokens;
  const binding = place.script.names.meaning(place.at);
  const isKey =
    binding !== null &&
    binding.from !== null &&
    binding.from!.specifier.endsWith("/pi-tui") &&
    tokens.is(binding.exportedAs, "Key");
  if (!isKey || tokens.kind(place.at + 1) !== Char.Dot || !tokens.endsExpression(lastTokenOf(place) + 1)) return null;
  const member = tokens.text(place.at + 2);
  // Of the symbols, Pi binds only these two, so the others may keep their names.
  if (lastTokenOf(place) === place.at + 2) return member === "hyphen" ? "-" : member === "rightbracket" ? "]" : member;
  const inner = place.to(place.at + 4);
  let key: string | null = null;
  if (inner.kind === Token.Text && tokens.endsExpression(inner.at + 1)) key = tokens.text(inner.at);
  else if (lastTokenOf(inner) === inner.at + 2) key = shortcutAt(inner);
  return key !== null ? `${snakeCase(member).replaceAll("_", "+")}+${key}` : null;
}

/** Of `Key.name` or `Key.name(…)`. */
export function lastTokenOf(place: Place): i32 {
  const call = place.tokens.callOf(place.at + 2);
  return call !== NOWHERE ? place.tokens.partner(call) : place.at + 2;
}
