import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function starter(request: Request, _json: JsonWriter): void {
  request.refusal = "starter is not built yet";
}
