// Operations that tell a search which folders to check.

import { JsonWriter } from "../base/json-writer";
import { DataFile } from "../model/files/data-file";
import { MANIFEST_FILE, OTHER_JSON } from "../model/files/file-kinds";
import { MANIFEST_PATH, Manifest } from "../model/manifest/manifest";
import { Recipe } from "../model/recipe";
import { Entry } from "../snapshot/entry";
import { joinPath } from "../snapshot/paths";
import { Resource } from "../snapshot/resource";
import { Request } from "./operation";

/** Whether the folder is the root of a package of the given kind. Answer: a `Location` of apps/shared/locate.ts. */
export function locate(request: Request, json: JsonWriter): void {
  json.object().key("markers").strings(request.kind.rootMarkers());
  json.field("verdict", request.kind.locate(request.snapshot)).endObject();
}

/** Answer: the folders of the private packages whose files this one loads. They are installed only as its parts. */
export function innerPackages(request: Request, recipe: Recipe | null, json: JsonWriter): void {
  const files = recipe ? recipe.resources.extensions.files : <Resource[]>[];
  const parts: string[] = [];
  const seen = new Set<Entry>();
  for (let i = 0; i < files.length; i++) {
    for (let folder = files[i].entry.parent!; folder.parent && !seen.has(folder); folder = folder.parent!) {
      seen.add(folder);
      const manifest = DataFile.at(request.snapshot, joinPath(folder.path, MANIFEST_PATH), OTHER_JSON);
      const flag = manifest && manifest.root ? manifest.root!.get("private") : null;
      if (flag && flag.isTrue) parts.push(folder.path);
    }
  }
  json.strings(parts);
}

/** Answer: the key of our settings, if the folder's manifest has it and the folder is not checked itself; else null. */
export function straySettings(request: Request, json: JsonWriter): void {
  const settings = new Manifest(request.snapshot, MANIFEST_FILE).get("recipeCheck");
  if (settings && request.kind.locate(request.snapshot) !== "yes") json.string(settings.name);
  else json.raw("null");
}
