import { DROPS_UNKNOWN_NAMES } from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { distinct } from "../../base/strings";
import { Agent } from "../../model/agents/agent";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { Skill } from "../../model/resources/skills";
import { Widens } from "../../shapes/shape";
import { Entry } from "../../snapshot/entry";
import { compareText } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { textItems } from "../../syntax/node";
import { Change, Effect } from "./change";
import { Comparison } from "./comparison";
import { isText } from "./files";
import { isInDependency } from "./version";

/** A skill grants no tool. Its scripts are code, which only a tool can run. */
export class SkillComparison {
  private readonly bySkill: Map<string, Change[]> = new Map<string, Change[]>();

  constructor(private readonly comparison: Comparison) {}

  compare(changes: Change[], old: Agent | null, now: Agent): void {
    const before = skillsOf(this.comparison.before.recipe, old);
    const after = skillsOf(this.comparison.after.recipe, now);
    this.comparison.names(changes, "skill", before, after, Widens.Never);
    this.cover(this.comparison.before.recipe, before, after);
    this.cover(this.comparison.after.recipe, after, before);
    const names = after.keys();
    for (let i = 0; i < names.length; i++) {
      const found = before.has(names[i]) ? this.changesOfSkill(names[i]) : <Change[]>[];
      for (let j = 0; j < found.length; j++) changes.push(found[j]);
    }
  }

  private changesOfSkill(name: string): Change[] {
    if (this.bySkill.has(name)) return this.bySkill.get(name);
    const comparison = this.comparison;
    const changes: Change[] = [];
    this.bySkill.set(name, changes);
    const before = ownSkills(comparison.before.recipe, name);
    const after = ownSkills(comparison.after.recipe, name);
    for (let i = 0; i < min(before.length, after.length); i++) {
      comparison.markdown(changes, "skill", name, before[i].file, after[i].file);
      this.compareFiles(changes, name, comparison.before.filesOf(before[i]), comparison.after.filesOf(after[i]));
    }
    if (before.length !== after.length) {
      const place = after.length > before.length ? after[before.length].place : Span.ofPath(MANIFEST_PATH);
      changes.push(new Change("skill", comparison.after.mask.name(name), place, place).having(Effect.Code));
    }
    return changes;
  }

  /** A skill that is added or removed accounts for its own SKILL.md. The files beside it are still compared. */
  private cover(recipe: Recipe, own: Map<string, Span>, other: Map<string, Span>): void {
    const names = own.keys();
    for (let i = 0; i < names.length; i++) {
      const skills = other.has(names[i]) ? <Skill[]>[] : ownSkills(recipe, names[i]);
      for (let j = 0; j < skills.length; j++) this.comparison.covered.add(skills[j].file.entry);
    }
  }

  private compareFiles(changes: Change[], skill: string, before: Map<string, Entry>, after: Map<string, Entry>): void {
    const comparison = this.comparison;
    const paths = distinct(after.keys().concat(before.keys())).sort(compareText);
    for (let i = 0; i < paths.length; i++) {
      const old = valueIn(before, paths[i]);
      const now = valueIn(after, paths[i]);
      if (old) comparison.covered.add(old);
      if (now) comparison.covered.add(now);
      if (old && now && comparison.isSame(old, now)) continue;
      const name = comparison.after.mask.name(`${skill}/${paths[i]}`);
      const change = new Change("skill", name, old ? Span.ofPath(old.path) : null, now ? Span.ofPath(now.path) : null);
      const file = now ? now : old!;
      // Links were followed, so one that remains leads out of the recipe, or nowhere.
      const isUnknown = file.isLink || file.name.startsWith(".");
      changes.push(change.having(isUnknown ? Effect.Widens : isText(file) ? Effect.Harmless : Effect.Code));
    }
  }
}

function ownSkills(recipe: Recipe, name: string): Skill[] {
  return recipe.skills.named(name).filter((skill: Skill): bool => !isInDependency(skill.file.path));
}

function skillsOf(recipe: Recipe, agent: Agent | null): Map<string, Span> {
  const found = new Map<string, Span>();
  const references = textItems(agent ? agent.effective.skills : null);
  for (let i = 0; i < references.length; i++) {
    const name = references[i].trimmed;
    if (!recipe.hostDoes(DROPS_UNKNOWN_NAMES) || recipe.skills.named(name).length > 0) found.set(name, references[i]);
  }
  return found;
}
