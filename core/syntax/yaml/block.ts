// Values that are laid out by indentation. Each function leaves the reader on the first token of a later line.

import { Char } from "../../base/chars";
import { Kind, Node, Style } from "../node";
import { readBlockScalar } from "./block-scalar";
import {
  checkLoweredMargin,
  failColonInValue,
  failIndentation,
  failMarkInLine,
  failNoColon,
  failNoDash,
  failTab,
  failTextAfterValue,
  holdsSpace,
  readsAsProse,
} from "./faults";
import { isOpenPlain, startInline } from "./flow";
import { checkImplicitKey, checkUnique, UniqueKeys } from "./keys";
import { continuation, endPlainInLine, finishPlain, plainStop } from "./plain-scalar";
import { mergeProperties, Properties, readProperties, startsProperty, withProperties } from "./properties";
import { isInlineSpace, isOpener, Reader } from "./reader";
import { readOneLineText, readWordKey } from "./shortcuts";

/** What stands before a value. */
export const enum Place {
  /** Nothing, or `---`. */
  Root,
  /** `key:` */
  AfterKey,
  /** `-` */
  AfterDash,
  /** `?`, or the `:` that answers it. */
  AfterExplicitMark,
}

/** Reads the value that belongs to a collection at `parentIndent`; the reader is just after its mark. */
export function readBlockValue(reader: Reader, parentIndent: i32, place: Place): Node {
  reader.margin = parentIndent + 1;
  const text = readOneLineText(reader, parentIndent);
  if (text) return text;
  let emptyAt = reader.at;
  let mayNest = place >= Place.AfterDash;
  // Properties on a line above belong to the value; those in its own line go to its first key, if it has one.
  let above: Properties | null = null;
  let inLine: Properties | null = null;
  reader.skip();
  while (true) {
    if (reader.atLineStart) {
      above = mergeProperties(reader, above, inLine);
      inLine = null;
      if (!holdsValue(reader, parentIndent, place)) {
        return withProperties(reader, emptyValue(reader, emptyAt, parentIndent, place), above);
      }
      mayNest = true;
    }
    if (!startsProperty(reader.char)) return readContent(reader, parentIndent, mayNest, above, inLine);
    if (mayNest) refuseTabBefore(reader, reader.at);
    inLine = readProperties(reader);
    emptyAt = inLine!.end;
    reader.skip();
  }
}

/** `mayNest` says whether a list or a mapping may start here. */
function readContent(
  reader: Reader,
  parentIndent: i32,
  mayNest: bool,
  above: Properties | null,
  inLine: Properties | null,
): Node {
  const start = inLine ? inLine.start : reader.at;
  const column = start - reader.lineStart;
  const char = reader.char;
  const startsLine = start === reader.firstToken;
  if (startsLine && reader.indent === 0 && !isOpener(char)) refuseTabBefore(reader, start);
  if (char === Char.Pipe || char === Char.Greater) {
    return withProperties(reader, readBlockScalar(reader, parentIndent), mergeProperties(reader, above, inLine));
  }
  if (reader.atMark(Char.Minus) || reader.atMark(Char.Question)) {
    if (!mayNest || inLine) failMarkInLine(reader);
    const collection =
      char === Char.Minus ? readList(reader, column, parentIndent) : readMapping(reader, column, null, start);
    return withProperties(reader, collection, above);
  }
  const node = startKey(reader);
  const hasColon = atColon(reader);
  if (hasColon ? mayNest : startsLine && isOpenPlain(node) && isAboveEntry(reader, node, column)) {
    return withProperties(reader, readMapping(reader, column, finishKey(reader, node, inLine), start), above);
  }
  finishInline(reader, node, parentIndent, hasColon);
  return withProperties(reader, node, mergeProperties(reader, above, inLine));
}

/** Reads the rest of a value that turned out not to be a key. */
function finishInline(reader: Reader, node: Node, parentIndent: i32, hasColon: bool): void {
  if (hasColon) {
    // To the host, `key: [a]: b` is two entries, and the second has an empty key. The reader stays on its colon.
    if (node.style === Style.Flow && !node.isAlias && reader.indent === parentIndent) return;
    failColonInValue(reader, node);
    takeRestOfLine(reader, node);
  } else if (isOpenPlain(node)) {
    finishPlain(reader, node);
    if (reader.margin <= parentIndent) checkLoweredMargin(reader, node);
  }
  reader.skip();
  if (reader.atLineStart) return;
  failTextAfterValue(reader, node);
  reader.dropLine();
}

/** A value that is left out. The host takes the last line, or the one after a key, for that value's indentation. */
function emptyValue(reader: Reader, at: i32, parentIndent: i32, place: Place): Node {
  const endsText = reader.at === reader.end && at < reader.lineStart;
  if (endsText || (place === Place.AfterKey && reader.indent === parentIndent)) {
    const line = endsText ? reader.lineStart : reader.afterBreak(reader.lineEnd(at));
    const tab = reader.afterSpaces(line);
    const isIndentation = reader.byte(tab) === Char.Tab && tab - line <= max(parentIndent, 0);
    if (isIndentation && reader.endsLine(reader.afterInlineSpace(tab))) failTab(reader, tab);
  }
  return reader.node(Kind.Null, at, at);
}

/** Whether the line that the reader has entered belongs to the value. A list may be level with its key. */
function holdsValue(reader: Reader, parentIndent: i32, place: Place): bool {
  if (reader.indent !== parentIndent) return reader.indent > parentIndent;
  return (place === Place.AfterKey || place === Place.AfterExplicitMark) && reader.atMark(Char.Minus);
}

