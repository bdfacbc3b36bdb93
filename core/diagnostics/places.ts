import { JsonWriter } from "../base/json-writer";
import { Span } from "../snapshot/source";

/** Writes `{line, column, end_line, end_column}`. */
export function writeSpan(json: JsonWriter, span: Span): void {
  const source = span.source;
  json.object().key("line").integer(source.lineOf(span.start)).key("column").integer(source.columnOf(span.start));
  json.key("end_line").integer(source.lineOf(span.end)).key("end_column").integer(source.columnOf(span.end));
  json.endObject();
}

/** Writes `path`, and `span` if there is one, into an open object. */
export function writePlace(json: JsonWriter, span: Span): JsonWriter {
  json.field("path", span.source.path);
  if (span.hasPosition) writeSpan(json.key("span"), span);
  return json;
}
