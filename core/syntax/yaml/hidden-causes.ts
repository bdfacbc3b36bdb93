// Causes that are hard to see, and that the grammar only trips over as something else.

import { Char } from "../../base/chars";
import { FaultKind } from "../document";
import { Edit, Fix } from "../edit";
import { failTab } from "./faults";
import { Reader } from "./reader";

/** Replaces the document's fault if its line, or a merge conflict above it, explains it better. */
export function blameHiddenCause(reader: Reader, start: i32): void {
  const document = reader.document;
  const fault = document.fault!;
  if (fault.kind !== FaultKind.Syntax) return;
  document.fault = null;
  let line = start;
  let end = reader.lineEnd(line);
  while (!blameConflict(reader, line) && end < fault.span.start) {
    line = reader.afterBreak(end);
    end = reader.lineEnd(line);
  }
  if (!reader.failed) blameCharacter(reader, line, end, fault.span.start);
  if (!reader.failed) document.fault = fault;
}

function blameConflict(reader: Reader, line: i32): bool {
  const source = reader.source;
  if (!source.has(line, "<<<<<<<") && !source.has(line, "=======") && !source.has(line, ">>>>>>>")) return false;
  reader.fail(line, line + 7, "this is a marker of a merge conflict", "keep one side, and remove the markers");
  return true;
}

function blameCharacter(reader: Reader, line: i32, end: i32, faultStart: i32): void {
  if (reader.source.has(line, "```"))
    reader.fail(line, line + 3, "this is a Markdown code fence", "remove both fences");
  const carriageReturn = reader.source.find(line, end, Char.Return);
  if (carriageReturn < end) {
    reader.failAt(carriageReturn, "a carriage return alone does not end a line", "save the file with LF or CRLF");
  }
  const indented = reader.afterSpaces(line);
  const text = reader.afterInlineSpace(indented);
  if (text > indented && faultStart === text) failTab(reader, indented);
  const edits: Edit[] = [];
  // Only where a space has a meaning: in the indentation, and after a dash or the key's colon.
  const colon = reader.source.find(line, end, Char.Colon);
  let at = reader.byte(text) === Char.Minus ? text + 1 : text;
  if (!isNoBreakSpace(reader, at)) at = colon + 1;
  for (; at < end && isNoBreakSpace(reader, at); at = reader.afterSpaces(at + 2)) {
    edits.push(new Edit(reader.source.span(at, at + 2), " "));
  }
  if (edits.length === 0) return;
  const first = edits[0].span.start;
  const fault = reader.failAt(
    first,
    "this is a non-breaking space, which YAML reads as text",
    "type an ordinary space",
  );
  fault.fix = new Fix("Use ordinary spaces", false, edits);
}

function isNoBreakSpace(reader: Reader, at: i32): bool {
  return reader.byte(at) === 0xc2 && reader.byte(at + 1) === 0xa0;
}
