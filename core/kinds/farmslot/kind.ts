import { Findings } from "../../diagnostics/findings";
import { DataFile } from "../../model/files/data-file";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Snapshot } from "../../snapshot/snapshot";
import { PackageKind } from "../kind";
import { Farm, PROJECT_PATH } from "./model/farm";
import { LIBRARY_NAME } from "./model/library";
import { checkFarm } from "./rules/farm";
import { writePrecedence } from "./rules/precedence";
import { PROJECT_FILE } from "./tables";

class FarmslotKind extends PackageKind {
  open(options: Options): Package {
    return new Farm(options);
  }

  judge(loaded: Package, findings: Findings): void {
    checkFarm(loaded as Farm, findings);
  }

  rootMarkers(): string[] {
    return [PROJECT_PATH, LIBRARY_NAME];
  }

  locate(snapshot: Snapshot): string {
    if (snapshot.findFile(LIBRARY_NAME)) return "yes";
    const project = DataFile.at(snapshot, PROJECT_PATH, PROJECT_FILE);
    if (project && !project.root) return "unreadable";
    return project && project.root!.has("recipe") ? "yes" : "no";
  }
}

export const FARMSLOT_KIND: PackageKind = new FarmslotKind("farmslot", writePrecedence);
