import { Char } from "../../base/chars";
import { Source } from "../../snapshot/source";
import { Document, FaultKind } from "../document";
import { Edit, Fix } from "../edit";
import { Kind, mappingValues, Style } from "../node";
import { Place, readBlockValue } from "./block";
import { readDirectives } from "./directives";
import { failIndentation } from "./faults";
import { blameHiddenCause } from "./hidden-causes";
import { DOCUMENT_EDGE, isCloser, isSpaceOrEnd, Reader } from "./reader";

const BOM_LENGTH = 3;

/**
 * Reads the bytes from `start` to `end` as one YAML 1.2 document with the core schema, as the host's parser (the npm
 * package `yaml`) does. After a fault it reads on as well as it can.
 */
export function parseYaml(source: Source, start: i32 = 0, end: i32 = source.length): Document {
  const document = new Document(source, start);
  const reader = new Reader(source, document, start, end);
  const bom = enterDocument(reader);
  const first = reader.at;
  if (readDirectives(reader) && !atMarker(reader, Char.Minus)) {
    reader.failAt(
      first,
      '"%" starts a directive, which needs a "---" line after it',
      "if this is text, put it in quotes",
    );
  }
  if (atMarker(reader, Char.Minus)) reader.at += 3;
  document.root = readBlockValue(reader, DOCUMENT_EDGE, Place.Root);
  if (bom >= 0) checkLineAfterBom(reader, bom);
  if (atMarker(reader, Char.Dot)) passMarker(reader);
  if (reader.failed) dropStrayOpener(reader);
  if (reader.at < end) salvage(reader);
  if (reader.failed) blameHiddenCause(reader, start);
  return document;
}

/** Moves to the first token. Any line up to it may begin with a byte-order mark; returns the last one's offset, or -1. */
function enterDocument(reader: Reader): i32 {
  let bom = -1;
  reader.enterLine(reader.at);
  while (reader.at === reader.lineStart && startsWithBom(reader) && (bom < 0 || reader.at > bom + BOM_LENGTH)) {
    bom = reader.at;
    reader.enterLine(bom + BOM_LENGTH);
  }
  return bom;
}

function startsWithBom(reader: Reader): bool {
  return reader.char === 0xef && reader.byte(reader.at + 1) === 0xbb && reader.byte(reader.at + 2) === 0xbf;
}

/** The host counts neither spaces nor dashes as indentation in the line of a byte-order mark. */
function checkLineAfterBom(reader: Reader, bom: i32): void {
  const root = reader.document.root;
  if (root.style !== Style.Block || root.items.length === 0) return;
  const first = root.items[0];
  const lineEnd = reader.lineEnd(bom);
  const isIndented = root.start < lineEnd && reader.byte(bom + BOM_LENGTH) === Char.Space && root.items.length > 1;
  if (!isIndented && !(root.isList && first.start < lineEnd && first.end > first.start)) return;
  const fault = reader.failAt(bom, "the host misreads this line after a byte-order mark", "save the file without one");
  fault.fix = new Fix("Remove the byte-order mark", true, [new Edit(fault.span, "")]);
}

/** At `---` or `...` */
function atMarker(reader: Reader, char: i32): bool {
  return reader.indent === DOCUMENT_EDGE && reader.char === char;
}

/** Passes a `---` or `...` line. Only the second is in order, and only at the end of the text. */
function passMarker(reader: Reader): void {
  const start = reader.at;
  const endsDocument = reader.char === Char.Dot;
  reader.at += 3;
  if (endsDocument) {
    reader.skip();
    readDirectives(reader);
    if (reader.at === reader.end) return;
  }
  reader.fail(
    start,
    start + 3,
    "a second YAML document starts here, and the host reads only files with one",
    "remove this line, or indent it if it is part of a text",
  );
}

/** An unclosed bracket in the first line has swallowed the file. If keys seem to follow, goes back to them. */
function dropStrayOpener(reader: Reader): void {
  const document = reader.document;
  const root = document.root;
  if (root.style !== Style.Flow || document.fault!.kind !== FaultKind.Syntax) return;
  const below = reader.afterBreak(reader.lineEnd(root.start));
  if (isCloser(reader.byte(root.end - 1)) || isSpaceOrEnd(reader.byte(below))) return;
  const comments = document.comments;
  while (comments.length > 0 && comments[comments.length - 1].start >= below) comments.pop();
  document.root = reader.node(Kind.Null, root.start, root.start);
  reader.enterLine(below);
}

/** Refuses what follows the root, but keeps its entries, as they may hold the file's name. */
function salvage(reader: Reader): void {
  const document = reader.document;
  // A new mapping, because an alias may share the items of one that was read.
  const entries = reader.node(Kind.Mapping, document.root.start, document.root.end);
  entries.style = Style.Block;
  let part = document.root;
  while (true) {
    const items = mappingValues(part.isAlias ? null : part);
    for (let i = 0; i < items.length; i++) reader.append(entries, items[i].key, items[i]);
    reader.count(reader.at);
    if (reader.at === reader.end) break;
    if (reader.indent === DOCUMENT_EDGE) passMarker(reader);
    else failIndentation(reader, part);
    part = readBlockValue(reader, DOCUMENT_EDGE, Place.Root);
  }
  if (entries.items.length > 0) document.root = entries;
}
