// A platform knows a recipe by the name of its one file in .introspection.

import { Char } from "../../base/chars";
import { JsonWriter } from "../../base/json-writer";
import { quote, words } from "../../base/wording";
import { located } from "../../diagnostics/refusal";
import { isPortable } from "../../kinds/template/rules/payload";
import { KEBAB } from "../../shapes/formats";
import { Entry } from "../../snapshot/entry";
import { joinPath } from "../../snapshot/paths";
import { Edit } from "../../syntax/edit";
import { appendItem, replaceScalar, stringLike } from "../../syntax/editing";
import { Node } from "../../syntax/node";
import { jsonOf, yamlOf } from "../../syntax/parsed";
import { Rewrite } from "../fix/rewrite";
import { Request } from "../operation";

const FOLDER = ".introspection";
const MAX_SLUG_LENGTH = 63;
const NAMED_FILES = words("package.json package-lock.json npm-shrinkwrap.json");

/**
 * Input: `{slug, name}`. Answer: `[{path, from, content}]`, the files that move or change. Only names are rewritten, so
 * comments and layout stay.
 */
export function ensureIdentity(request: Request, json: JsonWriter): void {
  const slug = request.text("slug");
  const name = request.text("name");
  const manifests = request.snapshot
    .listPath(FOLDER)
    .filter((entry: Entry): bool => entry.isFile && (entry.name.endsWith(".yaml") || entry.name.endsWith(".yml")));
  json.array();
  if (slug === null || slug.length > MAX_SLUG_LENGTH || !KEBAB.test(slug))
    request.refusal = `the slug must be at most ${MAX_SLUG_LENGTH} lower-case letters and digits, with single hyphens between`;
  else if (manifests.length > 1) request.refusal = `${FOLDER} has several manifests, so none names the recipe`;
  else if (manifests.length === 1) rename(request, manifests[0], slug, name !== null ? name : slug, json);
  json.endArray();
}

function rename(request: Request, manifest: Entry, slug: string, name: string, json: JsonWriter): void {
  const root = rootOf(request, manifest);
  if (!root) return;
  const path = root.get("path");
  const folder = path ? plainFolder(path.text) : "";
  if (path && !(path.isString && (folder === "" || isPortable(folder))))
    request.refusal = located(path, '"path" must be "." or a plain path inside the recipe');
  // A file that was rewritten would look right in the next step, so all are asked for first.
  for (let i = 0; i < NAMED_FILES.length; i++) request.snapshot.readPath(joinPath(folder, NAMED_FILES[i]));
  if (request.snapshot.isIncomplete) return;
  writeNamed(request, manifest, `${FOLDER}/${slug}.yaml`, [root], name, json);
  for (let i = 0; i < NAMED_FILES.length && request.refusal === null; i++) {
    const file = request.snapshot.findFile(joinPath(folder, NAMED_FILES[i]));
    const top = file ? rootOf(request, file) : null;
    const own = top && i > 0 ? top.dig(["packages", ""]) : null;
    if (top) writeNamed(request, file!, file!.path, own && own.isMapping ? [top, own] : [top], slug, json);
  }
}

/** Without the slashes at its end. The root is "". */
function plainFolder(path: string): string {
  let end = path.length;
  while (path.charCodeAt(end - 1) === Char.Slash) end--;
  const folder = path.slice(0, end);
  return folder === "." ? "" : folder;
}

/** A mapping, or the nothing of an empty YAML file. */
function rootOf(request: Request, file: Entry): Node | null {
  const source = request.snapshot.read(file);
  const isJson = file.name.endsWith(".json");
  const document = source ? (isJson ? jsonOf(source) : yamlOf(source)) : null;
  if (document && !document.fault && (document.root.isMapping || (document.root.isNull && !isJson)))
    return document.root;
  request.refusal = `${quote(file.path)} ${source ? "does not hold a mapping that can be read" : "has no text"}`;
  return null;
}

function nameEdit(owner: Node, name: string): Edit | null {
  const written = owner.get("name");
  if (written) return replaceScalar(written, name);
  const entry = `${stringLike(owner, "name")}: ${stringLike(owner, name)}`;
  if (owner.isMapping) return appendItem(owner, entry);
  const source = owner.source;
  if (owner.end > owner.start) return new Edit(owner, entry);
  const isOnNewLine = source.lineStart(source.length) === source.length;
  return new Edit(
    source.span(source.length, source.length),
    (isOnNewLine ? "" : source.newline) + entry + source.newline,
  );
}

function writeNamed(request: Request, file: Entry, path: string, owners: Node[], name: string, json: JsonWriter): void {
  const edits: Edit[] = [];
  for (let i = 0; i < owners.length; i++) {
    const written = owners[i].get("name");
    if (written && written.isString && written.text === name) continue;
    const edit = nameEdit(owners[i], name);
    if (edit) edits.push(edit);
    else request.refusal = located(owners[i], "the name has an anchor, an alias or a tag; write it plainly");
  }
  new Rewrite(request.snapshot).apply(edits);
  json.object().field("path", path).field("from", file.spelling);
  json.field("content", edits.length > 0 ? file.source!.text : null).endObject();
}
