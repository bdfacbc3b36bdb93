// Each agent file by itself, and what every agent must have once inheritance is done.

import { DEMANDS_FULL_AGENTS, NAMES_AGENTS_BY_FILE } from "../../../../base/hosts";
import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { Rule, rule } from "../../../../diagnostics/rule";
import { Agent } from "../../../../model/agents/agent";
import { DataFile } from "../../../../model/files/data-file";
import { Recipe } from "../../../../model/recipe";
import { checkFile } from "../../../../rules/files/readability";
import { KEBAB } from "../../../../shapes/formats";
import { hasTypoFor } from "../../../../shapes/match";
import { AGENT } from "../../../../shapes/tables/agent";
import { placeOf } from "../../../../shapes/walker";
import { Edit } from "../../../../syntax/edit";
import { indentAt, yamlString } from "../../../../syntax/editing";
import { Node, Style } from "../../../../syntax/node";

const NO_NAME = rule(
  "agent.name_missing",
  ERROR,
  'An agent has no "name".',
  "Hosts after 0.13 refuse the file. Hosts of 0.13 name the agent after its file.",
)
  .early(WARNING)
  .dated();

const NO_MODEL = rule(
  "agent.model.name_missing",
  ERROR,
  "An agent neither names a model nor inherits one.",
  "The format requires every agent to have a model after inheritance, even one that is only used as a base.",
);

function demandedEarly(code: string, what: string): Rule {
  return rule(
    code,
    NEVER,
    `An agent neither has nor inherits ${what}.`,
    "Edition 0.13 requires every agent to have it after inheritance.",
  ).early(ERROR);
}

const NO_THINKING_LEVEL = demandedEarly("agent.model.thinkingLevel_missing", '"model.thinking_level"');
const NO_TOOLS = demandedEarly("agent.tools_missing", '"tools"');
const NO_INSTRUCTIONS = demandedEarly("agent.systemInstructions_missing", '"system_instructions"');

const NO_DESCRIPTION = rule(
  "agent.description_missing",
  NEVER,
  'An agent neither has nor inherits a "description".',
  "Hosts of 0.13 have only the description to tell a user or a delegating agent what an agent is for.",
).early(WARNING);

export function checkAgentFiles(recipe: Recipe, findings: Findings): void {
  // A file that could not be read may hold the syntax that decides for the latest edition.
  const hasUnread =
    recipe.agents.all.some((agent: Agent): bool => !agent.file.document) ||
    recipe.judges.some((judge: DataFile): bool => !judge.document);
  const mustBeFull = recipe.hostDoes(DEMANDS_FULL_AGENTS) && !(findings.looksDated && hasUnread);
  for (let i = 0; i < recipe.agents.all.length && !findings.isFull; i++) {
    const agent = recipe.agents.all[i];
    const root = agent.root;
    const name = root ? root.get("name") : null;
    const isBlank = name !== null && name.isString && !name.isText && !recipe.hostDoes(NAMES_AGENTS_BY_FILE);
    checkFile(findings, agent.file, isBlank ? name : null);
    if (!root) continue;
    if (isBlank) findings.add(NO_NAME, placeOf(name!), "the agent's name is blank").help("give it one");
    else if (!name && !hasTypoFor(root, "name", AGENT, recipe.edition)) reportNoName(recipe, agent, root, findings);
    // An agent that inherits lacks only what its base lacks too, and that is said there.
    if (agent.isResolved && !agent.base && !hasTypoFor(root, "from", AGENT, recipe.edition))
      checkRequired(agent, root, mustBeFull, findings);
  }
}

function reportNoName(recipe: Recipe, agent: Agent, root: Node, findings: Findings): void {
  const line = `name: ${yamlString(KEBAB.corrected(agent.name))}`;
  const diagnostic = findings.add(NO_NAME, root, 'the agent has no "name"').help(`add ${quote(line)}`);
  if (root.style !== Style.Block || !KEBAB.test(agent.name)) return;
  const edit = new Edit(
    root.source.span(root.start, root.start),
    line + root.source.newline + indentAt(root, root.start),
  );
  diagnostic.fix("Name it after its file", recipe.hostDoes(NAMES_AGENTS_BY_FILE), edit);
}

function checkRequired(agent: Agent, root: Node, mustBeFull: bool, findings: Findings): void {
  const edition = findings.edition;
  const traits = agent.effective;
  const block = traits.modelBlock;
  const blockShape = block ? AGENT.field(block.name, edition) : null;
  if (block && blockShape) {
    const key = block.name === "ai" ? "model" : "name";
    if (!traits.modelName && !hasTypoFor(block, key, blockShape, edition)) {
      findings
        .add(NO_MODEL, block, `${quote(block.name)} has no ${quote(key)}`)
        .help(`add it, as in "${key}: anthropic/claude-sonnet-4-6"`);
    }
    if (
      mustBeFull &&
      !agent.ownThinkingLevel &&
      !root.has("thinking_level") &&
      !hasTypoFor(block, "thinking_level", blockShape, edition)
    ) {
      findings
        .add(NO_THINKING_LEVEL, block, '"model" has no "thinking_level"')
        .help('add it, as in "thinking_level: medium"');
    }
  } else if (!block && !hasTypoFor(root, "model", AGENT, edition) && !hasTypoFor(root, "ai", AGENT, edition)) {
    const example = mustBeFull
      ? "model: {name: anthropic/claude-sonnet-4-6, thinking_level: medium}"
      : "ai: {model: anthropic/claude-sonnet-4-6}";
    findings.add(NO_MODEL, root, "the agent has no model").help(`add "${example}", or inherit one with "from"`);
  }
  if (!mustBeFull) return;
  if (!traits.tools) reportLack(root, "tools", NO_TOOLS, 'add it; "tools: []" allows none', findings);
  if (!traits.instructions)
    reportLack(root, "system_instructions", NO_INSTRUCTIONS, 'add it, with a "content"', findings);
  if (!traits.description) reportLack(root, "description", NO_DESCRIPTION, "say what the agent is for", findings);
}

function reportLack(root: Node, key: string, rule: Rule, help: string, findings: Findings): void {
  if (!hasTypoFor(root, key, AGENT, findings.edition)) findings.add(rule, root, `the agent has no "${key}"`).help(help);
}
