import { Agent, DEFAULT_AGENT } from "../model/agent";
import { loadsExtension } from "../model/extension-selection";
import { Edition } from "../request/options";
import { Request } from "../request/request";
import { subagentsOf, toolsOf, writeMcp, writeMcpTools } from "../resolution/access";
import { Answer, distinct } from "../resolution/answer";
import { writeDefinition } from "../resolution/definition";
import { pathsOf, writeManifest } from "../resolution/package";
import { writeSystemPrompt } from "../resolution/prompt";
import { describeValidRecipe } from "../resolution/respond";
import { writeModelConfig, writeSessionConfig } from "../resolution/settings";
import { compareText } from "../snapshot/paths";
import { Resource } from "../snapshot/resource";
import { Span } from "../snapshot/source";
import { trimmedTexts } from "../syntax/node";
import { JsonWriter } from "../text/json-writer";
import { nearest } from "../text/suggest";
import { quote, quotedSeries } from "../text/wording";

/** Input: `{agentName}`. The result is a `Resolution` of bindings/shared/resolution-types.ts. */
export function resolve(request: Request, json: JsonWriter): void {
  const name = request.input.get("agentName");
  if (name && !name.isString && !name.isNull) request.refusal = "the agent's name must be a string";
  else describeValidRecipe(request, json, writeResolution);
}

function selectAgent(answer: Answer, requested: string | null): Agent | null {
  const agents = answer.report.recipe.agents;
  const name = requested === null ? "" : requested.trim();
  const agent = name === "" ? agents.defaultAgent : agents.find(name);
  if (agent) return agent;
  const meant = name === "" ? <string | null>null : nearest(name, agents.names);
  const advice = meant === null ? `choose ${quotedSeries(agents.names, "or")}` : `did you mean ${quote(meant)}?`;
  answer.fail(`no agent is named ${quote(name === "" ? DEFAULT_AGENT : name)}; ${advice}`);
  return null;
}

function writeResolution(answer: Answer, request: Request): void {
  const agent = selectAgent(answer, request.text("agentName"));
  if (!agent) return;
  const recipe = answer.report.recipe;
  const isEarly = recipe.edition === Edition.Early;
  const json = answer.json;
  writeManifest(answer);

  const origins = new Map<string, Span>();
  answer.origins = origins;
  json.field("agentName", answer.name(agent.name)).key("agent");
  writeDefinition(answer, agent);
  writeMcpTools(answer, agent);
  answer.origins = null;

  const subagents = subagentsOf(agent, recipe);
  json.key("subagents").array();
  for (let i = 0; i < subagents.length && answer.isOpen; i++) writeDefinition(answer, subagents[i]);
  json.endArray().field("modelSpec", answer.name(agent.effective.modelName!.trimmed));
  const level = agent.effective.thinkingLevel;
  if (level || isEarly) json.field("thinkingLevel", level ? level.trimmed : "low");
  writeModelConfig(answer, agent);
  writeSessionConfig(answer, agent);
  const tools = toolsOf(agent, recipe);
  answer.writeNames("tools", isEarly && subagents.length > 0 ? distinct(tools.concat(["agent"])) : tools);
  writeMcp(answer, agent);
  writePaths(answer, agent);
  writeSystemPrompt(answer, agent);
  json.key("provenance");
  answer.writeOrigins(origins);
}

function writePaths(answer: Answer, agent: Agent): void {
  const recipe = answer.report.recipe;
  const names = distinct(trimmedTexts(agent.effective.skills));
  const skills: string[] = [];
  for (let i = 0; i < names.length; i++) {
    const named = recipe.skills.named(names[i]);
    for (let j = 0; j < named.length; j++) skills.push(named[j].file.path);
    // Hosts of 0.13 drop a name that they do not know.
    if (named.length === 0 && recipe.edition === Edition.Latest)
      answer.fail(`the skill ${quote(names[i])} is not among the recipe's files; install its dependencies first`);
  }
  const files = recipe.resources.extensions.files;
  const extensions: Resource[] = [];
  for (let i = 0; i < files.length; i++) if (loadsExtension(agent, files[i])) extensions.push(files[i]);
  answer.json.key("skillPaths").strings(distinct(skills).sort(compareText));
  answer.json.key("promptPaths").strings(pathsOf(recipe.resources.prompts.matches, recipe));
  answer.json.key("extensionPaths").strings(pathsOf(extensions, recipe));
}
