import { DROPS_UNKNOWN_NAMES, LISTS_AGENT_TOOL, NESTS_SUBAGENTS } from "../../base/hosts";
import { JsonWriter } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote, quotedSeries } from "../../base/wording";
import { writePlace } from "../../diagnostics/places";
import { Report } from "../../kinds/checking/report";
import { CHOOSE_EDITION } from "../../kinds/recipe/rules/rival-edition";
import { Agent, DEFAULT_AGENT } from "../../model/agents/agent";
import { loadsExtension } from "../../model/extensions/selection";
import { SYSTEM_PROMPT_PATH } from "../../model/recipe";
import { mcpToolsOf, resolveAgent, subagentsOf } from "../../model/resolved/agent";
import { resolveJudges } from "../../model/resolved/judges";
import { resolvePromptCommands, SystemPrompt } from "../../model/resolved/prompts";
import { resolveServers } from "../../model/resolved/servers";
import { resolveToolRecipes } from "../../model/resolved/tool-recipes";
import { joinProse, Value } from "../../model/resolved/value";
import { compareText } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Span } from "../../snapshot/source";
import { Request } from "../operation";
import { Answer, describeValidRecipe } from "./answer";
import { writeDefinition, writeProvenance } from "./definition";
import { writeHost } from "./host";
import { pathsOf, writeManifest } from "./package";

/** Input: `{agentName, mask, keys, subagentDepth}`. The result is a `Resolution` of bindings/shared/resolution-types.ts. */
export function resolve(request: Request, report: Report, json: JsonWriter): void {
  const name = request.input.get("agentName");
  const depth = request.input.get("subagentDepth");
  if (name && !name.isString && !name.isNull) request.refusal = "the agent's name must be a string";
  else if (depth && !(depth.isInteger && depth.number >= 0) && depth.text !== "host")
    request.refusal = 'the option "subagentDepth" must be a whole number or "host"';
  else describeValidRecipe(request, report, json, writeSelected);
}

function selectAgent(answer: Answer, requested: string | null): Agent | null {
  const agents = answer.recipe.agents;
  const name = requested === null ? "" : requested.trim();
  const agent = name === "" ? agents.defaultAgent : agents.find(name);
  if (agent) return agent;
  const meant = name === "" ? <string | null>null : nearest(name, agents.names);
  const advice = meant === null ? `choose ${quotedSeries(agents.names, "or")}` : `did you mean ${quote(meant)}?`;
  answer.fail(`no agent is named ${quote(name === "" ? DEFAULT_AGENT : name)}; ${advice}`);
  return null;
}

function writeSelected(answer: Answer, request: Request): void {
  const ambiguity = answer.recipe.editionChoice.ambiguity;
  if (ambiguity !== null) answer.fail(`${ambiguity}; ${CHOOSE_EDITION}`);
  const agent = answer.isOpen ? selectAgent(answer, request.text("agentName")) : null;
  if (!agent) return;
  answer.namesKeys = request.flag("keys");
  writeResolution(answer, agent);
  const depth = request.input.get("subagentDepth");
  const usual = answer.recipe.hostDoes(NESTS_SUBAGENTS) ? 2 : 1;
  if (depth) writeDelegation(answer, agent, depth.isString ? usual : <i32>depth.number);
}

/** Each agent that may run below the root, nearest first. */
function writeDelegation(answer: Answer, root: Agent, depth: i32): void {
  const json = answer.json.key("delegation").object().key("depth").integer(depth).key("agents").array();
  const seen = new Set<Agent>().add(root);
  let level = [root];
  for (let left = depth; left > 0 && level.length > 0; left--) {
    const next: Agent[] = [];
    for (let i = 0; i < level.length && answer.isOpen; i++) {
      const subagents = subagentsOf(answer.recipe, level[i]);
      for (let j = 0; j < subagents.length && answer.isOpen; j++) {
        if (seen.has(subagents[j])) continue;
        seen.add(subagents[j]);
        next.push(subagents[j]);
        json.object();
        writeResolution(answer, subagents[j]);
        json.endObject();
      }
    }
    level = next;
  }
  json.endArray().endObject();
}

