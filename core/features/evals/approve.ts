// Records in a case's front matter that a person has approved its text.

import { JsonWriter, jsonString } from "../../base/json-writer";
import { distinct } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Report } from "../../kinds/checking/report";
import { RECIPE_KIND } from "../../kinds/recipe/kind";
import { APPROVAL_KEYS, approvalOf, hashOfBody } from "../../model/evals/approval";
import { findEvals } from "../../model/evals/evals";
import { MarkdownFile } from "../../model/files/markdown-file";
import { didYouMean } from "../../rules/near-miss";
import { Resource } from "../../snapshot/resource";
import { Edit } from "../../syntax/edit";
import { appendItem, replaceNode } from "../../syntax/editing";
import { trimmedTexts } from "../../syntax/node";
import { Rewrite } from "../fix/rewrite";
import { Request } from "../operation";

/** Input: `{cases, by, at, in}`, with the cases' ids. Answer: `{files}`, without those approved already. */
export function approve(request: Request, report: Report, json: JsonWriter): void {
  if (request.kind !== RECIPE_KIND) {
    request.refusal = "only a recipe has cases";
    return;
  }
  const declared = report.recipe.evals;
  const evals = declared ? declared : findEvals(request.snapshot, null);
  if (request.snapshot.isIncomplete) return;
  const ids = evals.cases.keys();
  const wanted = distinct(trimmedTexts(request.input.get("cases")));
  const rewrite = new Rewrite(request.snapshot);
  for (let i = 0; i < wanted.length && request.refusal === null; i++) {
    const id = wanted[i];
    if (evals.cases.has(id)) request.refusal = record(request, evals.cases.get(id), rewrite);
    else request.refusal = `there is no case ${quote(id)}; ${didYouMean(nearest(id, ids), "add its file")}`;
  }
  rewrite.write(json.object().key("files"));
  json.endObject();
}

/** Writes the approval into the case, or returns why it cannot. */
function record(request: Request, file: MarkdownFile, rewrite: Rewrite): string | null {
  const fields = file.fields;
  if (!fields || !fields.has("id")) return `${quote(file.path)} needs sound front matter with its id`;
  if (file.source!.isDamaged) return `${quote(file.path)} is not UTF-8`;
  if (approvalOf(file) === "approved") return null;
  const edits: Edit[] = [];
  for (let i = 0; i < APPROVAL_KEYS.length; i++) {
    const key = APPROVAL_KEYS[i];
    const part = key.slice(key.indexOf("_") + 1);
    const value = part === "hash" ? `sha256:${hashOfBody(file)}` : request.text(part);
    if (value === null || value.trim() === "") return `an approval needs ${quote(part)}`;
    const written = fields.get(key);
    const edit = written ? replaceNode(written, jsonString(value)) : appendItem(fields, `${key}: ${jsonString(value)}`);
    if (edit) edits.push(edit);
  }
  rewrite.apply(edits);
  const after = MarkdownFile.of(request.snapshot, new Resource(file.path, file.entry), file.kind);
  const isRecorded = edits.length === APPROVAL_KEYS.length && approvalOf(after) === "approved";
  return isRecorded
    ? null
    : `the front matter of ${quote(file.path)} cannot be edited safely; write it with plain keys`;
}
