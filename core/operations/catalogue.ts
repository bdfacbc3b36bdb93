import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function catalogue(request: Request, _json: JsonWriter): void {
  request.refusal = "catalogue is not built yet";
}
