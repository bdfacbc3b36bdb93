import { Request } from "../request/request";
import { JsonWriter } from "../text/json-writer";
import { quote } from "../text/wording";
import { catalogue } from "./catalogue";
import { check } from "./check";
import { complete, definition, hover } from "./editor";
import { fix } from "./fix";
import { inspect } from "./inspect";
import { inventory, load, locate } from "./inventory";
import { judges } from "./judges";
import { migrate } from "./migrate";
import { resolve } from "./resolve";
import { schema } from "./schema";
import { starter } from "./starter";

/** An operation writes one JSON value, or sets the request's `refusal`. */
type Operation = (request: Request, json: JsonWriter) => void;

const OPERATIONS = new Map<string, Operation>()
  .set("check", check)
  .set("fix", fix)
  .set("load", load)
  .set("inventory", inventory)
  .set("locate", locate)
  .set("catalogue", catalogue)
  .set("resolve", resolve)
  .set("inspect", inspect)
  .set("judges", judges)
  .set("schema", schema)
  .set("starter", starter)
  .set("migrate", migrate)
  .set("complete", complete)
  .set("hover", hover)
  .set("definition", definition);

export function perform(request: Request, json: JsonWriter): void {
  if (OPERATIONS.has(request.operation)) OPERATIONS.get(request.operation)(request, json);
  else request.refusal = `there is no operation ${quote(request.operation)}`;
}
