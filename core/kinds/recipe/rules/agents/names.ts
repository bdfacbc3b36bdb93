import { NAMES_AGENTS_BY_FILE } from "../../../../base/hosts";
import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { rule } from "../../../../diagnostics/rule";
import { Agent, DEFAULT_AGENT } from "../../../../model/agents/agent";
import { Recipe } from "../../../../model/recipe";
import { stemOf } from "../../../../snapshot/paths";

const DUPLICATE = rule(
  "agent.name_duplicate",
  ERROR,
  "Two agents have one name.",
  "Hosts refuse the recipe, or let one file hide the other.",
);

const ALIAS_CONFLICT = rule(
  "agent.name_alias_conflict",
  NEVER,
  "An agent's file is named after another agent.",
  "In edition 0.13 an agent can also be called by its file's name, and hosts refuse a name that means two agents.",
).early(ERROR);

const NO_DEFAULT = rule(
  "package.default_agent_missing",
  WARNING,
  'There are several agents, and none is named "agent".',
  "There is then no default agent, so a launch fails unless the caller names one.",
);

export function checkAgentNames(recipe: Recipe, findings: Findings): void {
  const agents = recipe.agents;
  let hasDuplicates = false;
  for (let i = 0; i < agents.all.length; i++) {
    const agent = agents.all[i];
    const first = agents.named(agent.name)!;
    if (first !== agent && isNamed(agent, recipe) && isNamed(first, recipe)) {
      hasDuplicates = true;
      findings
        .add(DUPLICATE, agent.place, `another agent is named ${quote(agent.name)} too`)
        .related(first.place, "the other one")
        .help("rename one of them");
    } else if (recipe.hostDoes(NAMES_AGENTS_BY_FILE) && agent.root) checkAlias(recipe, agent, findings);
  }
  if (agents.all.length < 2 || !agents.isComplete || hasDuplicates) return;
  const main = agents.defaultAgent;
  if (main && main.name !== DEFAULT_AGENT) {
    findings
      .outdated(main.place, "this is the default agent only by its file's name, which hosts after 0.13 ignore")
      .help('name it "agent"');
  }
  if (main) return;
  const declared = recipe.resources.agents.declared;
  const candidate = agents.inFile(DEFAULT_AGENT);
  findings
    .add(
      NO_DEFAULT,
      candidate ? candidate.place : declared ? declared : recipe.manifest.pi!,
      `there are ${agents.all.length} agents, and none is named "agent"`,
    )
    .help('name the default one "agent", or have every caller select one');
}

/** Whether the host knows the agent by `name`. A stem that only stands in for a faulty name clashes with nothing. */
function isNamed(agent: Agent, recipe: Recipe): bool {
  return agent.root !== null && (agent.nameNode !== null || recipe.hostDoes(NAMES_AGENTS_BY_FILE));
}

function checkAlias(recipe: Recipe, agent: Agent, findings: Findings): void {
  const stem = stemOf(agent.path);
  const other = stem !== agent.name ? recipe.agents.named(stem) : null;
  if (!other || !other.nameNode) return;
  findings
    .add(ALIAS_CONFLICT, agent.place, `the file's name makes ${quote(stem)} mean this agent too`)
    .related(other.place, "the agent of that name")
    .help("name the file after its own agent");
}
