import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function migrate(request: Request, _json: JsonWriter): void {
  request.refusal = "migrate is not built yet";
}
