import { maskCredentials } from "../../base/credential-search";
import { JsonWriter } from "../../base/json-writer";
import { writePlace } from "../../diagnostics/places";
import { NameIndex } from "../../model/names/name-index";
import { Use } from "../../model/names/use";
import { Recipe } from "../../model/recipe";
import { compareSpans } from "../../snapshot/source";
import { isInstalled } from "../../syntax/edit";
import { Request } from "../operation";

/** Writes `{name, kind, path, span?, is_definition}`. */
function writeUse(json: JsonWriter, use: Use): void {
  json
    .object()
    .field("name", maskCredentials(use.name.slice(0, 256)))
    .field("kind", use.kind);
  writePlace(json, use.text).key("is_definition").boolean(use.isDefinition).endObject();
}

/** By path and position. One constant in code may serve several calls, and is listed once. */
export function inOrder(uses: Use[]): Use[] {
  const sorted = uses.slice(0).sort((a: Use, b: Use): i32 => {
    const byPlace = compareSpans(a.span, b.span);
    return byPlace !== 0 ? byPlace : <i32>b.isDefinition - <i32>a.isDefinition;
  });
  const kept: Use[] = [];
  for (let i = 0; i < sorted.length; i++)
    if (i === 0 || compareSpans(sorted[i - 1].span, sorted[i].span) !== 0) kept.push(sorted[i]);
  return kept;
}

export function writeUses(json: JsonWriter, uses: Use[]): void {
  const sorted = inOrder(uses);
  json.array();
  for (let i = 0; i < sorted.length; i++) writeUse(json, sorted[i]);
  json.endArray();
}

/** Answer: the definitions in the recipe's own files, as a `NameUse[]` of bindings/shared/editor.ts. */
export function symbols(_request: Request, recipe: Recipe | null, json: JsonWriter): void {
  const uses = recipe ? new NameIndex(recipe).all : <Use[]>[];
  writeUses(
    json,
    uses.filter((use: Use): bool => use.isDefinition && !isInstalled(use.span.source.path)),
  );
}
