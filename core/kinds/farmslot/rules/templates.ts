// `{{params.name}}` and `{{outputs.node.path}}` in a node's strings. Other braces are text.

import { Char, isDigit } from "../../../base/chars";
import { isTokenChar } from "../../../base/credential-looks";
import { findChar, hasAt } from "../../../base/strings";
import { nearest } from "../../../base/suggest";
import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { didYouMean } from "../../../rules/near-miss";
import { NodeIndex } from "../../../rules/node-index";
import { Node } from "../../../syntax/node";

const MALFORMED = rule(
  "farmslot.template_malformed",
  ERROR,
  'A template that begins "{{params." or "{{outputs." is not well formed.',
  "A path is keys joined by dots, with [n] for an index and no spaces.",
);
const UNKNOWN = rule(
  "farmslot.template_unknown",
  WARNING,
  "A template names a parameter or a node that the recipe does not have.",
  "It can then have no value when the node runs.",
);

const PARAMS = "{{params.";
const OUTPUTS = "{{outputs.";

/** Where the next template begins, or -1. */
export function findTemplate(text: string, from: i32): i32 {
  for (let at = findChar(text, Char.OpenBrace, from); at < text.length; at = findChar(text, Char.OpenBrace, at + 1)) {
    if (hasAt(text, at, PARAMS) || hasAt(text, at, OUTPUTS)) return at;
  }
  return -1;
}

function skipWhile(text: string, from: i32, test: (char: i32) => bool): i32 {
  let at = from;
  while (test(text.charCodeAt(at))) at++;
  return at;
}

/** Whether keys and indexes follow up to `}}`. */
function isPath(text: string, from: i32): bool {
  let at = from;
  while (text.charCodeAt(at) === Char.OpenBracket || text.charCodeAt(at) === Char.Dot) {
    const isIndex = text.charCodeAt(at) === Char.OpenBracket;
    const end = skipWhile(text, at + 1, isIndex ? isDigit : isTokenChar);
    if (end === at + 1 || (isIndex && text.charCodeAt(end) !== Char.CloseBracket)) return false;
    at = isIndex ? end + 1 : end;
  }
  return hasAt(text, at, "}}");
}

/** The names of parameters and of nodes; `parameters` is null where a fault hides them. */
export function checkTemplates(value: Node, parameters: NodeIndex | null, nodes: NodeIndex, findings: Findings): void {
  for (let i = 0; i < value.items.length; i++) checkTemplates(value.items[i], parameters, nodes, findings);
  const text = value.isString ? value.text : "";
  for (let at = findTemplate(text, 0); at >= 0 && !findings.isFull; at = findTemplate(text, at + 1)) {
    const isParameter = hasAt(text, at, PARAMS);
    const start = at + (isParameter ? PARAMS.length : OUTPUTS.length);
    const name = text.slice(start, skipWhile(text, start, isTokenChar));
    const known = isParameter ? parameters : nodes;
    if (!isPath(text, start - 1)) {
      findings
        .add(MALFORMED, value, `${quote(text.slice(at, at + 40))} is no template`)
        .help('write it like "{{params.name}}", with no spaces');
    } else if (known && !known.has(name)) {
      findings
        .add(UNKNOWN, value, `the recipe has no ${isParameter ? "parameter" : "node"} ${quote(name)}`)
        .help(didYouMean(nearest(name, known.names), "add it, or correct the name"));
    }
  }
}
