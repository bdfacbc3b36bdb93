import { JsonWriter } from "../base/json-writer";
import { Findings } from "../diagnostics/findings";
import { Options } from "../model/options";
import { Package } from "../model/package";
import { Snapshot } from "../snapshot/snapshot";

/** A kind of package: how it is loaded, judged and told from other folders. */
export abstract class PackageKind {
  constructor(
    /** The value of the option `kind`. */
    readonly name: string,
    /** For a kind without agents: writes what `inspect` shows of a valid one into an open object. */
    readonly inspect: ((loaded: Package, json: JsonWriter) => void) | null = null,
  ) {}

  /** One that has loaded nothing yet. */
  abstract open(options: Options): Package;

  /** Applies the kind's rules to a package that `open` gave, once it is loaded whole. */
  abstract judge(loaded: Package, findings: Findings): void;

  /** Its root has one of these files. The first is the usual one. */
  abstract rootMarkers(): string[];

  /** Whether a folder is its root: a `verdict` of apps/shared/locate.ts. */
  abstract locate(snapshot: Snapshot): string;
}
