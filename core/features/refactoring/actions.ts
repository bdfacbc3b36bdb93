import { JsonWriter } from "../../base/json-writer";
import { Recipe } from "../../model/recipe";
import { Edit, isInstalled } from "../../syntax/edit";
import { Report } from "../check/report";
import { Request } from "../operation";
import { Action, writeEdits } from "./action";
import { creation } from "./creation";
import { silencing } from "./silencing";

/** Input: `{path}`. Answer: an `Actions` of bindings/shared/editor.ts, for that file's diagnostics. */
export function actions(request: Request, report: Report, json: JsonWriter): void {
  report.write(json.object().key("report"));
  json.key("actions").array();
  const path = request.text("path");
  for (let i = 0; i < report.diagnostics.length && report.checked instanceof Recipe; i++) {
    const diagnostic = report.diagnostics[i];
    if (diagnostic.span.source.path !== path || isInstalled(diagnostic.span.source.path)) continue;
    writeAction(json, i, creation(report.recipe, request.snapshot, diagnostic));
    writeAction(json, i, silencing(report.recipe, request.snapshot, diagnostic));
  }
  json.endArray().endObject();
}

function writeAction(json: JsonWriter, diagnostic: i32, action: Action | null): void {
  if (!action || action.edits.some((edit: Edit): bool => edit.span.source.isDamaged)) return;
  json.object().key("diagnostic").integer(diagnostic).field("title", action.title).field("creates", action.creates);
  writeEdits(json.key("edits"), action.edits).endObject();
}
