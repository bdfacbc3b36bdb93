// For each kind of file in which a byte-order mark hides the front matter.

import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { Rule } from "../../diagnostics/rule";
import { Source } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";

export function reportByteOrderMark(findings: Findings, rule: Rule, source: Source, consequence: string): Diagnostic {
  const mark = source.span(0, source.bomLength);
  return findings
    .add(rule, mark, `the file starts with a byte-order mark, so ${consequence}`)
    .help("save it as UTF-8 without one")
    .fix("Remove the byte-order mark", true, new Edit(mark, ""));
}
