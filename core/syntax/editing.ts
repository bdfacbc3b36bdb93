// Edits that change a value and leave the layout and comments around it alone.
// Each gives null where it cannot be sure to, as at an alias or an anchor.

import { Char, isAlphanumeric, isLetter, isSpace } from "../base/chars";
import { jsonString } from "../base/json-writer";
import { lowerAscii } from "../base/strings";
import { Span } from "../snapshot/source";
import { Edit } from "./edit";
import { Node, Style } from "./node";

/** Words that YAML would not read as strings, in any case. */
const KEYWORDS: string[] = ["true", "false", "null"];

export function isJsonFile(span: Span): bool {
  return span.source.path.endsWith(".json") || span.source.path.endsWith(".jsonl");
}

/** A string as YAML: bare where that is surely read back as the same string, else quoted. */
export function yamlString(text: string): string {
  let isBare: bool = isLetter(text.charCodeAt(0)) && !KEYWORDS.includes(lowerAscii(text));
  for (let i = 0; i < text.length && isBare; i++) {
    const char = text.charCodeAt(i);
    isBare =
      isAlphanumeric(char) ||
      char === Char.Minus ||
      char === Char.Underscore ||
      char === Char.Dot ||
      char === Char.Slash;
  }
  return isBare ? text : jsonString(text);
}

/** A string, written to suit the file that a node is in. */
export function stringLike(node: Node, text: string): string {
  return node.isQuoted || isJsonFile(node) ? jsonString(text) : yamlString(text);
}

/** Whether a tag such as `!!str` stands before a value, and would decide the type of a new one too. */
function followsTag(node: Node): bool {
  const source = node.source;
  let at = node.start;
  while (isSpace(source.at(at - 1))) at--;
  while (isLetter(source.at(at - 1))) at--;
  return source.at(at - 1) === Char.Bang;
}

/** Puts source text in place of a value or key. */
export function replaceNode(node: Node, text: string): Edit | null {
  if (node.isAlias || node.isAnchored || followsTag(node)) return null;
  const touchesColon = node.start === node.end && !isSpace(node.source.at(node.start - 1));
  return new Edit(node, touchesColon ? ` ${text}` : text);
}

/** Puts another string in place of a value or key. */
export function replaceScalar(node: Node, text: string): Edit | null {
  return replaceNode(node, stringLike(node, text));
}

/** Where an entry begins: at its key, if it has one. */
export function entryStart(node: Node): i32 {
  const key = node.key;
  return key ? key.start : node.start;
}

/** The spaces that indent the line of an offset, counting a list's dash as spaces. */
export function indentAt(span: Span, offset: i32): string {
  const source = span.source;
  const start = source.lineStart(offset);
  let at = start;
  while (at < offset && (isSpace(source.at(at)) || source.at(at) === Char.Minus)) at++;
  return source.slice(start, at).replaceAll("-", " ");
}

/** Removes the item at an index of a list, or the entry of a mapping. */
export function removeItem(collection: Node, index: i32): Edit | null {
  const items = collection.items;
  const item = items[index];
  const source = item.source;
  if (collection.isAlias || collection.isAnchored || item.isAnchored) return null;
  let start = entryStart(item);
  let end = item.end;
  if (collection.style === Style.Flow) {
    if (index > 0) start = items[index - 1].end;
    else if (items.length > 1) end = entryStart(items[1]);
    const gapHasComment =
      source.find(start, entryStart(item), Char.Hash) < entryStart(item) || source.find(item.end, end, Char.Hash) < end;
    return gapHasComment ? null : new Edit(source.span(start, end), "");
  }
  const lineStart = source.lineStart(start);
  const before = source.slice(lineStart, start);
  if (items.length === 1 || before.trim() !== (collection.isList ? "-" : "")) return null;
  const comment = source.find(end, source.lineEnd(end), Char.Hash);
  if (comment < source.lineEnd(end)) return new Edit(source.span(start - before.trimStart().length, comment), "");
  return new Edit(source.span(lineStart, source.nextLine(end)), "");
}

/** Adds source text as a collection's last item: a value for a list, `key: value` for a mapping. */
export function appendItem(collection: Node, text: string): Edit | null {
  if (collection.isAlias || collection.isAnchored) return null;
  const source = collection.source;
  const items = collection.items;
  if (items.length === 0) return new Edit(source.span(collection.start + 1, collection.start + 1), text);
  const last = items[items.length - 1];
  if (collection.style === Style.Flow) {
    const onOwnLine = source.lineStart(entryStart(last)) > collection.start;
    const gap = onOwnLine ? source.newline + indentAt(last, entryStart(last)) : " ";
    return new Edit(source.span(last.end, last.end), `,${gap}${text}`);
  }
  const end = source.lineEnd(last.end);
  const lead = indentAt(collection, collection.start) + (collection.isList ? "- " : "");
  return new Edit(source.span(end, end), source.newline + lead + text);
}

/** Turns `key: value` into `outer:` with `inner: value` below it. */
export function nestUnder(value: Node, inner: string, outer: string): Edit | null {
  const key = value.key;
  const source = value.source;
  if (!key || value.isAlias || value.isAnchored || source.lineEnd(key.start) < value.start) return null;
  if (source.slice(key.end, value.start).trim() !== ":") return null;
  const head = `${stringLike(key, outer)}:`;
  if (value.parent!.style === Style.Flow)
    return new Edit(source.span(key.start, value.end), `${head} {${stringLike(key, inner)}: ${value.raw}}`);
  const indent = `${source.newline}${indentAt(key, key.start)}  `;
  const lines = value.raw
    .split("\n")
    .map<string>((line: string, i: i32): string => (i === 0 || line === "" || line === "\r" ? line : `  ${line}`));
  const isOneLine = lines.length === 1;
  return new Edit(
    source.span(key.start, isOneLine ? value.start : value.end),
    `${head}${indent}${inner}: ${isOneLine ? "" : lines.join("\n")}`,
  );
}
