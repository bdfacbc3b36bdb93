// Which files `npm pack` takes, by npm 11 and 12 together.

import { Profile } from "../../base/profiles";
import { Snapshot } from "../../snapshot/snapshot";
import { Node } from "../../syntax/node";
import { Omission, PackWalk } from "./pack-walk";

/** A `private` package is taken to be published only under the publish profile. */
export function mayBePublished(manifest: Node, profile: Profile): bool {
  return profile === Profile.Publish || !manifest.isTrueAt("private");
}

export class Packing {
  private readonly older: PackWalk;
  private readonly newer: PackWalk;

  constructor(snapshot: Snapshot, manifest: Node) {
    const older = new PackWalk(snapshot, manifest, 11);
    this.older = older;
    // They differ only in how they read `files`.
    this.newer = manifest.has("files") ? new PackWalk(snapshot, manifest, 12) : older;
  }

  /** False once a rule was met that cannot be read: then no omission is certain. */
  get isCertain(): bool {
    return this.older.isCertain && this.newer.isCertain;
  }

  /** Whether any rule of the author's has been met so far. */
  get mayOmitFiles(): bool {
    return this.older.hasRules;
  }

  /** Null for a file that both releases pack, or a folder that both enter. */
  omissionOf(path: string, isFolder: bool = false): Omission | null {
    const older = this.older.omissionOf(path, isFolder);
    const newer = this.newer === this.older ? older : this.newer.omissionOf(path, isFolder);
    if (older && newer) return older;
    const only = older ? older : newer;
    if (!only) return null;
    const omission = new Omission(only.path, only.cause);
    omission.onlyBy = older ? 11 : 12;
    return omission;
  }

  /** Whether either release surely packs a file, or enters a folder. */
  isPacked(path: string, isFolder: bool): bool {
    const omission = this.omissionOf(path, isFolder);
    return (!omission || omission.onlyBy !== 0) && this.isCertain;
  }
}
