import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function schema(request: Request, _json: JsonWriter): void {
  request.refusal = "schema is not built yet";
}
