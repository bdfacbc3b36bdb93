// The small languages inside a node's strings: templates and JSON paths.

import { Char, isDigit } from "../../../base/chars";
import { isTokenChar } from "../../../base/credential-looks";
import { findChar, hasAt, isOneOf } from "../../../base/strings";
import { Node } from "../../../syntax/node";

const PARAMS = "{{params.";
const OUTPUTS = "{{outputs.";

/** `{{params.name}}` or `{{outputs.node.path}}`. Other braces are text. */
export class Reference {
  /** The name of a parameter or a node, then keys and indexes. */
  readonly keys: string[] = [];
  /** -1 if it is not well formed. */
  end: i32 = -1;

  constructor(
    readonly start: i32,
    readonly isParameter: bool,
  ) {}
}

/** Where the next template begins, or -1. */
function findTemplate(text: string, from: i32): i32 {
  for (let at = findChar(text, Char.OpenBrace, from); at < text.length; at = findChar(text, Char.OpenBrace, at + 1)) {
    if (hasAt(text, at, PARAMS) || hasAt(text, at, OUTPUTS)) return at;
  }
  return -1;
}

export function hasTemplate(value: Node): bool {
  return value.isString && findTemplate(value.text, 0) >= 0;
}

/** Adds each `.key` and `[index]` to `keys`. Gives where they end, or -1 after a faulty one. */
function readKeys(text: string, from: i32, isKeyChar: (char: i32) => bool, keys: string[]): i32 {
  let at = from;
  while (text.charCodeAt(at) === Char.OpenBracket || text.charCodeAt(at) === Char.Dot) {
    const isIndex = text.charCodeAt(at) === Char.OpenBracket;
    let end = at + 1;
    while (end < text.length && (isIndex ? isDigit(text.charCodeAt(end)) : isKeyChar(text.charCodeAt(end)))) end++;
    if (end === at + 1 || (isIndex && text.charCodeAt(end) !== Char.CloseBracket)) return -1;
    keys.push(text.slice(at + 1, end));
    at = isIndex ? end + 1 : end;
  }
  return at;
}

export function referencesIn(text: string): Reference[] {
  const found: Reference[] = [];
  for (let at = findTemplate(text, 0); at >= 0; at = findTemplate(text, at + 1)) {
    const reference = new Reference(at, hasAt(text, at, PARAMS));
    const dot = at + (reference.isParameter ? PARAMS.length : OUTPUTS.length) - 1;
    const end = readKeys(text, dot, isTokenChar, reference.keys);
    if (end >= 0 && hasAt(text, end, "}}")) reference.end = end + 2;
    found.push(reference);
  }
  return found;
}

/** Adds the strings at any depth that hold a template. */
export function templatesIn(value: Node, found: Node[]): Node[] {
  if (hasTemplate(value)) found.push(value);
  for (let i = 0; i < value.items.length; i++) templatesIn(value.items[i], found);
  return found;
}

/** The keys of `$`, `$.a[0].b` or `$.a.0.b`; null for anything else. */
export function jsonPathKeys(path: string): string[] | null {
  const keys: string[] = [];
  if (path !== "$" && !path.startsWith("$.")) return null;
  const end = readKeys(path, path.startsWith("$.[") ? 2 : 1, (char: i32): bool => !isOneOf(char, ".[]"), keys);
  return end === path.length ? keys : null;
}
