// Tells the bytes that are not UTF-8 and change a meaning from those in a comment.

import { lowerAscii } from "../base/strings";
import { suffixOf } from "../snapshot/paths";
import { REPLACEMENT_BYTES, Source, Span } from "../snapshot/source";
import { yamlOf } from "./parsed";
import { Token } from "./script/kinds";
import { Lexer } from "./script/lexer";
import { SCRIPT_SUFFIXES } from "./script/module";
import { Tokens } from "./script/tokens";

/** The offset of the first U+FFFD in a value or in prose, or the file's length. */
export function findDamagedValue(source: Source): i32 {
  const suffix = lowerAscii(suffixOf(source.path));
  if (suffix === "yaml" || suffix === "yml") return firstOutside(source, yamlOf(source).comments);
  if (SCRIPT_SUFFIXES.includes(suffix)) return firstInString(source, suffix.endsWith("x"));
  return suffix === "md" || suffix === "json" ? source.findDamage(0) : source.length;
}

function firstOutside(source: Source, comments: Span[]): i32 {
  let at = source.findDamage(0);
  for (let i = 0; i < comments.length && comments[i].start <= at; i++)
    if (at < comments[i].end) at = source.findDamage(comments[i].end);
  return at;
}

function firstInString(source: Source, mayHoldJsx: bool): i32 {
  const tokens = new Tokens();
  tokens.reset(source);
  new Lexer(tokens, mayHoldJsx).run();
  let at = source.findDamage(0);
  for (let i = 0; i < tokens.count; i++) {
    if (at < tokens.start(i)) at = source.findDamage(tokens.start(i));
    // Code that looks for U+FFFD has it alone between quotes.
    const isAlone = tokens.end(i) - tokens.start(i) === REPLACEMENT_BYTES.length + 2;
    if (at < tokens.end(i) && !isAlone && tokens.kind(i) !== Token.Literal) return at;
  }
  return source.length;
}
