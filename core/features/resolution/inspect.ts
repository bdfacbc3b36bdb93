import { JsonWriter } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { words } from "../../base/wording";
import { Report } from "../../kinds/checking/report";
import { Agent } from "../../model/agents/agent";
import { Server } from "../../model/mcp/servers";
import { resolveSettings, subagentsOf } from "../../model/resolved/agent";
import { modelSpecOf, resolveJudges } from "../../model/resolved/judges";
import { resolveServers } from "../../model/resolved/servers";
import { Value } from "../../model/resolved/value";
import { Request } from "../operation";
import { Answer, describeValidRecipe } from "./answer";
import { writeSummary } from "./definition";
import { credentialVariables, mcpVariables, providersOf } from "./environment";
import { writeNeeds, writePackageIdentity } from "./package";
import { writeReadVariables } from "./read-variables";

const SUMMARISED = words("description modelConfig");
const SERVER_SUMMARY = words("server variables template");
const JUDGE_SUMMARY = words("name path type");

/** The result is an `Inspection` of bindings/shared/resolution-types.ts. */
export function inspect(request: Request, report: Report, json: JsonWriter): void {
  if (request.kind.inspect) inspectOtherKind(request, report, json);
  else describeValidRecipe(request, report, json, writeInspection);
}

/** It answers, and fails closed, as `describeValidRecipe` does. */
function inspectOtherKind(request: Request, report: Report, json: JsonWriter): void {
  report.write(json.object().key("report"));
  if (report.isValid) {
    request.kind.inspect!(report.checked, json.key("result").object());
    json.endObject();
  } else json.field("problem", "the files are invalid");
  json.endObject();
}

function idsOf(servers: Server[]): string[] {
  return servers.map<string>((server: Server): string => server.idNode.trimmed);
}

function writeInspection(answer: Answer, _request: Request): void {
  const recipe = answer.recipe;
  const json = answer.json;
  const providers = providersOf(recipe);
  const entry = recipe.agents.defaultAgent;
  writePackageIdentity(answer);
  answer.writeNames("agents", recipe.agents.names);
  if (entry) json.field("default_agent", answer.name(entry.name));
  for (let i = 0; i < providers.length; i++) providers[i] = answer.name(providers[i]);
  json.key("providers").strings(providers).key("credential_env").strings(credentialVariables(providers));

  json.key("mcp").object();
  answer.writeNames("required", idsOf(recipe.mcp.servers.filter((server: Server): bool => server.isRequired)));
  answer.writeNames("optional", idsOf(recipe.mcp.servers.filter((server: Server): bool => !server.isRequired)));
  json.endObject();
  answer.writeNames("mcp_env", mcpVariables(recipe));
  writeServerVariables(answer);
  writeReadVariables(answer, recipe.modules!);
  writeNeeds(answer);

  const resources = recipe.resources;
  json.key("resources").object().key("agents").integer(recipe.agents.names.length);
  json.key("skills").integer(recipe.skills.all.length);
  json.key("extensions").integer(resources.extensions.files.length);
  json.key("prompts").integer(recipe.prompts.length).endObject();

  json.key("graph").array();
  for (let i = 0; i < recipe.agents.all.length && answer.isOpen; i++) {
    const agent = recipe.agents.all[i];
    json.object();
    const resolved = resolveSettings(recipe, agent, SUMMARISED, 1);
    answer.writeField("name", resolved.get("name"));
    answer.writeField("from", resolved.get("from"));
    answer.writeField("description", resolved.get("description"));
    writeSummary(answer, agent, resolved);
    answer.writeNames(
      "subagents",
      subagentsOf(recipe, agent).map<string>((subagent: Agent): string => subagent.name),
    );
    json.endObject();
  }
  json.endArray();
  writeJudges(answer);
}

function writeServerVariables(answer: Answer): void {
  const servers = resolveServers(answer.recipe);
  for (let i = 0; i < servers.items.length; i++)
    servers.items[i].keep((field: Value): bool => SERVER_SUMMARY.includes(field.key));
  answer.writeField("mcp_servers", servers);
}

function writeJudges(answer: Answer): void {
  const judges = resolveJudges(answer.recipe).items;
  const json = answer.json.key("judges").array();
  for (let i = 0; i < judges.length && answer.isOpen; i++) {
    json.object();
    for (let j = 0; j < JUDGE_SUMMARY.length; j++) answer.writeField(JUDGE_SUMMARY[j], judges[i].get(JUDGE_SUMMARY[j]));
    const definition = judges[i].get("definition")!;
    const spec = answer.name(modelSpecOf(definition));
    const slash = spec.indexOf("/");
    const variables = slash > 0 ? credentialVariables([spec.slice(0, slash)]) : <string[]>[];
    if (slash > 0) json.field("provider", spec.slice(0, slash)).field("model", spec.slice(slash + 1));
    const llm = definition.get("llm");
    const local = llm ? llm.get("local") : null;
    if (local) variables.push(answer.text(local.get("api_key_env")!.node!));
    json.key("credential_env").strings(distinct(variables)).endObject();
  }
  json.endArray();
}
