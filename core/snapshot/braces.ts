import { Char } from "../base/chars";
import { MAX_PATH_LENGTH } from "../base/limits";
import { isOneOf } from "../base/strings";
import { Snapshot } from "./snapshot";

const MAX_EXPANSIONS = 256;

/**
 * The shell-dialect globs that one of minimatch's stands for: `*.{ts,js}` is two. Null when it has what `Glob` cannot
 * match, such as `@(a|b)` or `{1..9}`, so that the caller can stay silent.
 */
export function expandBraces(snapshot: Snapshot, pattern: string): string[] | null {
  if (pattern.length > MAX_PATH_LENGTH) return null;
  const patterns = [pattern];
  for (let i = 0; i < patterns.length; ) {
    const text = patterns[i];
    let open = -1;
    let close = 0;
    for (; close < text.length; close++) {
      const char = text.charCodeAt(close);
      if (char === Char.OpenParen && isOneOf(text.charCodeAt(close - 1), "@+*?!")) return null;
      if (char === Char.Backslash) close++;
      else if (char === Char.OpenBrace) open = close;
      else if (char === Char.CloseBrace && open >= 0) break;
    }
    if (close >= text.length) {
      i++;
      continue;
    }
    const choices = text.slice(open + 1, close).split(",");
    if (choices.length < 2 || patterns.length + choices.length > MAX_EXPANSIONS) return null;
    if (!snapshot.spend((choices.length * text.length) << 3)) return null;
    for (let j = 0; j < choices.length; j++) {
      patterns[j === 0 ? i : patterns.length] = text.slice(0, open) + choices[j] + text.slice(close + 1);
    }
  }
  return patterns;
}
