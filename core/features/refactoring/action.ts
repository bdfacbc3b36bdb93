import { JsonWriter } from "../../base/json-writer";
import { writePlace } from "../../diagnostics/places";
import { Edit } from "../../syntax/edit";

/** A change that answers a diagnostic, and that only a person may choose. */
export class Action {
  /** A file to make, which an edit then fills. */
  creates: string | null = null;

  constructor(
    readonly title: string,
    readonly edits: Edit[],
  ) {}
}

export function writeEdits(json: JsonWriter, edits: Edit[]): JsonWriter {
  json.array();
  for (let i = 0; i < edits.length; i++)
    writePlace(json.object(), edits[i].span).field("text", edits[i].text).endObject();
  return json.endArray();
}
