// Names by which an agent refers to other agents, skills and extensions.

import { DEMANDS_KEBAB_NAMES, LOADS_DEPENDENCY_SKILLS, SELECTS_EXTENSIONS } from "../../../../base/hosts";
import { valueIn } from "../../../../base/maps";
import { nearest } from "../../../../base/suggest";
import { quote, quotedSeries } from "../../../../base/wording";
import { Diagnostic } from "../../../../diagnostics/diagnostic";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { Rule, rule, tableRule } from "../../../../diagnostics/rule";
import { Agent } from "../../../../model/agents/agent";
import { extensionNames, normalizeExtensionSelector } from "../../../../model/extensions/selection";
import { Recipe } from "../../../../model/recipe";
import { SKILL_FILE } from "../../../../model/resources/resources";
import { Stray } from "../../../../model/resources/strays";
import { KEBAB } from "../../../../shapes/formats";
import { Entry } from "../../../../snapshot/entry";
import { baseName, folderOf, stemOf } from "../../../../snapshot/paths";
import { Span } from "../../../../snapshot/source";
import { replaceScalar } from "../../../../syntax/editing";
import { Node, textItems } from "../../../../syntax/node";
import { chainOf } from "../../model/inheritance";

const DROPPED = "Hosts after 0.13 refuse the recipe; those of 0.13 silently drop the name.";
const AFTER_INSTALL = "The check can see what a dependency contains only once it is installed.";

const NO_BASE = rule(
  "agent.from_missing",
  ERROR,
  '"from" names no agent.',
  "Hosts refuse an agent whose base they cannot find.",
);
const NO_SUBAGENT = rule(
  "agent.subagent_missing",
  ERROR,
  "An agent lists a subagent that the recipe does not have.",
  DROPPED,
);
const NO_SKILL = rule("agent.skill_missing", ERROR, "A selected skill is not among the recipe's skills.", DROPPED);
const AMBIGUOUS_SKILL = rule(
  "agent.skill_ambiguous",
  ERROR,
  "An agent selects a skill by a name that several skills have.",
  "Hosts after 0.13 refuse the recipe; those of 0.13 take the first.",
);
const UNVERIFIED_SKILL = rule(
  "agent.skill_unverified",
  WARNING,
  "A selected skill is not in the recipe, and may be in a dependency that is not installed.",
  AFTER_INSTALL,
).only(LOADS_DEPENDENCY_SKILLS);
const UNVERIFIED_AGENT = rule(
  "agent.reference_unverified",
  WARNING,
  "A named agent is not in the recipe, and may be in a dependency that is not installed.",
  AFTER_INSTALL,
).early(NEVER);

const NO_EXTENSION = rule(
  "agent.extension_missing",
  NEVER,
  'An agent\'s "extensions" names an extension that the manifest does not declare.',
  "The format lets an agent select only declared extensions, and hosts drop any other name.",
)
  .early(ERROR)
  .softened('it is in "exclude"');

export function checkReferences(recipe: Recipe, findings: Findings): void {
  const references = new References(recipe, findings);
  for (let i = 0; i < recipe.agents.all.length && !findings.isFull; i++) {
    if (recipe.agents.all[i].root) references.check(recipe.agents.all[i]);
  }
}

class References {
  // Indexed only once a name is not found.
  private agentFiles: Map<string, Stray> | null = null;
  private skillFiles: Map<string, Entry> | null = null;
  private extensions: Set<string> | null = null;
  private extensionList: string[] = [];
  private readonly areSkillsKnown: bool;
  private hasUninstalledAgents: bool = false;

  constructor(
    private readonly recipe: Recipe,
    private readonly findings: Findings,
  ) {
    this.areSkillsKnown = recipe.manifest.isSound && recipe.skills.isComplete && !recipe.manifest.hasTypoFor("skills");
    const patterns = recipe.resources.agents.patterns;
    for (let i = 0; i < patterns.length; i++)
      if (patterns[i].uninstalledDependency !== null) this.hasUninstalledAgents = true;
  }

