import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function resolve(request: Request, _json: JsonWriter): void {
  request.refusal = "resolve is not built yet";
}
