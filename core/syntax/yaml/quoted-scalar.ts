import { Char } from "../../base/chars";
import { readHex } from "../json-string";
import { Kind, Node, Style } from "../node";
import { failUnclosed } from "./faults";
import { Reader } from "./reader";
import { escapedCharacter, hexEscapeLength } from "./scalar-text";

export function readQuoted(reader: Reader): Node {
  const quote = reader.char;
  const isDouble = quote === Char.DoubleQuote;
  const node = reader.node(Kind.String, reader.at, reader.at);
  node.textStart++;
  let badEscape = -1;
  let at = node.textStart;
  while (true) {
    at = reader.find(at, quote, isDouble ? Char.Backslash : quote, Char.LineFeed);
    const char = reader.byte(at);
    if (char === quote && (isDouble || reader.byte(at + 1) !== quote)) break;
    if (char === Char.End || (char === Char.LineFeed && !reader.continuesScalar(at + 1))) {
      return cutAtLineEnd(reader, node);
    }
    node.style = isDouble ? Style.DoubleQuoted : Style.SingleQuoted;
    if (char === Char.LineFeed || reader.isBreak(at + 1)) at++;
    else {
      if (isDouble && badEscape < 0 && !isEscape(reader, at)) badEscape = at;
      at += 2;
    }
  }
  if (badEscape >= 0) {
    reader.fail(
      badEscape,
      reader.source.nextCodePoint(badEscape + 1),
      "in double quotes a backslash starts an escape, and YAML has no such escape",
      "write the backslash twice, or use single quotes",
    );
  }
  node.textEnd = at;
  node.end = at + 1;
  reader.at = node.end;
  return node;
}

function isEscape(reader: Reader, backslash: i32): bool {
  const letter = reader.byte(backslash + 1);
  const digits = hexEscapeLength(letter);
  return digits > 0 ? <u32>readHex(reader.source, backslash + 2, digits) <= 0x10ffff : escapedCharacter(letter) >= 0;
}

/** A quote that is never closed takes only its own line, so that the lines below are still read. */
function cutAtLineEnd(reader: Reader, node: Node): Node {
  node.style = Style.Verbatim;
  node.end = reader.lineEnd(node.start);
  node.textEnd = node.end;
  failUnclosed(reader, node, false);
  reader.at = node.end;
  return node;
}
