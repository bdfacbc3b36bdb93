import { JsonWriter } from "../base/json-writer";
import { MANIFEST_FILE } from "../model/files/file-kinds";
import { Manifest } from "../model/manifest/manifest";
import { Request } from "./operation";

/** Answer: the key of our settings, if the folder's manifest has it and the folder is not checked itself; else null. */
export function straySettings(request: Request, json: JsonWriter): void {
  const settings = new Manifest(request.snapshot, MANIFEST_FILE).get("recipeCheck");
  if (settings && request.kind.locate(request.snapshot) !== "yes") json.string(settings.name);
  else json.raw("null");
}
