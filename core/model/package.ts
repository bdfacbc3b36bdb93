import { Edition } from "../base/editions";
import { JsonWriter } from "../base/json-writer";
import { Entry, NO_ENTRIES } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { Credentials } from "./files/credentials";
import { DataFile } from "./files/data-file";
import { DEFAULT_EDITION, EditionChoice } from "./manifest/edition";
import { Options } from "./options";
import { Recipe } from "./recipe";
import { Extent } from "./staged-load";

/**
 * A package of any kind, as its host reads it. It reports nothing: it holds what is there, faults included. It keeps
 * no snapshot, so what is given a package cannot read a file.
 */
export abstract class Package {
  editionChoice: EditionChoice = DEFAULT_EDITION;
  /** Every file whose text was asked for. */
  files: Entry[] = NO_ENTRIES;
  credentials!: Credentials;
  /** A snapshot's paths with a `..` segment, and its entries that hide another. */
  climbingPaths: string[] = [];
  hiders: Entry[] = NO_ENTRIES;

  constructor(readonly options: Options) {}

  /** Whether that much is loaded. If not, call it again once the snapshot's wants are supplied. */
  abstract load(snapshot: Snapshot, extent: Extent): bool;

  abstract packageName(): string | null;

  /** The files that it is defined by. */
  abstract dataFiles(): DataFile[];

  /** Those, and any others that a table describes. */
  describedFiles(): DataFile[] {
    return this.dataFiles();
  }

  /** Itself, if Pi loads it. Only such a package has names, code, and settings that silence warnings. */
  asRecipe(): Recipe | null {
    return null;
  }

  /** How many of each kind of resource it has. */
  abstract writeCounts(json: JsonWriter): void;

  get edition(): Edition {
    return this.editionChoice.edition;
  }

  /** The last stage of every kind's load, since it goes by the files that the others have read. */
  closeFiles(snapshot: Snapshot): void {
    this.credentials = new Credentials(snapshot, this.dataFiles(), this.edition, this.options.profile);
    this.files = snapshot.neededFiles.slice(0);
    this.climbingPaths = snapshot.climbingPaths;
    this.hiders = snapshot.findHiders();
  }
}
