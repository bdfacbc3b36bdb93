// Judges the core's reading of a text against that of the npm package `yaml`, which hosts use.

import { isDeepStrictEqual } from "node:util";
import { type Document, isAlias, isCollection, isNode, parseDocument, visit } from "yaml";

export interface Reading {
  value: unknown;
  fault?: { message: string };
}

const TAGS_BEYOND_JSON = /^tag:yaml.org,2002:(binary|merge|omap|pairs|set|timestamp)$/;

/** Whether the value is one that JSON can hold: its keys are scalars, and its tags are the core schema's. */
function hasJsonForm(document: Document): boolean {
  let plain = true;
  visit(document, (role, node) => {
    if (role === "key" && isCollection(isAlias(node) ? node.resolve(document) : node)) plain = false;
    if (isNode(node) && TAGS_BEYOND_JSON.test(node.tag ?? "")) plain = false;
  });
  return plain;
}

/** As the probe reports values: UTF-8 has no lone surrogates, and JSON has no -0, infinity or NaN. */
function asJson(value: unknown): unknown {
  const json = JSON.stringify(value);
  return JSON.parse(json.replace(/\\(\\|ud[89a-f]..)/g, (sequence, body) => (body === "\\" ? sequence : "\ufffd")));
}

/** The kind of difference between the two parsers on this text, or null if they agree. */
export function difference(text: string, ours: Reading): string | null {
  const document = parseDocument(text, { logLevel: "error", prettyErrors: false });
  const [error] = document.errors;
  if (error) return ours.fault ? null : `only the host refuses: ${error.message}`;
  let expected: unknown;
  try {
    expected = document.toJS();
  } catch (thrown) {
    return ours.fault ? null : `only the host refuses: ${thrown}`;
  }
  if (ours.fault) return `only we refuse: ${ours.fault.message}`;
  if (!hasJsonForm(document) || isDeepStrictEqual(asJson(ours.value), asJson(expected))) return null;
  return "values differ";
}

/**
 * Where a difference is expected, first match first. Past the first two, these are texts that no recipe holds, and
 * that the host reads against the YAML specification.
 */
const KNOWN_KINDS: [name: string, difference: RegExp, text: RegExp][] = [
  ["%YAML 1.1 typing, which has a warning", /./, /^%YAML\s+1\.1/m],
  ["a recursive alias, which we refuse", /alias is inside/, /\*/],
  ["a quote that is not closed, but ends in an escaped one", /we refuse: the quote is not closed/, /\\"|''/],
  ["a carriage return without a line feed", /./, /\r(?!\n)/],
  ['stray text or tabs around a "?" key', /./, /(?<![^\s[{,\ufeff])\?(\s|$)|[\]}"']\?/],
  ["a colon with no key before it in its line", /./, /^[\s\ufeff-]*([&!]\S*\s+)*:([\s,\]}]|$)/m],
  ["a key in brackets", /./, /[\]}]\s*:(\s|$)/],
  [
    "a misplaced tag or anchor in brackets",
    /a tag or an anchor|expected a comma|on one line|Unexpected , /,
    /[[{][\s\S]*[!&]/,
  ],
  [
    'a tab before a tag, an anchor or "...", or after a block scalar',
    /we refuse: .* tab|must end with/,
    /\t *([!&]|\.\.\.|---)|[|>][\s\S]*\n *\t/,
  ],
  ["an infinity or NaN as a key", /values differ/, /\.(inf|nan)\s*[:,}]/i],
];

export function knownKind(text: string, found: string): string | undefined {
  return KNOWN_KINDS.find(([, difference, look]) => difference.test(found) && look.test(text))?.[0];
}
