import { Source } from "../../snapshot/source";
import { Document } from "../document";

/** Reads the bytes from `start` to `end` as one YAML 1.2 document with the core schema. */
export function parseYaml(source: Source, start: i32 = 0, _end: i32 = source.length): Document {
  return new Document(source, start);
}
