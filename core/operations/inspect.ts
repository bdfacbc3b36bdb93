import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function inspect(request: Request, _json: JsonWriter): void {
  request.refusal = "inspect is not built yet";
}
