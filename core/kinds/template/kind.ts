// A template is judged by the recipes that it makes, and their faults are put where the template has them.

import { JsonWriter } from "../../base/json-writer";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { DataFile } from "../../model/files/data-file";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Extent, Stage, StagedLoad } from "../../model/staged-load";
import { Entry, NO_ENTRIES } from "../../snapshot/entry";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { PackageKind } from "../kind";
import { Expander, findPlaceholder } from "./model/expansion";
import { TEMPLATE_FILE, TEMPLATE_PATH, TemplateManifest, Variable } from "./model/manifest";
import { PAYLOAD_FOLDER, Payload, TEMPLATE_SUFFIX } from "./model/payload";
import { assignValues } from "./model/values";
import { checkRendered } from "./rendered";

const NO_MANIFEST = rule(
  "template.manifest_missing",
  ERROR,
  "The folder has no template.yaml.",
  "That file declares a template's variables.",
);
const LINK = rule(
  "template.link_dropped",
  WARNING,
  "A template holds a symbolic link.",
  "Links are left out of the output, as they may lead anywhere.",
);

const UNRENDERED = rule(
  "template.placeholder_unrendered",
  WARNING,
  "A file that is not named *.tmpl has a placeholder for one of the template's variables.",
  "Such a file is copied as it is.",
);

/** How many values of each choice are tried. */
const MAX_TRIED = 8;
/** A larger template is rendered once. */
const MAX_RETRIED_BYTES = 4 << 20;

const STAGES: Stage<Template>[][] = [[readTemplate], [], [close]];

class Template extends Package {
  file: DataFile | null = null;
  payload: Payload | null = null;
  isLarge: bool = false;
  private readonly loading: StagedLoad<Template> = new StagedLoad<Template>(STAGES);

  load(snapshot: Snapshot, extent: Extent): bool {
    return this.loading.advance(this, snapshot, extent);
  }

  packageName(): string | null {
    const root = this.file ? this.file!.root : null;
    const name = root ? root.textAt("name") : null;
    return name ? name.trimmed : null;
  }

  dataFiles(): DataFile[] {
    return this.file ? [this.file!] : [];
  }

  writeCounts(json: JsonWriter): void {
    const entries = this.payload ? this.payload!.entries : NO_ENTRIES;
    json.key("files").integer(entries.filter((entry: Entry): bool => entry.isFile).length);
  }
}

function readTemplate(template: Template, snapshot: Snapshot): void {
  template.file = DataFile.at(snapshot, TEMPLATE_PATH, TEMPLATE_FILE);
  if (!template.file) return;
  const payload = new Payload(snapshot);
  template.payload = payload;
  for (let i = 0; i < payload.entries.length; i++) snapshot.read(payload.entries[i]);
  template.isLarge = snapshot.bytesRead > MAX_RETRIED_BYTES;
}

function close(template: Template, snapshot: Snapshot): void {
  template.closeFiles(snapshot);
  // Whether a file of the payload has to be text is for the rendered recipe to say.
  template.files = template.files.filter((file: Entry): bool => file.path === TEMPLATE_PATH);
}

class TemplateKind extends PackageKind {
  open(options: Options): Package {
    return new Template(options);
  }

  judge(loaded: Package, findings: Findings): void {
    const template = loaded as Template;
    const payload = template.payload;
    if (!payload) {
      findings
        .add(NO_MANIFEST, Span.ofPath("."), `there is no ${TEMPLATE_PATH}`)
        .help("check the folder that holds it");
      return;
    }
    for (let i = 0; i < payload.entries.length; i++) {
      if (payload.entries[i].isLink)
        findings
          .add(LINK, Span.ofPath(payload.entries[i].path), "this link is left out")
          .help("put the file itself here");
    }
    const manifest = new TemplateManifest(template.file!, findings);
    for (let i = 0; i < payload.entries.length; i++) checkCopy(payload.entries[i], manifest, findings);
    const rounds = !manifest.isSound ? 0 : template.isLarge ? 1 : 1 + countAlternatives(manifest);
    for (let round = 0; round < rounds; round++) {
      const expander = new Expander(findings);
      assignValues(manifest, alternative(manifest, round), expander, true);
      const outputs = payload.render(expander);
      if (!expander.isSound) return;
      const edition = checkRendered(outputs, template.options, findings);
      if (round === 0) template.editionChoice = edition;
    }
  }

  rootMarkers(): string[] {
    return [TEMPLATE_PATH];
  }

  locate(snapshot: Snapshot): string {
    return snapshot.findFile(TEMPLATE_PATH) && snapshot.findFolder(PAYLOAD_FOLDER) ? "yes" : "no";
  }
}

function checkCopy(file: Entry, manifest: TemplateManifest, findings: Findings): void {
  const source = !file.name.endsWith(TEMPLATE_SUFFIX) ? file.source : null;
  const placeholder = source ? findPlaceholder(source, manifest.variables) : null;
  if (placeholder)
    findings
      .add(UNRENDERED, placeholder, "this file is not rendered, so the placeholder stays")
      .help(`rename it to ${quote(file.name + TEMPLATE_SUFFIX)}`);
}

function alternativesOf(variable: Variable): string[] {
  return variable.type === "boolean" ? ["true", "false"] : variable.type === "choice" ? variable.choices : [];
}

function countAlternatives(manifest: TemplateManifest): i32 {
  const variables = manifest.variables.values();
  let most = 0;
  for (let i = 0; i < variables.length; i++) most = max(most, alternativesOf(variables[i]).length);
  return min(most, MAX_TRIED);
}

/** The first round takes the defaults. Each later one takes the next value of every boolean and choice. */
function alternative(manifest: TemplateManifest, round: i32): Map<string, string> {
  const supplied = new Map<string, string>();
  const variables = manifest.variables.values();
  for (let i = 0; i < variables.length && round > 0; i++) {
    const values = alternativesOf(variables[i]);
    if (round <= values.length) supplied.set(variables[i].name, values[round - 1]);
  }
  return supplied;
}

export const TEMPLATE_KIND: PackageKind = new TemplateKind("template");
