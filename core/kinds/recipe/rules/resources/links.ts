import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR } from "../../../../diagnostics/level";
import { rule } from "../../../../diagnostics/rule";
import { Recipe } from "../../../../model/recipe";
import { Standing } from "../../../../model/resources/links";
import { STAY_INSIDE } from "../../../../rules/resources/patterns";
import { Span } from "../../../../snapshot/source";

const ESCAPES = rule(
  "package.symlink_escapes",
  ERROR,
  "A symbolic link among the resources leads out of the recipe, or is absolute.",
  STAY_INSIDE,
).softened("it is one of a selected skill's other files, and is not below a path that the manifest declares");

const DANGLES = rule(
  "package.symlink_dangling",
  ERROR,
  "A symbolic link among the resources leads nowhere.",
  "The host follows every link at or below a declared path, and fails at one that it cannot follow.",
).softened("it is not at or below a declared path, so that the host ignores it");

export function checkLinks(recipe: Recipe, findings: Findings): void {
  for (let i = 0; i < recipe.brokenLinks.length && !findings.isFull; i++) {
    const broken = recipe.brokenLinks[i];
    const place = Span.ofPath(broken.link.path);
    const target = quote(broken.link.target);
    if (broken.leadsOutside) {
      findings
        .add(ESCAPES, place, `this link to ${target} leads out of the recipe`)
        .help("put a copy in its place, or link to a file of the recipe by a relative path")
        .softenIf(broken.standing === Standing.Unread);
    } else {
      findings
        .add(DANGLES, place, `this link to ${target} leads to no file`)
        .help("fix or remove it")
        .softenIf(broken.standing !== Standing.Declared);
    }
  }
}
