import { editionName } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { quotedSeries } from "../../base/wording";
import { FILE_KINDS, FileKind } from "../../model/files/file-kinds";
import { POLICY } from "../../shapes/tables/policy";
import { Request } from "../operation";
import { SchemaWriter } from "./json-schema";

const KINDS = FILE_KINDS.filter((kind: FileKind): bool => kind.schemaName !== "");
const NAMES = KINDS.map<string>((kind: FileKind): string => kind.schemaName).concat(["policy"]);

/** Input: `{name}`. Answer: the JSON Schema of that kind of file, in the latest edition unless the options name one. */
export function schema(request: Request, json: JsonWriter): void {
  const name = request.text("name");
  const index = name === null ? -1 : NAMES.indexOf(name);
  if (index < 0) {
    request.refusal = `the schema must be ${quotedSeries(NAMES, "or")}`;
    return;
  }
  const edition = request.options.editionOrLatest;
  json.object().field("$schema", "http://json-schema.org/draft-07/schema#");
  const isPolicy = index === KINDS.length;
  json.field(
    "title",
    isPolicy ? "A policy for Pi Recipes" : `Pi Recipe ${NAMES[index]}, edition ${editionName(edition)}`,
  );
  new SchemaWriter(json, edition).keywords(isPolicy ? POLICY : KINDS[index].table!).endObject();
}
