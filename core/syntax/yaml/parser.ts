import { Source } from "../../snapshot/source";
import { Char } from "../../text/chars";
import { Document } from "../document";
import { Node } from "../node";
import { Place, readBlockValue } from "./block";
import { readDirectives } from "./directives";
import { failIndentation } from "./faults";
import { blameHiddenCause } from "./hidden-causes";
import { DOCUMENT_EDGE, Reader } from "./reader";

/**
 * Reads the bytes from `start` to `end` as one YAML 1.2 document with the core schema, as the host's parser (the npm
 * package `yaml`) does. After a fault it reads on as well as it can.
 */
export function parseYaml(source: Source, start: i32 = 0, end: i32 = source.length): Document {
  const document = new Document(source, start);
  const reader = new Reader(source, document, start, end);
  reader.enterLine(start === 0 ? min(source.bomLength, end) : start);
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
  while (reader.at < end) readRemainder(reader);
  if (reader.failed) blameHiddenCause(reader, start);
  return document;
}

/** At `---` or `...` */
function atMarker(reader: Reader, char: i32): bool {
  return reader.indent === DOCUMENT_EDGE && reader.char === char;
}

/** Only `...` may follow the root. Entries after a fault are kept, as they may hold the file's name. */
function readRemainder(reader: Reader): void {
  const document = reader.document;
  const start = reader.at;
  if (reader.indent !== DOCUMENT_EDGE) failIndentation(reader, document.root);
  else {
    const ends = atMarker(reader, Char.Dot);
    reader.at += 3;
    if (ends) {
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
  const rest = readBlockValue(reader, DOCUMENT_EDGE, Place.Root);
  if (rest.isMapping && !rest.isAlias) adoptEntries(reader, rest);
}

function adoptEntries(reader: Reader, rest: Node): void {
  const root = reader.document.root;
  if (!root.isMapping) reader.document.root = rest;
  else for (let i = 0; i < rest.items.length; i++) reader.append(root, rest.items[i].key, rest.items[i]);
}
