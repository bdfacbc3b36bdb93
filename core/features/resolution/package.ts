// What a recipe's agents share: the manifest, and the files that it names.

import { SORTS_RESOURCES } from "../../base/hosts";
import { words } from "../../base/wording";
import { Recipe } from "../../model/recipe";
import { Value } from "../../model/resolved/value";
import { Pattern } from "../../model/resources/pattern";
import { compareText } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { mappingValues } from "../../syntax/node";
import { Answer } from "./answer";

/** The keys of `pi` that have a form of their own in an answer. */
export const MODELLED = words("agents extensions skills prompts mcp evals");

/** In the order in which the edition's hosts load them. */
export function pathsOf(resources: Resource[], recipe: Recipe): string[] {
  const paths = resources.map<string>((resource: Resource): string => resource.path);
  return recipe.hostDoes(SORTS_RESOURCES) ? paths.sort(compareText) : paths;
}

/** Writes `name`, `version` and `description` into an open object. */
export function writePackageIdentity(answer: Answer): void {
  const root = answer.recipe.manifest.root!;
  const version = root.textAt("version");
  const description = root.textAt("description");
  answer.json.field("name", answer.text(root.get("name")!).trim());
  answer.json.field("version", version ? answer.text(version).trim() : "0.0.0");
  if (description) answer.json.field("description", answer.text(description).trim());
}

/** What the manifest asks its host to provide, such as `runtime` and `channels`, as written. */
export function writeNeeds(answer: Answer): void {
  const settings = mappingValues(answer.recipe.manifest.pi);
  answer.json.key("needs").object();
  for (let i = 0; i < settings.length; i++) {
    if (!MODELLED.includes(settings[i].name))
      answer.writeField(answer.name(settings[i].name), Value.written(settings[i]));
  }
  answer.json.endObject();
}

function textsOf(patterns: Pattern[]): string[] {
  return patterns.map<string>((pattern: Pattern): string => pattern.text);
}

export function writeManifest(answer: Answer): void {
  const recipe = answer.recipe;
  const json = answer.json.key("manifest").object();
  writePackageIdentity(answer);
  json.field("path", ".").key("resources").object();
  const lists = recipe.resources.all;
  for (let i = 0; i < lists.length; i++) answer.writeNames(lists[i].key, textsOf(lists[i].patterns));

  json.endObject().key("mcp").object();
  answer.writeNames("manifests", textsOf(recipe.mcp.manifestPatterns));
  json.key("servers").array();
  for (let i = 0; i < recipe.mcp.servers.length; i++) {
    const server = recipe.mcp.servers[i];
    json.object().field("id", answer.name(server.idNode.trimmed)).key("required").boolean(server.isRequired);
    json.key("tools").object();
    answer.writeList("include", server.policy.include.list);
    answer.writeList("exclude", server.policy.exclude.list);
    json.endObject().endObject();
  }
  json.endArray().endObject();

  const evals = recipe.manifest.setting("evals");
  if (evals) answer.writeField("evals", Value.written(evals));
  else json.key("evals").raw('{"suites":[]}');
  writeNeeds(answer);
  json.endObject();
}
