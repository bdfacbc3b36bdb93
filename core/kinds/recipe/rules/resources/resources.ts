import { LOADS_DEPENDENCY_SKILLS, TOLERATES_EMPTY_GLOBS } from "../../../../base/hosts";
import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { Rule, rule } from "../../../../diagnostics/rule";
import { Recipe, SYSTEM_PROMPT_PATH } from "../../../../model/recipe";
import { PathFault } from "../../../../model/resources/pattern";
import { ResourceList } from "../../../../model/resources/resources";
import { adviseOnUnmatched, reportUnsafe, STAY_INSIDE, unmatchedMessage } from "../../../../rules/resources/patterns";
import { compareText } from "../../../../snapshot/paths";
import { Span } from "../../../../snapshot/source";
import { removeItem } from "../../../../syntax/editing";

class PatternRules {
  readonly unsafe: Rule;
  readonly unmatched: Rule;

  constructor(owner: string, key: string) {
    const subject = owner === "package" ? `A pattern of "pi.${key}"` : `A pattern of a dependency's "pi.${key}"`;
    this.unsafe = rule(
      `${owner}.${key}_invalid`,
      ERROR,
      `${subject} is not a plain path from the package's root.`,
      STAY_INSIDE,
    );
    this.unmatched = rule(
      `${owner}.${key}_unmatched`,
      ERROR,
      `${subject} matches nothing.`,
      "Hosts refuse a recipe with a pattern that matches nothing.",
    );
    if (owner !== "package") {
      this.unsafe.only(LOADS_DEPENDENCY_SKILLS);
      this.unmatched.only(LOADS_DEPENDENCY_SKILLS);
    } else if (key !== "agents")
      this.unmatched.softened("it is a glob and the edition is 0.13, whose hosts let a glob match nothing");
  }
}

/** In the order of `Resources.all`. */
const PATTERN_RULES: PatternRules[] = [
  new PatternRules("package", "agents"),
  new PatternRules("package", "extensions"),
  new PatternRules("package", "skills"),
  new PatternRules("package", "prompts"),
];
const DEPENDENCY_RULES = new PatternRules("dependency", "skills");

const NO_AGENTS = rule(
  "package.agents_missing",
  ERROR,
  "The recipe has no agent.",
  "The format demands at least one agent, and hosts refuse a recipe with none.",
);

const AGENTS_OVERLAP = rule(
  "package.agents_overlap",
  ERROR,
  'An agent file is matched twice by "pi.agents": by itself and through its folder or a link.',
  "The host reads the file once for each match, and then refuses the repeated name.",
);

const AGENTS_UNVERIFIED = rule(
  "agent.agent_unverified",
  WARNING,
  'A pattern of "pi.agents" points into a dependency that is not installed.',
  "Those agents exist only after an install, so they could not be checked.",
).early(NEVER);

const NON_LOADABLE = rule(
  "package.extensions_non_loadable",
  ERROR,
  'A match of "pi.extensions" is neither a module nor a folder with modules.',
  "Hosts after 0.13 refuse it; they load only .ts, .tsx, .js, .jsx, .mjs and .cjs files.",
)
  .early(WARNING)
  .dated();

const SYSTEM_PROMPT_FOLDER = rule(
  "package.system_prompt_invalid",
  ERROR,
  "SYSTEM.md is a folder.",
  "The host reads SYSTEM.md whenever it exists, and fails.",
);

export function checkResources(recipe: Recipe, findings: Findings): void {
  if (!recipe.manifest.isSound) return;
  const lists = recipe.resources.all;
  for (let i = 0; i < lists.length; i++) {
    checkPatterns(recipe, lists[i], PATTERN_RULES[i], findings);
    if (findings.looksDated) checkLaterMeaning(recipe, lists[i], findings);
  }
  for (let i = 0; i < recipe.skills.dependencies.length; i++) {
    const list = recipe.skills.dependencies[i].list;
    checkPatterns(recipe, list, DEPENDENCY_RULES, findings);
    if (list.declared!.isList && list.patterns.length === list.declared!.items.length) continue;
    findings
      .add(DEPENDENCY_RULES.unsafe, list.declared!, '"pi.skills" must be an array of paths')
      .help("tell the dependency's author");
  }
  checkAgentList(recipe, recipe.resources.agents, findings);
  const barren = recipe.resources.extensions.barren;
  for (let i = 0; i < barren.length; i++) {
    const message = barren[i].entry.isFolder
      ? '"pi.extensions" matches this folder, and it has no module'
      : '"pi.extensions" matches this file, and it is not a module';
    findings
      .add(NON_LOADABLE, Span.ofPath(barren[i].path), message)
      .help('narrow the pattern, as in "extensions/*.ts"');
  }
  const prompt = recipe.systemPromptEntry;
  if (prompt && prompt.isFolder) {
    findings
      .add(SYSTEM_PROMPT_FOLDER, Span.ofPath(SYSTEM_PROMPT_PATH), "SYSTEM.md is a folder")
      .help("make it a file, or remove it");
  }
}

