import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function judges(request: Request, _json: JsonWriter): void {
  request.refusal = "judges is not built yet";
}
