import { EDITIONS, Edition } from "../request/options";
import { Request } from "../request/request";
import { SchemaWriter } from "../resolution/json-schema";
import { AGENT } from "../shapes/agent";
import { JUDGE } from "../shapes/judge";
import { MANIFEST } from "../shapes/manifest";
import { JsonWriter } from "../text/json-writer";
import { quotedSeries, words } from "../text/wording";

const NAMES = words("agent judge manifest");

/** Input: `{name}`. Answer: the JSON Schema of that kind of file, in the latest edition unless the options name one. */
export function schema(request: Request, json: JsonWriter): void {
  const name = request.text("name");
  const index = name === null ? -1 : NAMES.indexOf(name);
  if (index < 0) {
    request.refusal = `the schema must be ${quotedSeries(NAMES, "or")}`;
    return;
  }
  const edition = request.options.edition === Edition.Early ? Edition.Early : Edition.Latest;
  json.object().field("$schema", "http://json-schema.org/draft-07/schema#");
  json.field("title", `Pi Recipe ${NAMES[index]}, edition ${EDITIONS[edition]}`);
  new SchemaWriter(json, edition).keywords([AGENT, JUDGE, MANIFEST][index]).endObject();
}