function checkPatterns(recipe: Recipe, list: ResourceList, rules: PatternRules, findings: Findings): void {
  const isForAgents = list === recipe.resources.agents;
  for (let i = 0; i < list.patterns.length && !findings.isFull; i++) {
    const pattern = list.patterns[i];
    if (pattern.fault !== PathFault.None) reportUnsafe(findings, rules.unsafe, pattern);
    if (!pattern.isUnmatched) continue;
    const dependency = pattern.uninstalledDependency;
    if (dependency !== null && isForAgents) {
      findings
        .add(AGENTS_UNVERIFIED, pattern.node, `${quote(dependency)} is not installed, so its agents were not checked`)
        .help("install the dependencies and check again");
      continue;
    }
    const isTolerated = recipe.hostDoes(TOLERATES_EMPTY_GLOBS) && !isForAgents && pattern.isPlainGlob;
    const message = unmatchedMessage(pattern);
    const diagnostic = isTolerated
      ? findings.addTolerated(rules.unmatched, pattern.node, message)
      : findings.add(rules.unmatched, pattern.node, message);
    if (dependency !== null) diagnostic.help(`install the dependencies: ${quote(dependency)} is not there`);
    else if (rules === DEPENDENCY_RULES) diagnostic.help("install the dependency again, or tell its author");
    else if (isForAgents && list.files.length === 0 && recipe.strays.markdownAgents.length > 0)
      diagnostic.help(recipe.strays.adviceOnMarkdown(null));
    else adviseOnUnmatched(diagnostic, pattern);
    const isOneOfSeveral = list.patterns.length > 1 && list.patterns.length === list.declared!.items.length;
    if (
      !diagnostic.mainFix &&
      !pattern.mayBeBuilt &&
      isOneOfSeveral &&
      list.matches.length > 0 &&
      dependency === null &&
      rules !== DEPENDENCY_RULES &&
      !pattern.usesForeignSyntax
    ) {
      diagnostic.fix("Remove the pattern", false, removeItem(list.declared!, i));
    }
  }
}

function checkLaterMeaning(recipe: Recipe, list: ResourceList, findings: Findings): void {
  const declared = list.declared;
  if (!declared) return;
  if (list.isDeclaredEmpty && list.files.length > 0) {
    findings
      .outdated(
        declared,
        `an empty "pi.${list.key}" means the folder "${list.key}" here, and nothing to hosts after 0.13`,
      )
      .help(`write ["${list.key}"]`);
  }
  // Agents and skills are sorted in both editions.
  if (list !== recipe.resources.extensions && list !== recipe.resources.prompts) return;
  for (let i = 1; i < list.matches.length; i++) {
    if (compareText(list.matches[i - 1].path, list.matches[i].path) < 0) continue;
    findings
      .outdated(declared, `"pi.${list.key}" loads in order of path here, and in the order written on hosts after 0.13`)
      .help("sort the list");
    return;
  }
}

function checkAgentList(recipe: Recipe, list: ResourceList, findings: Findings): void {
  const pi = recipe.manifest.pi!;
  const declared = list.declared;
  if (list.repeats.length > 0 && declared) {
    const message = `the patterns reach ${quote(list.repeats[0].entry.path)} twice, so the host sees two agents of one name`;
    findings.add(AGENTS_OVERLAP, declared, message).help("match either the files or their folder, not both");
  }
  if (list.files.length > 0 || !recipe.isSureOf(list)) return;
  const where = list.isConventional
    ? 'there is no .yaml or .yml file directly in "agents"'
    : '"pi.agents" matches no .yaml or .yml file';
  const help =
    list.isConventional && recipe.hasFolder("agent")
      ? 'rename the folder "agent" to "agents"'
      : 'add agents/agent.yaml; for a plain Pi package, which needs none, use "--kind pi-package"';
  const markdown = recipe.strays.adviceOnMarkdown(null);
  findings
    .add(NO_AGENTS, declared ? declared : pi, `the recipe has no agent: ${where}`)
    .help(markdown !== null ? markdown : help);
}
