// A resolved agent as JSON, with the summaries that hosts' own results have.

import { words } from "../../base/wording";
import { writePlace } from "../../diagnostics/places";
import { Agent } from "../../model/agents/agent";
import { Form, Value } from "../../model/resolved/value";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Answer } from "./answer";

/** Writes `path` and `model` into an open object. */
export function writeSummary(answer: Answer, agent: Agent, resolved: Value): void {
  const config = resolved.get("modelConfig");
  answer.json.field("path", agent.path).key("model").object();
  if (config) {
    answer.writeField("name", config.get("name"));
    answer.writeField("thinkingLevel", config.get("thinkingLevel"));
  }
  answer.json.endObject();
}

export function writeDefinition(answer: Answer, agent: Agent, resolved: Value): void {
  answer.json.object();
  answer.writeFields(resolved);
  writeSummary(answer, agent, resolved);
  answer.json.key("skillsDeclared").boolean(resolved.get("skills")!.node !== null);
  answer.json
    .key("subagentsDeclared")
    .boolean(resolved.get("subagents")!.node !== null)
    .endObject();
}

/** The lists whose items have an origin each. */
const GRANTS = words("tools skills subagents");

/** Writes where each value of an agent, and each of its servers, comes from. */
export function writeProvenance(answer: Answer, agent: Agent, resolved: Value, mcpTools: Value): void {
  answer.json.key("provenance").object();
  if (!agent.nameNode) writeOrigin(answer, "name", agent.place);
  const fields = resolved.items;
  for (let i = 0; i < fields.length; i++) {
    const field = fields[i];
    writeOrigin(answer, field.key, field.node);
    if (field.form === Form.Group) writeLeafOrigins(answer, field.key, field);
    else if (GRANTS.includes(field.key)) writeGrantOrigins(answer, field);
  }
  const servers = mcpTools.items;
  for (let i = 0; i < servers.length; i++)
    writeOrigin(answer, `mcpTools.${answer.name(servers[i].get("server")!.text)}`, servers[i].node);
  answer.json.endObject();
}

function writeOrigin(answer: Answer, path: string, origin: Span | null): void {
  if (!origin) return;
  const json = writePlace(answer.json.key(path).object(), origin);
  if (answer.namesKeys && origin instanceof Node) json.field("key", keyPath(answer, origin as Node));
  json.endObject();
}

/** The keys that lead to a value in its file, with dots between them. */
function keyPath(answer: Answer, value: Node): string {
  const keys: string[] = [];
  for (let at = value; at.parent; at = at.parent!) if (at.key) keys.unshift(answer.name(at.name));
  return keys.join(".");
}

function writeLeafOrigins(answer: Answer, path: string, group: Value): void {
  for (let i = 0; i < group.items.length && answer.isOpen; i++) {
    const field = group.items[i];
    const below = `${path}.${answer.name(field.key)}`;
    if (field.form === Form.Group) writeLeafOrigins(answer, below, field);
    else writeOrigin(answer, below, field.node);
  }
}

function writeGrantOrigins(answer: Answer, list: Value): void {
  for (let i = 0; i < list.items.length && answer.isOpen; i++)
    writeOrigin(answer, `${list.key}.${answer.name(list.items[i].text)}`, list.items[i].node);
}
