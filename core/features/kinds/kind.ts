import { Findings } from "../../diagnostics/findings";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Snapshot } from "../../snapshot/snapshot";

/** A kind of package: how it is loaded, judged and told from other folders. */
export abstract class PackageKind {
  /** The value of the option `kind`. */
  constructor(readonly name: string) {}

  /** One that has loaded nothing yet. */
  abstract open(options: Options): Package;

  /** Applies the kind's rules to a package that `open` gave, once it is loaded whole. */
  abstract judge(loaded: Package, findings: Findings): void;

  /** The file that marks its root. */
  abstract manifestName(): string;

  /** Whether a folder is its root: a `verdict` of bindings/node/locate.ts. */
  abstract locate(snapshot: Snapshot): string;
}
