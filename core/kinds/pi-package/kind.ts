import { PI_MANIFEST_FILE } from "../../model/files/file-kinds";
import { Manifest } from "../../model/manifest/manifest";
import { checkHiddenSkills } from "../../rules/skills/hidden";
import { checkPackagedSubagents } from "../../rules/subagents/subagents";
import { checkThemes } from "../../rules/themes/themes";
import { Snapshot } from "../../snapshot/snapshot";
import { trimmedTexts } from "../../syntax/node";
import { PackageKind } from "../kind";
import { locateWithoutPi, NpmPackageKind } from "../npm-package";
import { PI_PACKAGE_STAGES } from "./model/stages";
import { checkDependencies } from "./rules/dependencies";
import { checkPiPackage } from "./rules/manifest";

class PiPackageKind extends NpmPackageKind {
  locate(snapshot: Snapshot): string {
    const manifest = new Manifest(snapshot, PI_MANIFEST_FILE);
    // Pi needs no "pi" key for its usual folders. The keyword lists a package in its gallery.
    const isMarked = manifest.pi !== null || trimmedTexts(manifest.get("keywords")).includes("pi-package");
    const verdict = isMarked ? "yes" : locateWithoutPi(snapshot, manifest);
    return verdict === null ? "no" : verdict;
  }
}

export const PI_PACKAGE_KIND: PackageKind = new PiPackageKind("pi-package", PI_PACKAGE_STAGES, [
  checkThemes,
  checkHiddenSkills,
  checkPackagedSubagents,
  checkPiPackage,
  checkDependencies,
]);
