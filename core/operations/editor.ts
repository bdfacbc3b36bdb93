import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";

export function complete(request: Request, _json: JsonWriter): void {
  request.refusal = "complete is not built yet";
}

export function hover(request: Request, _json: JsonWriter): void {
  request.refusal = "hover is not built yet";
}

export function definition(request: Request, _json: JsonWriter): void {
  request.refusal = "definition is not built yet";
}
