// Operations about which files make up a recipe.

import { MANIFEST_PATH, Manifest } from "../model/manifest";
import { Edition, Options, PackageKind, Profile } from "../request/options";
import { Request } from "../request/request";
import { Entry } from "../snapshot/entry";
import { IgnoreFiles } from "../snapshot/ignore";
import { compareText } from "../snapshot/paths";
import { Snapshot } from "../snapshot/snapshot";
import { JsonWriter } from "../text/json-writer";
import { checkRecipe } from "./check";

/** Asks for every listing outside skipped folders, and for each file that a check reads under any options. */
export function load(request: Request, json: JsonWriter): void {
  const snapshot = request.snapshot;
  snapshot.descendants(snapshot.root);
  for (let variant = 0; variant < 3 && !snapshot.isInterrupted; variant++) {
    const options = new Options();
    options.profile = Profile.Publish;
    options.edition = variant === 0 ? Edition.Early : Edition.Latest;
    options.kind = variant === 2 ? PackageKind.PiPackage : PackageKind.Recipe;
    checkRecipe(snapshot, options);
  }
  json.raw("null");
}

/**
 * Answer: `{report, files}`. The files and links are those that the Report is bound to: all but what lies in
 * skipped folders or is git-ignored, unless a rule read it.
 */
export function inventory(request: Request, json: JsonWriter): void {
  const snapshot = request.snapshot;
  const report = checkRecipe(snapshot, request.options);
  const entries = new Set<Entry>();
  for (let i = 0; i < snapshot.neededFiles.length; i++) entries.add(snapshot.neededFiles[i]);
  addTracked(snapshot, snapshot.root, new IgnoreFiles(snapshot, [".gitignore"]), entries);
  const paths = entries.values().map<string>((entry: Entry): string => entry.path);
  report.write(json.object().key("report"));
  json.key("files").strings(paths.sort(compareText)).endObject();
}

function addTracked(snapshot: Snapshot, folder: Entry, ignored: IgnoreFiles, entries: Set<Entry>): void {
  const children = snapshot.list(folder);
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (child.isSkipped || ignored.ignores(child.path, child.isFolder)) continue;
    if (child.isFolder) addTracked(snapshot, child, ignored, entries);
    else entries.add(child);
  }
}

/**
 * Whether the folder is the root of a package of the given kind, as far as its manifest tells.
 * Answer: `{manifest, verdict}`, the manifest's name and "yes", "no" or "maybe" (it cannot be read).
 */
export function locate(request: Request, json: JsonWriter): void {
  const manifest = new Manifest(request.snapshot);
  const pi = manifest.pi;
  const file = manifest.file;
  const folder = request.snapshot.findFolder("agents") !== null;
  let verdict = file && !manifest.root ? "maybe" : "no";
  if (request.options.kind === PackageKind.PiPackage) verdict = pi ? "yes" : verdict;
  else if (pi && (pi.has("agents") || folder || pi.items.length === 0 || pi.has("agent"))) verdict = "yes";
  json.object().field("manifest", MANIFEST_PATH).field("verdict", verdict).endObject();
}
