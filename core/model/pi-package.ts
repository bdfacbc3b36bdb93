import { Snapshot } from "../snapshot/snapshot";
import { Manifest } from "./manifest";
import { Resources } from "./resources";

/** The resources of a plain Pi package, by Pi's own rules. Each list needs its `declared`, `matches` and `files`. */
export function findPiPackageResources(_snapshot: Snapshot, _manifest: Manifest): Resources {
  return new Resources();
}
