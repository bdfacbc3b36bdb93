// The check of a rendered recipe, told in terms of its template.

import { valueIn } from "../../../base/maps";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { joinPath, normalizePath } from "../../../snapshot/paths";
import { Span } from "../../../snapshot/source";
import { Edit, Fix } from "../../../syntax/edit";
import { Node } from "../../../syntax/node";
import { Report } from "../../checking/report";
import { Insertion, Output } from "../model/output";
import { PAYLOAD_FOLDER } from "../model/template";

export function relayFindings(outputs: Output[], report: Report, findings: Findings): void {
  const origins = new Origins();
  for (let i = 0; i < outputs.length; i++) origins.outputs.set(outputs[i].path, outputs[i]);
  const secrets = report.secretValues().all;
  for (let i = 0; i < secrets.length; i++) findings.secrets.push(origins.of(secrets[i]));
  for (let i = 0; i < report.diagnostics.length; i++) {
    const found = report.diagnostics[i];
    if (!origins.mayBeSample(found.span)) findings.relay(origins.moved(found));
  }
}

class Origins {
  readonly outputs: Map<string, Output> = new Map<string, Output>();

  private outputAt(span: Span): Output | null {
    return valueIn(this.outputs, span.source.path);
  }

  private insertionsIn(span: Span): Insertion[] {
    const output = this.outputAt(span);
    return output && output.expansion && span.hasPosition ? output.expansion!.within(span) : [];
  }

  of(span: Span): Span {
    const output = this.outputAt(span);
    if (!output) return Span.ofPath(normalizePath(joinPath(PAYLOAD_FOLDER, span.source.path)));
    if (!span.hasPosition) return Span.ofPath(output.from.path);
    return output.expansion ? output.expansion!.origin(span) : output.from.source!.span(span.start, span.end);
  }

  /** A mapping that lacks a key lacks it whatever its values are. */
  mayBeSample(span: Span): bool {
    if (span instanceof Node && (span as Node).items.length > 0) return false;
    return this.insertionsIn(span).some((each: Insertion): bool => each.isSample);
  }

  moved(found: Diagnostic): Diagnostic {
    const moved = new Diagnostic(found.rule, found.severity, this.of(found.span), found.message).help(found.advice);
    moved.editionNote = found.editionNote;
    const others = found.others;
    for (let i = 0; others && i < others.length; i++) moved.related(this.of(others[i].span), others[i].message);
    if (found.mainFix) moved.mainFix = this.movedFix(found.mainFix!);
    return moved;
  }

  /** None where it would replace a placeholder. It is never safe, as its text may have come from a value. */
  private movedFix(fix: Fix): Fix | null {
    const edits: Edit[] = [];
    for (let i = 0; i < fix.edits.length; i++) {
      const edit = fix.edits[i];
      const origin = this.of(edit.span);
      if (!origin.hasPosition || origin.raw !== edit.span.raw || edit.text.includes("{{")) return null;
      edits.push(new Edit(origin, edit.text));
    }
    return new Fix(fix.title, false, edits);
  }
}
