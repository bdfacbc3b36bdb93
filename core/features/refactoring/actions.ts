import { JsonWriter } from "../../base/json-writer";
import { Report } from "../../kinds/checking/report";
import { Edit, isInstalled } from "../../syntax/edit";
import { Request } from "../operation";
import { Action, writeEdits } from "./action";
import { creation } from "./creation";
import { Silencer } from "./silencing";

/** Input: `{path}`. Answer: an `Actions` of bindings/shared/editor.ts, for that file's diagnostics. */
export function actions(request: Request, report: Report, json: JsonWriter): void {
  report.write(json.object().key("report"));
  json.key("actions").array();
  const path = request.text("path");
  const recipe = report.checked.asRecipe();
  if (path !== null && !isInstalled(path) && recipe) {
    const silencer = new Silencer(recipe, request.snapshot.findFile(path), report.diagnostics);
    for (let i = 0; i < report.diagnostics.length; i++) {
      const diagnostic = report.diagnostics[i];
      if (diagnostic.span.source.path !== path) continue;
      writeAction(json, i, creation(recipe, request.snapshot, diagnostic));
      writeAction(json, i, silencer.actionFor(diagnostic));
    }
  }
  json.endArray().endObject();
}

function writeAction(json: JsonWriter, diagnostic: i32, action: Action | null): void {
  if (!action || action.edits.some((edit: Edit): bool => edit.span.source.isDamaged)) return;
  json.object().key("diagnostic").integer(diagnostic).field("title", action.title).field("creates", action.creates);
  writeEdits(json.key("edits"), action.edits).endObject();
}