  check(agent: Agent): void {
    const from = agent.fromNode;
    if (from) this.checkAgent(agent, from, this.isMalformed(from) ? tableRule("agent.from_invalid") : NO_BASE);
    const subagents = textItems(agent.own.subagents);
    for (let i = 0; i < subagents.length && !this.findings.isFull; i++)
      this.checkAgent(agent, subagents[i], NO_SUBAGENT);
    const skills = textItems(agent.own.skills);
    for (let i = 0; i < skills.length && !this.findings.isFull; i++) this.checkSkill(skills[i]);
    if (!this.recipe.hostDoes(SELECTS_EXTENSIONS)) return;
    this.checkExtensions(agent.own.extensionInclude, false);
    this.checkExtensions(agent.own.extensionExclude, true);
  }

  private isMalformed(name: Node): bool {
    return this.recipe.hostDoes(DEMANDS_KEBAB_NAMES) && !KEBAB.test(name.text);
  }

  private checkAgent(owner: Agent, reference: Node, rule: Rule): void {
    const agents = this.recipe.agents;
    const name = reference.trimmed;
    const found = agents.find(name);
    if (found && found.name !== name) {
      const diagnostic = this.findings.outdated(
        reference,
        `${quote(name)} is a file's name, and hosts after 0.13 know only ${quote(found.name)}`,
      );
      diagnostic.fix(`Write ${quote(found.name)}`, true, replaceScalar(reference, found.name));
    } else if (found && reference.name === "from" && name !== reference.text) {
      this.findings
        .addIn(
          DEMANDS_KEBAB_NAMES,
          tableRule("agent.from_invalid"),
          reference,
          '"from" must have no white space around the name',
        )
        .suggest(reference, name);
    }
    if (found) return;
    const message = `no agent is named ${quote(name)}`;
    if (this.hasUninstalledAgents)
      this.findings
        .add(UNVERIFIED_AGENT, reference, `${message}, unless in a dependency`)
        .help("install the dependencies and check again");
    else if (agents.isComplete) this.adviseOnAgent(this.findings.add(rule, reference, message), owner, reference);
  }

  private adviseOnAgent(diagnostic: Diagnostic, owner: Agent, reference: Node): void {
    const agents = this.recipe.agents;
    const stray = this.strayAgent(reference.trimmed);
    const inFile = agents.inFile(stemOf(reference.trimmed));
    if (stray) {
      const declared = this.recipe.resources.agents.declared;
      diagnostic.help(
        `${quote(stray.entry.path)} is not loaded; move or rename it, or add a pattern for it to "pi.agents"`,
      );
      if (declared) diagnostic.related(declared, "none of these patterns matches it");
      return;
    }
    const markdown = this.recipe.strays.adviceOnMarkdown(reference.trimmed);
    if (markdown !== null) {
      diagnostic.help(markdown);
      return;
    }
    diagnostic.help(`the agents are ${quotedSeries(agents.names, "and")}`);
    const meant = inFile ? inFile.name : nearest(reference.trimmed, agents.names);
    // Inheriting from itself or from an agent below it would only be another fault.
    if (meant === null || (reference === owner.fromNode && chainOf(agents.named(meant)!).includes(owner))) return;
    diagnostic.suggest(reference, meant);
    if (inFile) diagnostic.related(inFile.place, "an agent goes by its name, not its file's");
  }

  private strayAgent(name: string): Stray | null {
    let files = this.agentFiles;
    if (!files) {
      files = new Map<string, Stray>();
      const strays = this.recipe.strays.agents;
      for (let i = 0; i < strays.length; i++)
        files.set(strays[i].name === null ? stemOf(strays[i].entry.path) : strays[i].name!, strays[i]);
      this.agentFiles = files;
    }
    return valueIn(files, name);
  }

