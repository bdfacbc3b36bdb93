// Operations about which files make up a recipe.

import { MANIFEST_PATH, Manifest } from "../model/manifest";
import { SYSTEM_PROMPT_PATH } from "../model/recipe";
import { Edition, Options, PackageKind, Profile } from "../request/options";
import { Request } from "../request/request";
import { Entry } from "../snapshot/entry";
import { IgnoreFiles } from "../snapshot/ignore";
import { compareText } from "../snapshot/paths";
import { Snapshot } from "../snapshot/snapshot";
import { mappingValues } from "../syntax/node";
import { JsonWriter } from "../text/json-writer";
import { hasAnyOf, lowerAscii } from "../text/strings";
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

/** Whether the folder is the root of a package of the given kind. Answer: a `Location` of bindings/node/locate.ts. */
export function locate(request: Request, json: JsonWriter): void {
  json.object().field("manifest", MANIFEST_PATH).field("verdict", verdictOn(request)).endObject();
}

/** One slip must not hide a recipe, and a plain Pi package, whose `agents` may hold Markdown, must not pass for one. */
function verdictOn(request: Request): string {
  const snapshot = request.snapshot;
  const manifest = new Manifest(snapshot);
  const root = manifest.root;
  const pi = manifest.pi;
  const hasAgents = holdsYaml(snapshot, "agents") || holdsYaml(snapshot, "agent") || holdsYaml(snapshot, "Agents");
  const isRecipe = request.options.kind === PackageKind.Recipe;
  if (pi && (!isRecipe || hasAgents || pi.items.length === 0 || pi.has("agents") || manifest.hasSlipFor("agents")))
    return "yes";
  if (!root) return manifest.file ? "unreadable" : "no";
  const values = mappingValues(root);
  for (let i = 0; i < values.length && !pi; i++) {
    const key = lowerAscii(values[i].name);
    const isNear = key.length < 3 ? hasAnyOf(key, "pi") : key.length < 4 && key.startsWith("pi");
    if (key === "pi" || (isNear && (hasAgents || values[i].has("agents")))) return "yes";
  }
  const hasPrompt = snapshot.findFile(SYSTEM_PROMPT_PATH) !== null;
  return isRecipe && (pi ? hasPrompt : hasAgents && (hasPrompt || mentionsPi(root.text))) ? "doubtful" : "no";
}

/** As a keyword or a dependency does. */
function mentionsPi(manifest: string): bool {
  return manifest.includes('"pi-') || manifest.includes("/pi-") || manifest.includes("@introspection-ai/");
}

function holdsYaml(snapshot: Snapshot, path: string): bool {
  const folder = snapshot.findFolder(path);
  if (!folder) return false;
  const entries = snapshot.list(folder);
  for (let i = 0; i < entries.length; i++) {
    if (entries[i].name.endsWith(".yaml") || entries[i].name.endsWith(".yml")) return true;
  }
  return false;
}
