import { MAX_TREE_BYTES } from "../limits";
import { compareSpans } from "../report/findings";
import { Report } from "../report/report";
import { Request } from "../request/request";
import { Span } from "../snapshot/source";
import { Edit, Fix } from "../syntax/edit";
import { JsonWriter } from "../text/json-writer";
import { checkRecipe } from "./check";
import { Rewrite } from "./rewrite";

/** One fix can uncover the next, as a mended syntax error does; a parser reports one of those per pass. */
const MAX_PASSES = 50;

/** Input: `{unsafe}`. Answer: `{before, after, applied, files}`, where the first two are Reports. */
export function fix(request: Request, json: JsonWriter): void {
  const snapshot = request.snapshot;
  const rewrite = new Rewrite(snapshot);
  let report = checkRecipe(snapshot, request.options);
  report.write(json.object().key("before"));
  let applied = 0;
  // Each pass checks the whole recipe again in the same memory, so a huge recipe gets fewer.
  for (let pass = 0; pass < MAX_PASSES && arenaSize() < <usize>MAX_TREE_BYTES && !snapshot.isInterrupted; pass++) {
    const edits: Edit[] = [];
    const count = gatherEdits(report, request.flag("unsafe"), edits);
    if (count === 0) break;
    applied += count;
    rewrite.apply(edits);
    report = checkRecipe(snapshot, request.options);
  }
  report.write(json.key("after"));
  rewrite.write(json.key("applied").integer(applied).key("files"));
  json.endObject();
}

/** Takes fixes in order, leaving for the next pass each that reaches back into one already taken. */
function gatherEdits(report: Report, unsafe: bool, edits: Edit[]): i32 {
  const fixes: Fix[] = [];
  for (let i = 0; i < report.findings.diagnostics.length; i++) {
    const mend = report.findings.diagnostics[i].mend;
    if (mend && (mend.safe || unsafe)) fixes.push(mend);
  }
  fixes.sort((a: Fix, b: Fix): i32 => compareSpans(a.edits[0].span, b.edits[0].span));
  const reached = new Map<string, i32>();
  let count = 0;
  for (let i = 0; i < fixes.length; i++) {
    const wanted = fixes[i].edits;
    let isClear = true;
    for (let j = 0; j < wanted.length; j++) isClear = isClear && wanted[j].span.start > endIn(reached, wanted[j].span);
    if (!isClear) continue;
    count++;
    for (let j = 0; j < wanted.length; j++) {
      const span = wanted[j].span;
      // A removal may touch the next edit, so that a run of repeated lines goes in one pass.
      const end = wanted[j].text === "" ? span.end - 1 : span.end;
      reached.set(span.source.path, max(end, endIn(reached, span)));
      edits.push(wanted[j]);
    }
  }
  return count;
}

function endIn(reached: Map<string, i32>, span: Span): i32 {
  return reached.has(span.source.path) ? reached.get(span.source.path) : -1;
}
