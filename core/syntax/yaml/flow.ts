// Values that need no indentation: scalars, aliases, `[lists]` and `{mappings}`.

import { Char } from "../../base/chars";
import { Kind, Node, Style } from "../node";
import { readAlias } from "./anchors";
import { failTab, failUnclosed } from "./faults";
import { checkImplicitKey, checkUnique, UniqueKeys } from "./keys";
import { finishPlain, startPlain } from "./plain-scalar";
import { mergeProperties, Properties, readProperties, startsProperty, withProperties } from "./properties";
import { readQuoted } from "./quoted-scalar";
import { isCloser, Reader } from "./reader";

/** Reads the value that starts here. One that comes back as `Style.Plain` and is no alias has had only its first line. */
export function startInline(reader: Reader): Node {
  const char = reader.char;
  if (char === Char.DoubleQuote || char === Char.SingleQuote) return readQuoted(reader);
  if (char === Char.OpenBracket) return readCollection(reader, Kind.List, Char.CloseBracket);
  if (char === Char.OpenBrace) return readCollection(reader, Kind.Mapping, Char.CloseBrace);
  return char === Char.Star ? readAlias(reader) : startPlain(reader);
}

export function isOpenPlain(node: Node): bool {
  return node.style === Style.Plain && !node.isAlias;
}

/** Moves to the next token and returns its first byte: `Char.End` if its line is not indented enough to go on. */
function peek(reader: Reader): i32 {
  reader.skip();
  const char = reader.char;
  if (!reader.atLineStart || reader.indent >= reader.margin) return char;
  // The last bracket may stand right below its key.
  const closesAll = isCloser(char) && reader.flowDepth === 1 && reader.indent === reader.margin - 1;
  if (closesAll) return char;
  if (reader.leadingTab >= 0) failTab(reader, reader.leadingTab);
  return Char.End;
}

function endsItem(char: i32): bool {
  return char === Char.Comma || isCloser(char) || char === Char.End;
}

function readCollection(reader: Reader, kind: Kind, closer: i32): Node {
  const start = reader.at++;
  const node = reader.open(kind, start);
  node.style = Style.Flow;
  reader.flowDepth++;
  let keys: UniqueKeys | null = null;
  let reached = start + 1;
  let char = peek(reader);
  while (!isCloser(char) && char !== Char.End) {
    if (char === Char.Comma) reader.failAt(reader.at, "there is no item before this comma", "remove the comma");
    else {
      keys = readItem(reader, node, keys);
      reached = node.end;
      char = peek(reader);
    }
    if (char === Char.Comma) reached = ++reader.at;
    else if (!endsItem(char)) skipMissingComma(reader, node);
    char = peek(reader);
  }
  reader.flowDepth--;
  reader.depth--;
  node.end = char === Char.End ? reader.afterInlineSpace(reached) : ++reader.at;
  node.textEnd = node.end;
  if (char !== closer) failUnclosed(reader, node, char !== Char.End);
  return node;
}

function skipMissingComma(reader: Reader, collection: Node): void {
  const fault = reader.failAt(
    reader.at,
    "expected a comma or a closing bracket before this",
    'separate items with ",", and put text that holds ": " or brackets in quotes',
  );
  fault.related = reader.source.span(collection.start, collection.start + 1);
  fault.relatedMessage = "opened here";
  if (reader.char === Char.Colon) reader.at++;
}

/** Reads an entry of a mapping, or an item of a list, which may be a mapping of one entry. */
function readItem(reader: Reader, collection: Node, keys: UniqueKeys | null): UniqueKeys | null {
  const start = reader.at;
  const isExplicit = reader.atMark(Char.Question);
  if (isExplicit) reader.at++;
  const first = readValue(reader);
  // After a quote or a bracket, as in JSON, a colon needs no space.
  const isJsonLike = first.end > first.start && (first.isQuoted || (first.style === Style.Flow && !first.isAlias));
  const hasColon = peek(reader) === Char.Colon && (isJsonLike || reader.atMark(Char.Colon));
  if (collection.isMapping) {
    const index = checkUnique(reader, collection, first, keys);
    reader.append(collection, first, readValueOf(reader, first, hasColon));
    return index;
  }
  if (hasColon || isExplicit) {
    if (!isExplicit) checkImplicitKey(reader, start, reader.at);
    const pair = reader.open(Kind.Mapping, first.start);
    pair.style = Style.Flow;
    reader.append(pair, first, readValueOf(reader, first, hasColon && reader.at < reader.end));
    reader.depth--;
    reader.append(collection, null, pair);
  } else reader.append(collection, null, first);
  return null;
}

function readValueOf(reader: Reader, key: Node, hasColon: bool): Node {
  if (!hasColon) return reader.node(Kind.Null, key.end, key.end);
  reader.at++;
  const value = readValue(reader);
  if (value.end > value.start) refuseCommentBelow(reader);
  return value;
}

/** The host does not see the line break between an entry and a comment in the first column. */
function refuseCommentBelow(reader: Reader): void {
  let end = reader.afterInlineSpace(reader.at);
  if (reader.byte(end) === Char.Hash) end = reader.lineEnd(end);
  const below = reader.afterBreak(end);
  if (!reader.isBreak(end) || reader.byte(below) !== Char.Hash) return;
  reader.failAt(below, "the host refuses a comment that is not indented here", "indent it");
}

function readValue(reader: Reader): Node {
  let emptyAt = reader.at;
  let properties: Properties | null = null;
  while (startsProperty(peek(reader))) {
    properties = mergeProperties(reader, properties, readProperties(reader));
    emptyAt = properties!.end;
  }
  if (endsItem(peek(reader)) || reader.atMark(Char.Colon)) {
    return withProperties(reader, reader.node(Kind.Null, emptyAt, emptyAt), properties);
  }
  if (reader.atMark(Char.Minus) || reader.atMark(Char.Question)) {
    reader.failAt(reader.at, "this mark cannot stand inside brackets", "remove it, or put it in quotes");
  }
  const node = startInline(reader);
  if (isOpenPlain(node)) finishPlain(reader, node);
  return withProperties(reader, node, properties);
}