function writeResolution(answer: Answer, agent: Agent): void {
  const recipe = answer.recipe;
  const json = answer.json;
  const resolved = resolveAgent(recipe, agent);
  writeManifest(answer);
  json.field("agentName", answer.name(agent.name)).key("agent");
  writeDefinition(answer, agent, resolved);

  const subagents = subagentsOf(recipe, agent);
  json.key("subagents").array();
  for (let i = 0; i < subagents.length && answer.isOpen; i++)
    writeDefinition(answer, subagents[i], resolveAgent(recipe, subagents[i]));
  json.endArray();

  const model = resolved.get("modelConfig")!;
  answer.writeField("modelSpec", model.get("name"));
  answer.writeField("thinkingLevel", model.get("thinkingLevel"));
  answer.writeField("modelConfig", model);
  answer.writeField("sessionConfig", resolved.get("sessionConfig"));
  const tools = resolved.get("tools")!.texts;
  if (subagents.length > 0 && recipe.hostDoes(LISTS_AGENT_TOOL) && !tools.includes("agent")) tools.push("agent");
  answer.writeNames("tools", tools);
  const mcpTools = mcpToolsOf(recipe, resolved);
  answer.writeField("mcp", resolved.get("mcp"));
  answer.writeField("mcpTools", mcpTools);
  answer.writeField("mcpServers", resolveServers(recipe));
  writePaths(answer, agent, resolved);
  writeSystemPrompt(answer, new SystemPrompt(recipe, resolved));
  answer.writeField("promptCommands", resolvePromptCommands(recipe));
  answer.writeField("toolRecipes", resolveToolRecipes(recipe, resolved));
  answer.writeField("judges", resolveJudges(recipe));
  writeHost(answer, agent, resolved);
  writeProvenance(answer, agent, resolved, mcpTools);
}

/** Writes `{followsHostPrompt, text, parts}`, where the text is the parts with a blank line between them. */
function writeSystemPrompt(answer: Answer, prompt: SystemPrompt): void {
  const entry = answer.recipe.systemPromptEntry;
  if (entry && !answer.recipe.systemPrompt && !prompt.isReplaced)
    answer.fail(`the text of ${SYSTEM_PROMPT_PATH} was not supplied`);
  const texts: string[] = [];
  const origins: Span[] = [];
  const shared = prompt.shared;
  if (shared) {
    texts.push(answer.fileText(shared).trim());
    origins.push(shared.span(0, shared.length));
  }
  for (let i = 0; i < prompt.instructions.length; i++) {
    texts.push(answer.text(prompt.instructions[i]).trim());
    origins.push(prompt.instructions[i]);
  }
  const json = answer.json.key("systemPrompt").object().key("followsHostPrompt").boolean(prompt.followsHostPrompt);
  json.field("text", joinProse(texts)).key("parts").array();
  for (let i = 0; i < texts.length; i++) writePlace(json.object().field("text", texts[i]), origins[i]).endObject();
  json.endArray().endObject();
}

function writePaths(answer: Answer, agent: Agent, resolved: Value): void {
  const recipe = answer.recipe;
  const names = distinct(resolved.get("skills")!.texts);
  const skills: string[] = [];
  for (let i = 0; i < names.length; i++) {
    const named = recipe.skills.named(names[i]);
    for (let j = 0; j < named.length; j++) skills.push(named[j].file.path);
    if (named.length === 0 && !recipe.hostDoes(DROPS_UNKNOWN_NAMES))
      answer.fail(`the skill ${quote(names[i])} is not among the recipe's files; install its dependencies first`);
  }
  const files = recipe.resources.extensions.files;
  const extensions: Resource[] = [];
  for (let i = 0; i < files.length; i++) if (loadsExtension(agent, files[i])) extensions.push(files[i]);
  answer.json.key("skillPaths").strings(distinct(skills).sort(compareText));
  answer.json.key("promptPaths").strings(pathsOf(recipe.resources.prompts.matches, recipe));
  answer.json.key("extensionPaths").strings(pathsOf(extensions, recipe));
}
