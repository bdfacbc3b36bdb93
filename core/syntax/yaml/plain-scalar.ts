import { Char, isSpace } from "../../base/chars";
import { Kind, Node, Style } from "../node";
import { typePlain } from "./core-schema";
import { failReservedStart } from "./faults";
import { typeAsOlderVersion } from "./older-version";
import { isFlowMark, isSpaceOrEnd, Reader } from "./reader";

/** Where unquoted text stops in this line: at `: `, a comment, the line's end, or a mark of an open flow collection. */
export function plainStop(reader: Reader, start: i32): i32 {
  const inFlow = reader.flowDepth > 0;
  for (let at = start; at < reader.end; at++) {
    if (!inFlow) at = reader.find(at, Char.Colon, Char.Hash, Char.LineFeed);
    const char = reader.byte(at);
    if (char === Char.Colon) {
      const next = reader.byte(at + 1);
      if (isSpaceOrEnd(next) || (inFlow && isFlowMark(next))) return at;
    } else if (char === Char.LineFeed) return at > start && reader.byte(at - 1) === Char.Return ? at - 1 : at;
    else if (char === Char.Hash ? isSpace(reader.byte(at - 1)) : isFlowMark(char)) return at;
  }
  return reader.end;
}

function isReserved(char: i32): bool {
  if (char === Char.At || char === Char.Backtick || char === Char.Percent) return true;
  return char === Char.Pipe || char === Char.Greater || isFlowMark(char);
}

/** Reads the first line of a plain scalar, which is all that a key may have. `finishPlain` reads the rest. */
export function startPlain(reader: Reader): Node {
  const start = reader.at;
  const reserved = isReserved(reader.char);
  const node = readPlainLine(reader, reserved ? start + 1 : start);
  if (reserved) failReservedStart(reader, node);
  return node;
}

/** Takes the text up to `from` as it is, whatever it holds. */
export function readPlainLine(reader: Reader, from: i32): Node {
  const start = reader.at;
  reader.at = reader.trimEnd(from, plainStop(reader, from));
  const node = reader.node(Kind.String, start, reader.at);
  node.style = Style.Plain;
  return node;
}

/** The start of the next line's text if it may continue a plain scalar that has reached `offset`, or -1. */
export function continuation(reader: Reader, offset: i32): i32 {
  let at = reader.afterInlineSpace(offset);
  if (!reader.isBreak(at)) return -1;
  while (reader.isBreak(at)) {
    const line = reader.afterBreak(at);
    if (!reader.continuesScalar(line)) return -1;
    at = reader.afterInlineSpace(line);
  }
  return at;
}

/** Reads the lines that continue a plain scalar, short of one that looks like an entry of a block mapping. */
export function finishPlain(reader: Reader, node: Node): void {
  const firstLineEnd = node.end;
  for (let text = continuation(reader, node.end); text >= 0; text = continuation(reader, node.end)) {
    const stop = plainStop(reader, text);
    if (stop === text || (reader.flowDepth === 0 && reader.byte(stop) === Char.Colon)) break;
    node.end = reader.trimEnd(text, stop);
  }
  reader.at = node.end;
  node.textEnd = node.end;
  if (node.end !== firstLineEnd) return;
  endPlainInLine(node);
  if (reader.isOlderVersion && node.isString) typeAsOlderVersion(node);
}

export function endPlainInLine(node: Node): void {
  node.style = Style.Verbatim;
  typePlain(node);
}
