import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { rule } from "../../diagnostics/rule";
import { Skill } from "../../model/resources/skills";
import { Edit } from "../../syntax/edit";
import { suggestName } from "../near-miss";

const DEAD_LINK = rule(
  "skill.link_dead",
  WARNING,
  "A skill points to a file that is not there.",
  "Pi tells the model to take a skill's relative paths from its folder, so the model looks there in vain.",
);

export function checkSkillLinks(skill: Skill, findings: Findings): void {
  const repeats = new Repeats();
  for (let i = 0; i < skill.links.length && !findings.isFull; i++) {
    const link = skill.links[i];
    const meant = link.meant;
    const edit = meant !== null ? new Edit(link.span, meant) : null;
    if (link.entry || repeats.absorb(link.path, link.span, edit)) continue;
    const diagnostic = findings.add(DEAD_LINK, link.span, `there is no ${quote(link.path)}`);
    repeats.note(link.path, diagnostic).help("add the file, or fix the path, which is relative to the skill's folder");
    suggestName(diagnostic, meant);
  }
}
