// Which files leave their author's machine, by git or by npm.

import { Profile } from "../../base/profiles";
import { lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";
import { Entry, NO_ENTRIES } from "../../snapshot/entry";
import { gitIgnoreFiles, IgnoreFiles, readIfPossible } from "../../snapshot/ignore";
import { suffixOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { jsonOf } from "../../syntax/parsed";
import { mayBePublished, Packing } from "../distribution/packing";
import { MANIFEST_PATH } from "../manifest/manifest";

/** Prose, scripts and settings. Data is left out, since it may be of any size. */
const SEARCHED_SUFFIXES = words("md sh bash py rb js mjs cjs ts tsx yaml yml toml ini example sample");

export const enum Exposure {
  None,
  Committed,
  /** Git ignores it, and npm goes by `files` or `.npmignore` instead. */
  Published,
}

export class Exposures {
  private gitIgnore: IgnoreFiles | null = null;
  private packing: Packing | null = null;

  constructor(
    private readonly snapshot: Snapshot,
    private readonly profile: Profile,
  ) {}

  of(path: string, isFolder: bool): Exposure {
    if (path.startsWith("node_modules/")) return Exposure.None;
    if (!this.gitIgnore) this.gitIgnore = gitIgnoreFiles(this.snapshot);
    if (!this.gitIgnore!.ignores(path, isFolder)) return Exposure.Committed;
    if (!this.packing) {
      const source = this.snapshot.readPath(MANIFEST_PATH);
      const manifest = source ? jsonOf(source).mapping : null;
      if (!manifest || !mayBePublished(manifest, this.profile)) return Exposure.None;
      this.packing = new Packing(this.snapshot, manifest);
    }
    return this.packing!.isPacked(path, isFolder) ? Exposure.Published : Exposure.None;
  }

  /** Reads the exposed text files that nothing has read yet. */
  readOthers(): Set<Entry> {
    const others = new Set<Entry>();
    this.addOthers(this.snapshot.root, others);
    // Until the ignore files are supplied, a private file looks exposed.
    const files = this.snapshot.isInterrupted ? NO_ENTRIES : others.values();
    for (let i = 0; i < files.length; i++) readIfPossible(this.snapshot, files[i]);
    return others;
  }

  private addOthers(folder: Entry, others: Set<Entry>): void {
    const entries = this.snapshot.list(folder);
    for (let i = 0; i < entries.length; i++) {
      const entry = entries[i];
      const isText = entry.isFile && !entry.needed && SEARCHED_SUFFIXES.includes(lowerAscii(suffixOf(entry.name)));
      if (!(entry.isFolder ? !entry.isSkipped : isText) || !this.of(entry.path, entry.isFolder)) continue;
      if (entry.isFolder) this.addOthers(entry, others);
      else others.add(entry);
    }
  }
}
