import { Snapshot } from "../snapshot/snapshot";

/** How much of a package is loaded. Editors need less than rules do. */
export const enum Extent {
  /** What the files define, and the edition. */
  Definitions,
  /** Also what its code shows. */
  Code,
  /** Also what only rules ask about, such as stray files, lockfiles and credentials. */
  Whole,
}

/**
 * One part of a load. When it has asked for something that the snapshot lacks, it runs again once that is supplied.
 * So it assigns what it has found, and adds to nothing.
 */
export type Stage<T> = (loaded: T, snapshot: Snapshot) => void;

/** A load that may wait for files. */
export class StagedLoad<T> {
  private extent: i32 = 0;
  private next: i32 = 0;
  private hasBegun: bool = false;

  /** The stages of each extent. */
  constructor(private readonly stages: Stage<T>[][]) {}

  /** Whether that much is loaded. If not, the snapshot has wants, or is past a limit. */
  advance(loaded: T, snapshot: Snapshot, extent: Extent): bool {
    if (!this.hasBegun) snapshot.beginLoad();
    this.hasBegun = true;
    for (; this.extent <= extent; this.extent++, this.next = 0) {
      const stages = this.stages[this.extent];
      for (; this.next < stages.length; this.next++) {
        stages[this.next](loaded, snapshot);
        if (snapshot.isInterrupted) return false;
        snapshot.checkpoint();
      }
    }
    return true;
  }
}
