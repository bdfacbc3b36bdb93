import { JsonWriter } from "../../base/json-writer";
import { MAX_TREE_BYTES } from "../../base/limits";
import { Checking } from "../../kinds/checking/checking";
import { Report } from "../../kinds/checking/report";
import { compareSpans, Span } from "../../snapshot/source";
import { Edit, Fix } from "../../syntax/edit";
import { checkingOf } from "../check";
import { Operation, Request } from "../operation";
import { Rewrite } from "./rewrite";

/** One fix can uncover the next, as a fixed syntax error does; a parser reports one of those per pass. */
const MAX_PASSES = 50;

/** Input: `{unsafe}`. Answer: `{before, after, applied, files}`, where the first two are Reports. */
export class Fixing extends Operation {
  private readonly rewrite: Rewrite;
  private checking: Checking;
  private before: Report | null = null;
  private passes: i32 = 0;
  private applied: i32 = 0;

  constructor(request: Request) {
    super(request);
    this.rewrite = new Rewrite(request.snapshot);
    this.checking = checkingOf(request);
  }

  advance(json: JsonWriter): void {
    let report = this.checking.advance();
    if (!this.before) this.before = report;
    while (report && this.applyFixes(report)) {
      this.checking = checkingOf(this.request);
      report = this.checking.advance();
    }
    if (!report) return;
    this.before!.write(json.object().key("before"));
    report.write(json.key("after"));
    this.rewrite.write(json.key("applied").integer(this.applied).key("files"));
    json.endObject();
  }

  /** Returns whether it applied any. */
  private applyFixes(report: Report): bool {
    // Each pass checks the whole recipe again in the same memory, so a huge recipe gets fewer.
    if (this.passes++ >= MAX_PASSES || arenaSize() >= <usize>MAX_TREE_BYTES) return false;
    const edits: Edit[] = [];
    this.applied += gatherEdits(report, this.request.flag("unsafe"), edits);
    this.rewrite.apply(edits);
    return edits.length > 0;
  }
}

/** Takes fixes in order, leaving for the next pass each that reaches back into one already taken. */
function gatherEdits(report: Report, unsafe: bool, edits: Edit[]): i32 {
  const fixes: Fix[] = [];
  for (let i = 0; i < report.diagnostics.length; i++) {
    const fix = report.diagnostics[i].mainFix;
    if (fix && (fix.safe || unsafe)) fixes.push(fix);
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
