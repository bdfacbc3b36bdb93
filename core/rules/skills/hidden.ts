import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { PiResources } from "../../model/plain-pi/resources";
import { Recipe } from "../../model/recipe";
import { Entry } from "../../snapshot/entry";
import { folderOf } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";

const HIDDEN = rule(
  "skill.hidden",
  WARNING,
  "A .gitignore inside a skills folder hides a skill from Pi.",
  "Pi obeys the ignore files in and below a folder that it searches, and does not report what they hide.",
);

/** For a kind whose host is Pi itself. A line is reported once, however many skills it hides. */
export function checkHiddenSkills(recipe: Recipe, findings: Findings): void {
  const hidden = (recipe.resources as PiResources).hiddenSkills;
  if (hidden.length === 0) return;
  const loaded = new Set<Entry>();
  const files = recipe.resources.skills.files;
  for (let i = 0; i < files.length; i++) loaded.add(files[i].entry);
  const reported = new Set<Span>();
  for (let i = 0; i < hidden.length && !findings.isFull; i++) {
    const skill = hidden[i];
    if (loaded.has(skill.file.entry) || reported.has(skill.line)) continue;
    reported.add(skill.line);
    findings
      .add(HIDDEN, skill.line, `this line hides the skill in ${quote(folderOf(skill.file.path))} from Pi`)
      .help('move it to a .gitignore above the skills\' folder; to hide the skill on purpose, put it in ".ignore"');
  }
}
