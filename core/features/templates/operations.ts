// Calls on templates. Each refuses at the first fault; the kind "template" reports them all.

import { Edition } from "../../base/editions";
import { JsonWriter } from "../../base/json-writer";
import { Profile } from "../../base/profiles";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { firstError } from "../../diagnostics/refusal";
import { Payload } from "../../kinds/template/model/template";
import { TemplateManifest, Variable } from "../../kinds/template/rules/manifest";
import { render } from "../../kinds/template/rules/payload";
import { Expander, Filling } from "../../kinds/template/rules/placeholders";
import { assignValues, integerOf } from "../../kinds/template/rules/values";
import { TEMPLATE_FILE, TEMPLATE_PATH } from "../../kinds/template/tables";
import { DataFile } from "../../model/files/data-file";
import { Entry, EntryKind } from "../../snapshot/entry";
import { Excess } from "../../snapshot/excess";
import { compareText, folderOf } from "../../snapshot/paths";
import { Source } from "../../snapshot/source";
import { Kind, mappingValues, Node } from "../../syntax/node";
import { Request } from "../operation";

const TOO_LARGE = "the template is past a limit of size";

class Rendering {
  readonly expander: Expander = new Expander(new Findings(Edition.Latest, Profile.Local, false));

  constructor(readonly request: Request) {}

  /** Whether all is well so far. If not, the request is refused, or waits for files. */
  get mayGoOn(): bool {
    const request = this.request;
    if (request.snapshot.excess !== Excess.None) request.refusal = TOO_LARGE;
    if (request.refusal === null && !request.snapshot.isIncomplete)
      request.refusal = firstError(this.expander.findings);
    return request.refusal === null && !request.snapshot.isIncomplete;
  }

  /** From the input `manifest`, which is its text, or else from the files. */
  readManifest(): TemplateManifest | null {
    const snapshot = this.request.snapshot;
    const text = this.request.text("manifest");
    const entry = text === null ? snapshot.findFile(TEMPLATE_PATH) : new Entry(TEMPLATE_PATH, EntryKind.File);
    if (text !== null) entry!.source = Source.of(TEMPLATE_PATH, text);
    const file = entry ? DataFile.read(snapshot, entry, TEMPLATE_FILE) : null;
    const manifest = file && file.document ? new TemplateManifest(file, this.expander.findings) : null;
    if (!this.mayGoOn) return null;
    if (!manifest) this.request.refusal = `there is no ${TEMPLATE_PATH} that can be read`;
    return manifest;
  }

  /** From the input `supplied`. Returns the first variable that has no value. */
  assignSupplied(): Variable | null {
    const manifest = this.readManifest();
    if (!manifest) return null;
    const given = this.mapping("supplied");
    const supplied = new Map<string, string>();
    for (let i = 0; i < given.length && this.request.refusal === null; i++) {
      const name = given[i].name;
      const meant = !manifest.variables.has(name) ? nearest(name, manifest.variables.keys()) : name;
      if (meant !== name)
        this.request.refusal = `${TEMPLATE_PATH} has no variable ${quote(name)}${meant === null ? "" : `; did you mean ${quote(meant)}?`}`;
      else if (!given[i].isString) this.request.refusal = `the value of ${quote(name)} must be a string`;
      supplied.set(name, given[i].text);
    }
    const missing = assignValues(manifest, supplied, this.expander, false);
    if (!this.mayGoOn) return null;
    if (missing && !this.request.flag("asks"))
      this.request.refusal = `${quote(missing.name)} has no value and no default`;
    return missing;
  }

  /** From the input `variables`. */
  assignResolved(): void {
    const given = this.mapping("variables");
    for (let i = 0; i < given.length; i++) {
      const value = given[i];
      const text = value.isString || value.kind === Kind.Boolean ? value.text : integerOf(value.text);
      if (text !== null) this.expander.define(value.name, new Filling(text, value.isString));
      else this.request.refusal = `the value of ${quote(value.name)} must be a string, a boolean or a whole number`;
    }
  }

  private mapping(name: string): Node[] {
    const given = this.request.input.get(name);
    if (given && !given.isMapping) this.request.refusal = "the variables must be an object";
    return mappingValues(given);
  }
}

function textOf(node: Node | null): string | null {
  return node ? node.text : null;
}

function writeVariable(json: JsonWriter, variable: Variable): void {
  json.object().field("name", variable.name).field("kind", variable.type).field("default", textOf(variable.fallback));
  json.field("prompt", textOf(variable.prompt)).key("choices").strings(variable.choices);
  json.field("when", textOf(variable.when)).endObject();
}

/** Answer: a `TemplateManifest` of bindings/shared/templates.ts. */
export function templateManifest(request: Request, json: JsonWriter): void {
  const manifest = new Rendering(request).readManifest();
  if (!manifest) return;
  json.object().key("version").integer(1).field("name", textOf(manifest.name));
  json.field("description", textOf(manifest.description)).key("variables").array();
  const variables = manifest.variables.values();
  for (let i = 0; i < variables.length; i++) writeVariable(json, variables[i]);
  json.endArray().endObject();
}

/** Input: `{supplied}`, of strings. Answer: each variable's value, by name. */
export function templateVariables(request: Request, json: JsonWriter): void {
  const rendering = new Rendering(request);
  rendering.assignSupplied();
  const values = rendering.expander.values;
  const names = values.keys();
  json.object();
  for (let i = 0; i < names.length; i++) json.key(names[i]).raw(values.get(names[i]).json);
  json.endObject();
}

/**
 * Input: `{variables}`, or `{supplied}` to resolve first. Answer: `{files: [{path, from, content}], directories, ignored}`,
 * where a file that is copied has no `content`. With the input `asks`, a variable without a value is answered as `{missing}`.
 */
export function renderTemplate(request: Request, json: JsonWriter): void {
  const rendering = new Rendering(request);
  const payload = new Payload(request.snapshot);
  // A plain recipe may serve as a template. It has no variables to ask for.
  const isPlain =
    request.flag("asks") && !payload.hasManifest && mappingValues(request.input.get("supplied")).length === 0;
  const missing = request.input.has("supplied") && !isPlain ? rendering.assignSupplied() : null;
  rendering.assignResolved();
  if (!rendering.mayGoOn) return;
  if (missing) {
    writeVariable(json.object().key("missing"), missing);
    json.endObject();
    return;
  }
  const outputs = render(payload, rendering.expander);
  if (!rendering.mayGoOn) return;
  const folders = new Set<string>();
  json.object().key("files").array();
  for (let i = 0; i < outputs.length; i++) {
    const output = outputs[i];
    const expansion = output.expansion;
    let folder = output.from.isFile ? folderOf(output.path) : output.path;
    for (; folder !== "" && !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
    if (!output.from.isFile) continue;
    json.object().field("path", output.path).field("from", output.from.spelling);
    json.field("content", expansion ? expansion.out.toString() : null).endObject();
  }
  json.endArray().key("directories").strings(folders.values().sort(compareText));
  json.key("ignored").strings(payload.ignored).endObject();
}
