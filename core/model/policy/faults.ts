import { Edition } from "../../base/editions";
import { Profile } from "../../base/profiles";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { CATALOGUE } from "../../diagnostics/rule";
import { POLICY } from "../../shapes/tables/policy";
import { Walker } from "../../shapes/walker";
import { Document, SyntaxFault } from "../../syntax/document";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { Denials } from "./denials";
import { Makers } from "./makers";

/** The first reason why a policy cannot be used. A typo in one would let through what it was meant to stop. */
export function policyFault(document: Document, root: Node, makers: Makers): SyntaxFault | null {
  if (document.fault) return document.fault;
  if (document.oddities.length > 0) return document.oddities[0];
  for (let i = 0; i < document.comments.length; i++) {
    if (document.comments[i].raw.trim().includes("\r"))
      return new SyntaxFault(
        document.comments[i],
        "a carriage return alone does not end this comment",
        "end lines with LF or CRLF",
      );
  }
  if (root.isNull) return new SyntaxFault(root, "it is empty", 'write "{}" for one that demands nothing');
  if (!root.isMapping)
    return new SyntaxFault(
      root,
      "it must be a mapping",
      'write keys, such as "tools: {allow: [read]}"; a program passes the text, and not a path',
    );
  const findings = new Findings(Edition.Latest, Profile.Local, false);
  new Walker(findings).check(root, POLICY);
  const faults = findings.finish();
  if (faults.length > 0) {
    const advice = faults[0].advice;
    return new SyntaxFault(faults[0].span, faults[0].message, advice === null ? "" : advice);
  }
  for (let i = 0; i < root.items.length; i++) {
    const denials = listItems(root.items[i].get("deny"));
    if (denials.length === 0) continue;
    const review = new Denials(root.items[i], makers);
    for (let j = 0; j < denials.length; j++) {
      const advice = review.adviceFor(denials[j].trimmed);
      if (advice !== null) return new SyntaxFault(denials[j], `${quote(denials[j].trimmed)} may deny nothing`, advice);
    }
  }
  return faultInRules(mappingValues(root.get("rules")));
}

function faultInRules(rules: Node[]): SyntaxFault | null {
  for (let i = 0; i < rules.length; i++) {
    const code = rules[i].name;
    if (!CATALOGUE.has(code)) {
      const meant = nearest(code, CATALOGUE.keys());
      return new SyntaxFault(
        rules[i].key!,
        `there is no rule ${quote(code)}`,
        meant === null ? "remove it" : `did you mean ${quote(meant)}?`,
      );
    }
    if (!CATALOGUE.get(code).mayWarn && rules[i].text !== "error")
      return new SyntaxFault(
        rules[i].key!,
        `${quote(code)} is an error, and only warnings have a level to set`,
        "remove it",
      );
  }
  return null;
}
