import { Findings } from "../../diagnostics/findings";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Snapshot } from "../../snapshot/snapshot";
import { PackageKind } from "../kind";
import { hasProjectFolder, PROJECT_FOLDER } from "./model/home";
import { Project } from "./model/project";
import { PROJECT_STAGES } from "./model/stages";
import { checkProject } from "./rules/project";

class PiProjectKind extends PackageKind {
  open(options: Options): Package {
    return new Project(options, PROJECT_STAGES);
  }

  judge(loaded: Package, findings: Findings): void {
    checkProject(loaded as Project, findings);
  }

  rootMarkers(): string[] {
    return [PROJECT_FOLDER, ".agents"];
  }

  locate(snapshot: Snapshot): string {
    return hasProjectFolder(snapshot) ? "yes" : "no";
  }
}

export const PI_PROJECT_KIND: PackageKind = new PiProjectKind("pi-project");
