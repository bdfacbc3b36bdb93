import { Findings } from "../../diagnostics/findings";
import { Options } from "../../model/options";
import { Package } from "../../model/package";
import { Snapshot } from "../../snapshot/snapshot";
import { Checking } from "../checking/checking";
import { Report } from "../checking/report";
import { PackageKind } from "../kind";
import { RECIPE_KIND } from "../recipe/kind";
import { Output, snapshotOf } from "./model/output";
import { PAYLOAD_FOLDER, Template } from "./model/template";
import { checkTemplate } from "./rules/template";
import { TEMPLATE_PATH } from "./tables";

class TemplateKind extends PackageKind {
  open(options: Options): Package {
    return new Template(options);
  }

  judge(loaded: Package, findings: Findings): void {
    checkTemplate(loaded as Template, checkAsRecipe, findings);
  }

  rootMarkers(): string[] {
    return [TEMPLATE_PATH];
  }

  locate(snapshot: Snapshot): string {
    return snapshot.findFile(TEMPLATE_PATH) && snapshot.findFolder(PAYLOAD_FOLDER) ? "yes" : "no";
  }
}

function checkAsRecipe(outputs: Output[], options: Options): Report {
  return new Checking(snapshotOf(outputs), RECIPE_KIND, options).advance()!;
}

export const TEMPLATE_KIND: PackageKind = new TemplateKind("template");
