import { Edition } from "../../base/editions";
import { jsonString } from "../../base/json-writer";
import { quote, words } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Agent } from "../../model/agents/agent";
import { Recipe } from "../../model/recipe";
import { resourceAt } from "../../model/resources/pattern";
import { ResourceList, SKILL_FILE } from "../../model/resources/resources";
import { KEBAB, MODEL_SPEC } from "../../shapes/formats";
import { Glob } from "../../snapshot/glob";
import { Dialect } from "../../snapshot/glob-pattern";
import { folderOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Source } from "../../snapshot/source";
import { Edit, isInstalled } from "../../syntax/edit";
import { appendItem, yamlString } from "../../syntax/editing";
import { Node } from "../../syntax/node";
import { Action } from "./action";
import { caseTwinOf } from "./move";
import { MAX_NAME_LENGTH } from "./rename";

const FOR_AGENT = words("agent.from_missing agent.subagent_missing prompts.suggest_agent_unknown");
const FOR_SKILL = words("agent.skill_missing agent.skill_unverified");
/** What trying a pattern counts for against the limit on matching. */
const PATTERN_STEPS = 200;

/** Makes the agent or skill that a diagnostic misses, beside the others and where the host will load it. */
export function creation(recipe: Recipe, snapshot: Snapshot, diagnostic: Diagnostic): Action | null {
  const isAgent = FOR_AGENT.includes(diagnostic.rule.code);
  if (!(isAgent || FOR_SKILL.includes(diagnostic.rule.code)) || !(diagnostic.span instanceof Node)) return null;
  const reference = diagnostic.span as Node;
  const name = reference.trimmed;
  if (name.length > MAX_NAME_LENGTH || !KEBAB.test(name)) return null;
  const list = isAgent ? recipe.resources.agents : recipe.resources.skills;
  if (!snapshot.spend(list.patterns.length * PATTERN_STEPS)) return null;
  const sibling = list.files.length > 0 ? folderOf(list.files[0].path) : "";
  const beside = isAgent ? sibling : folderOf(sibling);
  const home = beside === "" || isInstalled(`${beside}/`) ? list.key : beside;
  const path = isAgent ? `${home}/${name}.yaml` : `${home}/${name}/${SKILL_FILE}`;
  const folder = snapshot.find(home);
  const isHomeSound = folder ? folder.path === home && folder.isFolder : true;
  if (!isHomeSound || resourceAt(snapshot, path)) return null;
  if (caseTwinOf(snapshot, isAgent ? path : folderOf(path)) !== "") return null;
  const text = isAgent
    ? agentText(recipe, name, reference.name === "from")
    : `---\nname: ${yamlString(name)}\ndescription: Say when to use this skill.\n---\n\nSay what to do.\n`;
  const edits = [new Edit(Source.of(path, "").span(0, 0), text.replaceAll("\n", reference.source.newline))];
  if (!reaches(list, path, isAgent)) {
    const declared = list.declared;
    const addition = declared && declared.isList ? appendItem(declared, jsonString(path)) : null;
    if (!addition) return null;
    edits.push(addition);
  }
  const action = new Action(`Create the ${isAgent ? "agent" : "skill"} ${quote(name)}`, edits);
  action.creates = path;
  return action;
}

/** Hosts take the agents that lie in a matched folder, and the skills at any depth below one. */
function reaches(list: ResourceList, path: string, isAgent: bool): bool {
  if (list.isConventional) return true;
  for (let i = 0; i < list.patterns.length; i++) {
    const pattern = list.patterns[i];
    const glob = new Glob(pattern.isGlob ? pattern.text : pattern.literalPart, Dialect.Recipe);
    for (let at = path, depth = 0; at !== "" && (depth < 2 || !isAgent); at = folderOf(at), depth++)
      if (glob.matches(at)) return true;
  }
  return false;
}

/** It is granted nothing. A base has no instructions of its own, since they would be inherited. */
function agentText(recipe: Recipe, name: string, isBase: bool): string {
  const model = firstModel(recipe.agents.all);
  const isEarly = recipe.edition === Edition.Early;
  let text = `name: ${yamlString(name)}\n${isBase && !isEarly ? "" : "description: Say what this agent is for.\n"}`;
  text += `${isEarly ? "model:\n  name" : "ai:\n  model"}: ${yamlString(model)}\n`;
  text += isEarly ? "  thinking_level: medium\ntools: []\nskills: []\nsubagents: []\n" : "tools: []\n";
  return isBase && !isEarly ? text : `${text}system_instructions:\n  content: ${isBase ? '""' : "Say what to do."}\n`;
}

function firstModel(agents: Agent[]): string {
  for (let i = 0; i < agents.length; i++) {
    const own = agents[i].own.modelName;
    if (own && MODEL_SPEC.test(own.text)) return own.trimmed;
  }
  return "anthropic/claude-sonnet-4-6";
}