function refuseTabBefore(reader: Reader, token: i32): void {
  for (let at = token - 1; at >= reader.lineStart && isInlineSpace(reader.byte(at)); at--) {
    if (reader.byte(at) === Char.Tab) failTab(reader, at);
  }
}

/** Whether a scalar that starts its line is better taken for a key that lacks its colon, as `key: value` follows. */
function isAboveEntry(reader: Reader, node: Node, column: i32): bool {
  const next = continuation(reader, node.end);
  if (next < 0 || next - reader.trimEnd(0, next) < column) return false;
  const stop = plainStop(reader, next);
  if (stop === next || reader.byte(stop) !== Char.Colon) return false;
  return column === 0 || (!holdsSpace(reader, next, stop) && !readsAsProse(reader, node));
}

/** Reads what may turn out to be a key, and may be empty. */
function startKey(reader: Reader): Node {
  const isEmpty = reader.atMark(Char.Colon) || reader.endsLine(reader.at);
  return isEmpty ? reader.node(Kind.Null, reader.at, reader.at) : startInline(reader);
}

/** Moves to the colon after a key, if there is one. */
function atColon(reader: Reader): bool {
  reader.at = reader.afterInlineSpace(reader.at);
  return reader.atMark(Char.Colon);
}

function finishKey(reader: Reader, key: Node, properties: Properties | null): Node {
  if (isOpenPlain(key)) endPlainInLine(key);
  return withProperties(reader, key, properties);
}

function takeRestOfLine(reader: Reader, node: Node): void {
  reader.at = reader.trimEnd(node.start, reader.lineEnd(reader.at));
  if (!isOpenPlain(node)) return;
  node.style = Style.Verbatim;
  node.end = reader.at;
  node.textEnd = reader.at;
}

/** Drops lines that are indented too far or with tabs, and returns whether the next is in the collection's column. */
function nextInColumn(reader: Reader, collection: Node, column: i32): bool {
  while (reader.indent >= column) {
    if (reader.leadingTab >= 0) failTab(reader, reader.leadingTab);
    // The host lets a colon that starts a line stand further right.
    else if (reader.indent === column || (collection.isMapping && reader.atMark(Char.Colon))) return true;
    else failIndentation(reader, collection);
    reader.dropLine();
  }
  return false;
}

function readList(reader: Reader, column: i32, parentIndent: i32): Node {
  refuseTabBefore(reader, reader.at);
  const list = reader.open(Kind.List, reader.at);
  list.style = Style.Block;
  while (reader.atMark(Char.Minus)) {
    reader.at++;
    reader.append(list, null, readBlockValue(reader, column, Place.AfterDash));
    if (!nextInColumn(reader, list, column)) break;
    if (column > parentIndent && !reader.atMark(Char.Minus)) failNoDash(reader, list);
  }
  reader.depth--;
  return list;
}

/** `firstKey` is there if the caller had to read it to see that this is a mapping. */
function readMapping(reader: Reader, column: i32, firstKey: Node | null, start: i32): Node {
  refuseTabBefore(reader, start);
  const mapping = reader.open(Kind.Mapping, firstKey ? firstKey.start : start);
  mapping.style = Style.Block;
  let keys: UniqueKeys | null = null;
  let key = firstKey;
  do {
    const keyStart = key ? start : reader.at;
    const word = !key ? readWordKey(reader) : null;
    if (word) {
      keys = checkUnique(reader, mapping, word, keys);
      reader.append(mapping, word, readBlockValue(reader, column, Place.AfterKey));
    } else if (!key && reader.atMark(Char.Question)) {
      reader.at++;
      key = readBlockValue(reader, column, Place.AfterExplicitMark);
      keys = checkUnique(reader, mapping, key, keys);
      reader.append(mapping, key, readExplicitValue(reader, mapping, column, key));
    } else if (!key && reader.atMark(Char.Minus)) {
      failIndentation(reader, mapping);
      reader.dropLine();
    } else {
      if (!key) key = readKey(reader, column);
      keys = checkUnique(reader, mapping, key, keys);
      reader.append(mapping, key, readImplicitValue(reader, column, key, keyStart));
    }
    key = null;
  } while (nextInColumn(reader, mapping, column));
  reader.depth--;
  return mapping;
}

function readKey(reader: Reader, column: i32): Node {
  reader.margin = column + 1;
  const properties = readProperties(reader);
  if (properties && (reader.atMark(Char.Minus) || reader.atMark(Char.Question))) failMarkInLine(reader);
  return finishKey(reader, startKey(reader), properties);
}

function readImplicitValue(reader: Reader, column: i32, key: Node, keyStart: i32): Node {
  const keyEnd = reader.at;
  if (!atColon(reader)) {
    reader.skip();
    if (reader.indent <= column || !reader.atMark(Char.Colon)) {
      failNoColon(reader, key);
      if (!reader.atLineStart || reader.at === keyStart) reader.dropLine();
      return reader.node(Kind.Null, key.end, key.end);
    }
  }
  checkImplicitKey(reader, keyStart, reader.atLineStart ? keyEnd : reader.at);
  reader.at++;
  return readBlockValue(reader, column, Place.AfterKey);
}

function readExplicitValue(reader: Reader, mapping: Node, column: i32, key: Node): Node {
  if (!nextInColumn(reader, mapping, column) || !reader.atMark(Char.Colon)) {
    return reader.node(Kind.Null, key.end, key.end);
  }
  reader.at++;
  return readBlockValue(reader, column, Place.AfterExplicitMark);
}
