import { Char, isDigit } from "../../base/chars";
import { Kind, Node, Style } from "../node";
import { failTab, failTextAfterHeader } from "./faults";
import { Reader } from "./reader";
import { blockLayout, Chomping } from "./scalar-text";

/** Reads a `|` or `>` scalar, and moves to the token after it. */
export function readBlockScalar(reader: Reader, parentIndent: i32): Node {
  const node = reader.node(Kind.String, reader.at, reader.at);
  node.style = reader.char === Char.Pipe ? Style.Literal : Style.Folded;
  let chomping = Chomping.Clip;
  let stated = 0;
  while (true) {
    const char = reader.byte(++reader.at);
    if (chomping === Chomping.Clip && char === Char.Minus) chomping = Chomping.Strip;
    else if (chomping === Chomping.Clip && char === Char.Plus) chomping = Chomping.Keep;
    else if (stated === 0 && isDigit(char) && char !== Char.Zero) stated = char - Char.Zero;
    else break;
  }
  node.end = reader.at;
  reader.skipInLine();
  if (!reader.endsLine(reader.at)) {
    failTextAfterHeader(reader, node);
    reader.at = reader.lineEnd(reader.at);
  }
  node.textStart = reader.afterBreak(reader.at);
  const firstIndent = firstLineIndent(reader, node.textStart, parentIndent, stated === 0);
  reader.margin = stated > 0 ? max(parentIndent, 0) + stated : max(firstIndent, parentIndent + 1);
  node.layout = blockLayout(reader.margin, chomping);
  const next = readLines(reader, node, firstIndent);
  if (chomping === Chomping.Keep) node.textEnd = next;
  const text = reader.afterSpaces(next);
  if (reader.byte(text) === Char.Tab) failTab(reader, text);
  reader.enterLine(next);
  return node;
}

/** The indentation of the first line that is not empty. */
function firstLineIndent(reader: Reader, start: i32, parentIndent: i32, setsMargin: bool): i32 {
  let widest = start;
  let widestIndent = 0;
  let line = start;
  let text = reader.afterSpaces(line);
  while (reader.isBreak(text)) {
    if (text - line > widestIndent) {
      widest = line;
      widestIndent = text - line;
    }
    line = reader.afterBreak(text);
    text = reader.afterSpaces(line);
  }
  const indent = text - line;
  if (setsMargin && widestIndent > indent && indent > parentIndent && text < reader.end) {
    if (reader.isDocumentMarker(line)) return indent;
    reader.fail(widest, widest + widestIndent, "this empty line has more spaces than the text below", "remove them");
  }
  return indent;
}

/** Stretches the node over its lines, less the empty ones at its end; returns the start of the line after them all. */
function readLines(reader: Reader, node: Node, firstIndent: i32): i32 {
  const margin = reader.margin;
  let line = node.textStart;
  node.textEnd = line;
  while (line < reader.end) {
    const text = reader.afterSpaces(line);
    const isEmpty = reader.isBreak(text);
    if (margin === 0 ? reader.isDocumentMarker(line) : text - line < margin && !isEmpty) break;
    const end = isEmpty ? text : reader.lineEnd(text);
    if (end > text) node.end = end;
    if (end > text || text - line > firstIndent) node.textEnd = end;
    line = reader.afterBreak(end);
  }
  while (reader.byte(node.end - 1) <= Char.Space) node.end--;
  return line;
}