  private checkSkill(reference: Node): void {
    const skills = this.recipe.skills;
    const name = reference.trimmed;
    const found = skills.named(name);
    if (found.length > 1 && found[0].selectedBy === reference) {
      const diagnostic = this.findings
        .add(AMBIGUOUS_SKILL, reference, `${found.length} skills are named ${quote(name)}`)
        .help("rename all but one");
      for (let i = 0; i < min(found.length, 8); i++) diagnostic.related(found[i].place, "one of them");
    }
    if (found.length > 0 || !this.areSkillsKnown) return;
    const meant = nearest(name, skills.names);
    const stray = this.straySkill(name);
    // A faulty pattern is the likelier cause, unless the name is a near miss.
    if (meant === null && !this.recipe.isSureOf(this.recipe.resources.skills)) return;
    const dependency = skills.absentDependency;
    if (dependency !== null && meant === null && !stray) {
      this.findings
        .add(
          UNVERIFIED_SKILL,
          reference,
          `no skill is named ${quote(name)}, unless in a dependency such as ${quote(dependency)}`,
        )
        .help("install the dependencies and check again");
      return;
    }
    const diagnostic = this.findings.add(NO_SKILL, reference, `no skill is named ${quote(name)}`);
    if (stray) this.adviseOnStraySkill(diagnostic, stray, reference);
    else if (skills.all.length === 0)
      diagnostic.help(`add ${quote(`skills/${name}/SKILL.md`)}, and check that "pi.skills" matches it`);
    else diagnostic.help(`the skills are ${quotedSeries(skills.names, "and")}`).suggest(reference, meant);
  }

  private adviseOnStraySkill(diagnostic: Diagnostic, file: Entry, reference: Node): void {
    const skills = this.recipe.skills.all;
    for (let i = 0; i < skills.length; i++) {
      if (skills[i].file.path !== file.path) continue;
      diagnostic
        .suggest(reference, skills[i].writtenName)
        .related(skills[i].place, "a skill goes by this name, not its folder's");
      return;
    }
    const declared = this.recipe.resources.skills.declared;
    if (file.isFile && file.name !== SKILL_FILE)
      diagnostic
        .help(`rename ${quote(file.path)} to SKILL.md`)
        .related(Span.ofPath(file.path), "not loaded under this name");
    else diagnostic.help(`${quote(file.path)} is not loaded; add a pattern for it to "pi.skills"`);
    if (declared && file.name === SKILL_FILE) diagnostic.related(declared, "none of these patterns matches it");
  }

  /** A skill file, loaded or not, in a folder of that name. */
  private straySkill(name: string): Entry | null {
    let files = this.skillFiles;
    if (!files) {
      files = new Map<string, Entry>();
      const list = this.recipe.resources.skills;
      const strays = this.recipe.strays.skills;
      for (let i = 0; i < strays.length; i++) files.set(strays[i].skillFolderName, strays[i].entry);
      for (let i = 0; i < list.files.length; i++)
        files.set(baseName(folderOf(list.files[i].path)), list.files[i].entry);
      this.skillFiles = files;
    }
    return valueIn(files, name);
  }

  private checkExtensions(list: Node | null, isExcluded: bool): void {
    const selectors = textItems(list);
    const declared = this.recipe.resources.extensions;
    if (selectors.length === 0 || !this.recipe.isSureOf(declared)) return;
    let names = this.extensions;
    if (!names) {
      names = new Set<string>();
      for (let i = 0; i < declared.files.length; i++) {
        const own = extensionNames(declared.files[i].path);
        for (let j = 0; j < own.length; j++) names.add(own[j]);
      }
      this.extensions = names;
      this.extensionList = names.values();
    }
    for (let i = 0; i < selectors.length && !this.findings.isFull; i++) {
      const name = normalizeExtensionSelector(selectors[i].text);
      if (name === "*" || names.has(name)) continue;
      this.findings
        .add(NO_EXTENSION, selectors[i], `no declared extension is named ${quote(name)}`)
        .help('an extension goes by its file\'s name without the suffix, and must be matched by "pi.extensions"')
        .suggest(selectors[i], nearest(name, this.extensionList))
        .softenIf(isExcluded);
    }
  }
}
