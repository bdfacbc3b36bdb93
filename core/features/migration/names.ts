import { quote } from "../../base/wording";
import { Agent, DEFAULT_AGENT } from "../../model/agents/agent";
import { Roster } from "../../model/agents/roster";
import { KEBAB } from "../../shapes/formats";
import { stemOf } from "../../snapshot/paths";
import { Migration } from "./migration";

const TELL_CALLERS = "update callers that select it, and prompts that name it";

/** Hosts after 0.13 know an agent by one name, in kebab case, and find the default one by that name alone. */
export function laterName(agents: Roster, agent: Agent): string {
  if (agents.all.length > 1 && agent === agents.defaultAgent) return DEFAULT_AGENT;
  return KEBAB.test(agent.name) ? agent.name : KEBAB.corrected(agent.name);
}

/** Reports the names that callers lose, and those that only the author can choose. */
export function reviewNames(migration: Migration): void {
  const agents = migration.recipe.agents;
  const taken = new Set<string>();
  for (let i = 0; i < agents.all.length; i++) {
    const agent = agents.all[i];
    const name = laterName(agents, agent);
    const stem = stemOf(agent.path);
    const old = quote(agent.name);
    if (name === agent.name) {
      if (stem !== name && agents.find(stem) === agent)
        migration.note(agent.place, `${old} no longer answers to ${quote(stem)}`, TELL_CALLERS);
    } else if (!KEBAB.test(name) || taken.has(name) || agents.named(name)) {
      migration.block(agent.place, `${old} has no free name in kebab case`, "rename it and the references to it");
    } else migration.note(agent.place, `${old} is now named ${quote(name)}`, TELL_CALLERS);
    taken.add(name);
  }
}
