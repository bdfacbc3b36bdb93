import { Char } from "../base/chars";
import { maskCredentials } from "../base/credential-search";
import { jsonString } from "../base/json-writer";
import { quote, words } from "../base/wording";
import { Findings } from "../diagnostics/findings";
import { WARNING } from "../diagnostics/level";
import { rule } from "../diagnostics/rule";
import { Edit } from "../syntax/edit";
import { Node, Style } from "../syntax/node";

const CUT_SHORT = rule(
  "yaml.text_truncated",
  WARNING,
  'Unquoted prose holds " #", so the rest of its line is read as a comment.',
  'In YAML a "#" after white space starts a comment, also in the middle of a sentence.',
);

const COMMENT_MARKERS = words("TODO FIXME NOTE XXX HACK todo fixme noqa");
const SHOWN_TAIL = 60;
const MASKED_TAIL = 2048;

/** `#releases` or `#42` after one space is part of the sentence; `# note` is a comment. */
export function checkProse(findings: Findings, node: Node): void {
  const source = node.source;
  const hash = node.end + 1;
  if (source.at(hash) !== Char.Hash || source.at(node.end) !== Char.Space) return;
  if (node.isQuoted || node.isAlias || node.style > Style.Plain) return;
  if (source.at(hash + 1) <= Char.Space || source.at(hash + 1) === Char.Hash) return;
  for (let i = 0; i < COMMENT_MARKERS.length; i++) if (source.has(hash + 1, COMMENT_MARKERS[i])) return;

  const lost = source.span(hash, source.find(hash, source.lineEnd(hash), Char.Return));
  // Masked before it is cut, since half a token is no longer known for one.
  const shown = maskCredentials(node.text.slice(-MASKED_TAIL));
  const kept = shown.length > SHOWN_TAIL ? `…${shown.slice(-SHOWN_TAIL)}` : shown;
  const whole = jsonString(`${node.text} ${lost.raw.trimEnd()}`);
  findings
    .add(CUT_SHORT, lost, `"#" starts a comment here, so ${quote(node.name)} is only ${quote(kept)}`)
    .help('put the whole text in quotes; for a real comment, put a space after "#"')
    .fix("Quote the whole text", false, new Edit(source.span(node.start, lost.end), whole));
}
