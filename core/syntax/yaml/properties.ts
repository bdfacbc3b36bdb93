import { Char } from "../../base/chars";
import { Node } from "../node";
import { Anchor, readAnchor } from "./anchors";
import { isCloser, isInlineSpace, Reader } from "./reader";
import { applyTag, readTag, Tag } from "./tags";

/** The `&anchor` and `!tag` before a value. */
export class Properties {
  anchor: Anchor | null = null;
  tag: Tag | null = null;
  end: i32 = 0;

  constructor(readonly start: i32) {}
}

export function startsProperty(char: i32): bool {
  return char === Char.Ampersand || char === Char.Bang;
}

/** Reads the properties that stand here in one line, and the space after them. */
export function readProperties(reader: Reader): Properties | null {
  let all: Properties | null = null;
  while (startsProperty(reader.char)) {
    const one = new Properties(reader.at);
    if (reader.char === Char.Bang) one.tag = readTag(reader);
    else one.anchor = readAnchor(reader);
    one.end = reader.at;
    const next = reader.char;
    const endsItem = reader.flowDepth > 0 && (next === Char.Comma || isCloser(next));
    if (!isInlineSpace(next) && !reader.endsLine(reader.at) && !endsItem) {
      reader.fail(one.start, one.end, "a tag or an anchor needs a space after it", "if this is text, put it in quotes");
    }
    all = mergeProperties(reader, all, one);
    reader.at = reader.afterInlineSpace(reader.at);
    reader.count(one.start);
  }
  return all;
}

export function mergeProperties(
  reader: Reader,
  first: Properties | null,
  second: Properties | null,
): Properties | null {
  if (!first) return second;
  if (!second) return first;
  if ((first.anchor && second.anchor) || (first.tag && second.tag)) {
    reader.fail(second.start, second.end, "a value can have only one anchor and one tag", "remove this one");
  }
  if (second.anchor) first.anchor = second.anchor;
  if (second.tag) first.tag = second.tag;
  first.end = second.end;
  return first;
}

/** Gives a finished value its properties. */
export function withProperties(reader: Reader, node: Node, properties: Properties | null): Node {
  if (!properties) return node;
  if (node.isAlias) {
    reader.fail(properties.start, properties.end, "an alias cannot have an anchor or a tag", "remove it");
    return node;
  }
  const tag = properties.tag;
  if (tag) applyTag(reader, node, tag);
  const anchor = properties.anchor;
  if (anchor) {
    anchor.node = node;
    node.isAnchored = true;
  }
  return node;
}
