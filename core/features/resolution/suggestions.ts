import { JsonWriter } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { Report } from "../../kinds/checking/report";
import { RECIPE_KIND } from "../../kinds/recipe/kind";
import { MarkdownFile } from "../../model/files/markdown-file";
import { isSuggested, placeholdersOf } from "../../model/resources/suggestions";
import { Excess } from "../../snapshot/excess";
import { stemOf } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Node, trimmedTexts } from "../../syntax/node";
import { Request } from "../operation";

/** Answer: a list of `Suggestion`, of bindings/shared/resolution-types.ts. The recipe need not be valid. */
export function suggestions(request: Request, report: Report, json: JsonWriter): void {
  if (request.kind !== RECIPE_KIND) request.refusal = "only a recipe suggests prompts";
  else if (request.snapshot.excess !== Excess.None) request.refusal = "the recipe is past a limit of size";
  if (request.refusal !== null) return;
  const prompts = report.recipe.prompts;
  const names = new Set<string>();
  json.array();
  for (let i = 0; i < prompts.length; i++) {
    const name = stemOf(prompts[i].path);
    const fields = prompts[i].fields;
    if (!names.has(name) && fields && isSuggested(fields.get("suggest")))
      writeSuggestion(json, name, prompts[i], fields);
    names.add(name);
  }
  json.endArray();
}

function writeSuggestion(json: JsonWriter, name: string, prompt: MarkdownFile, fields: Node): void {
  const description = fields.textAt("description");
  const hint = fields.textAt("argument-hint");
  const source = prompt.source!;
  json
    .object()
    .field("name", name)
    .field("description", description ? description.trimmed : null);
  json.field("argument_hint", hint ? hint.trimmed : null);
  json.field("text", source.slice(prompt.frontMatter!.bodyStart, source.length).replaceAll("\r\n", "\n").trim());
  json
    .key("placeholders")
    .strings(distinct(placeholdersOf(prompt).map<string>((span: Span): string => span.raw.trim())));
  json
    .key("agents")
    .strings(trimmedTexts(fields.get("suggest")))
    .endObject();
}
