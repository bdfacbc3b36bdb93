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
  return document.directives?.yaml.version === "1.1" ? "%YAML 1.1 typing" : "values differ";
}
