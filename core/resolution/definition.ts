import { Agent } from "../model/agent";
import { Node, trimmedTexts } from "../syntax/node";
import { toolsOf, writeMcp } from "./access";
import { Answer } from "./answer";
import { Instructions } from "./prompt";
import { writeModel, writeModelConfig, writeSessionConfig } from "./settings";

/** Writes `name`, `path`, `from`, `description` and `model` into an open object. */
export function writeIdentity(answer: Answer, agent: Agent): void {
  const json = answer.json.field("name", answer.name(agent.name)).field("path", agent.path);
  const base = agent.base;
  const description = agent.effective.description;
  if (base) json.field("from", answer.name(base.name));
  if (description) json.field("description", answer.text(description));
  json.key("model").object();
  writeModel(answer, agent);
  json.endObject();
  answer.trace("name", agent.place);
  answer.trace("from", agent.fromNode);
  answer.trace("description", description);
}

/** An agent as it is after inheritance. */
export function writeDefinition(answer: Answer, agent: Agent): void {
  const json = answer.json.object();
  const traits = agent.effective;
  writeIdentity(answer, agent);
  writeModelConfig(answer, agent);
  writeSessionConfig(answer, agent);

  const tools = traits.tools;
  answer.writeNames("tools", toolsOf(agent, answer.report.recipe));
  if (tools) answer.trace("tools", tools.node);
  if (tools && tools.node.isMapping) answer.writeField("toolPolicy", tools.node);
  writeMcp(answer, agent);
  writeReferences(answer, "skills", traits.skills);
  writeReferences(answer, "subagents", traits.subagents);

  if (traits.extensionInclude || traits.extensionExclude) {
    json.key("extensions").object();
    answer.writeList("include", traits.extensionInclude);
    answer.writeList("exclude", traits.extensionExclude);
    answer.trace("extensions.include", traits.extensionInclude);
    answer.trace("extensions.exclude", traits.extensionExclude);
    json.endObject();
  }
  if (traits.instructions) {
    const instructions = new Instructions(answer, agent);
    json
      .key("systemInstructions")
      .object()
      .field("mode", instructions.replaces ? "replace" : "append");
    json.field("content", instructions.content).endObject();
    answer.trace("systemInstructions", traits.instructions);
  }
  json.endObject();
}

function writeReferences(answer: Answer, key: string, list: Node | null): void {
  answer.writeNames(key, trimmedTexts(list));
  answer.json.key(`${key}Declared`).boolean(list !== null);
  answer.trace(key, list);
}
