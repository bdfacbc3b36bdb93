import { JsonWriter } from "../../../base/json-writer";
import { DataFile } from "../../../model/files/data-file";
import { Package } from "../../../model/package";
import { Extent, Stage, StagedLoad } from "../../../model/staged-load";
import { Entry, NO_ENTRIES } from "../../../snapshot/entry";
import { gitIgnoreFiles, IgnoreFiles } from "../../../snapshot/ignore";
import { Snapshot } from "../../../snapshot/snapshot";
import { TEMPLATE_FILE, TEMPLATE_PATH } from "../tables";

export const PAYLOAD_FOLDER = "template";
export const TEMPLATE_SUFFIX = ".tmpl";
/** A larger template is rendered once. */
const MAX_RETRIED_BYTES = 4 << 20;

const STAGES: Stage<Template>[][] = [[readManifest], [], [readPayload, close]];

export class Template extends Package {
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

export class Payload {
  /** With their folders, and with links, which are never copied. */
  readonly entries: Entry[] = [];
  readonly hasManifest: bool;
  /** What git ignores is its author's own, such as an ".env", and no part of the template. */
  readonly ignored: string[] = [];

  /** Without a manifest, it is the whole tree. */
  constructor(snapshot: Snapshot) {
    const hasManifest = snapshot.findFile(TEMPLATE_PATH) !== null;
    this.hasManifest = hasManifest;
    const root = hasManifest ? snapshot.child(snapshot.root, PAYLOAD_FOLDER) : snapshot.root;
    if (root) this.add(snapshot, root, gitIgnoreFiles(snapshot));
  }

  private add(snapshot: Snapshot, folder: Entry, gitIgnore: IgnoreFiles): void {
    const entries = snapshot.list(folder);
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      // A directory's dependencies and history are not its own. A snapshot's maker has chosen what is in it.
      if (entry.isSkipped && (snapshot.onDisk || (entry.isFolder && entry.listing().length === 0))) continue;
      // A pattern such as ".env*" is meant for what is rendered, and not for ".env.tmpl".
      const isRendered = entry.name.endsWith(TEMPLATE_SUFFIX);
      if (!isRendered && gitIgnore.ignores(entry.path, entry.isFolder)) {
        this.ignored.push(entry.spelling);
        continue;
      }
      this.entries.push(entry);
      if (isRendered) snapshot.read(entry);
      this.add(snapshot, entry, gitIgnore);
    }
  }
}

function readManifest(template: Template, snapshot: Snapshot): void {
  template.file = DataFile.at(snapshot, TEMPLATE_PATH, TEMPLATE_FILE);
}

function readPayload(template: Template, snapshot: Snapshot): void {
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
