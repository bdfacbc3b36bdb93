// One line of a JSONL file that holds a conversation.

import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { Rule } from "../../diagnostics/rule";
import { Shape } from "../../shapes/shape";
import { Walker } from "../../shapes/walker";
import { Document } from "../../syntax/document";
import { KeyIndex } from "../../syntax/key-index";
import { listItems, Node } from "../../syntax/node";
import { checkSyntax } from "../files/readability";

/** Tells whether the line parsed. `events` is its list of them, and `ignored` a value to pass over. */
export function checkLine(
  line: Document,
  table: Shape,
  events: Node | null,
  rule: Rule,
  findings: Findings,
  ignored: Node | null = null,
): bool {
  if (checkSyntax(findings, line, rule)) return false;
  new Walker(findings, ignored).check(line.root, table);
  if (events !== ignored) checkCallIds(listItems(events), rule, findings);
  return true;
}

function idIn(event: Node, type: string, key: string): Node | null {
  const written = event.textAt("type");
  return written && written.text === type ? event.textAt(key) : null;
}

function checkCallIds(events: Node[], rule: Rule, findings: Findings): void {
  const calls = new KeyIndex();
  const ids = new Set<string>();
  for (let i = 0; i < events.length; i++) {
    const id = idIn(events[i], "tool_call", "id");
    if (!id) continue;
    ids.add(id.text);
    const earlier = calls.put(id.text, id);
    if (earlier)
      findings
        .add(rule, id, `another call has the id ${quote(id.text)} too`)
        .related(earlier, "the other one")
        .help("give each call an id of its own");
  }
  for (let i = 0; i < events.length; i++) {
    const id = idIn(events[i], "tool_result", "tool_call_id");
    if (id && !ids.has(id.text))
      findings.add(rule, id, `no call has the id ${quote(id.text)}`).help("add the call, or correct the id");
  }
}
