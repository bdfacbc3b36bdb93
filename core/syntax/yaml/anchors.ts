import { MAX_NESTING } from "../../base/limits";
import { FaultKind } from "../document";
import { Kind, Node, Style } from "../node";
import { failUnknownAlias } from "./faults";
import { readPlainLine } from "./plain-scalar";
import { isFlowMark, isSpaceOrEnd, Reader } from "./reader";

/** The host refuses a document once an anchor's uses, times its weight, pass this. */
const MAX_ALIAS_LOAD = 100;
/** Text that an alias repeats counts as one more value for this many bytes. */
const BYTES_PER_VALUE = 32;

export class Anchor {
  /** Null while the anchored value is still being read. */
  node: Node | null = null;
  /** The anchored value itself is the first. */
  uses: i32 = 1;
  weight: i32 = 0;
}

export class Anchors {
  readonly byName: Map<string, Anchor> = new Map<string, Anchor>();
  readonly byAlias: Map<Node, Anchor> = new Map<Node, Anchor>();

  /** The heaviest load of an alias within a value; 1 for a scalar. */
  weigh(node: Node): i32 {
    if (node.isAlias) {
      const anchor = this.byAlias.get(node);
      return anchor.uses * anchor.weight;
    }
    let weight = node.style >= Style.Block ? 0 : 1;
    for (let i = 0; i < node.items.length; i++) {
      const key = node.items[i].key;
      weight = max(weight, max(key ? this.weigh(key) : 0, this.weigh(node.items[i])));
    }
    return weight;
  }
}

function nameEnd(reader: Reader): i32 {
  let end = reader.at + 1;
  while (!isSpaceOrEnd(reader.byte(end)) && !isFlowMark(reader.byte(end))) end++;
  return end;
}

export function readAnchor(reader: Reader): Anchor {
  const start = reader.at;
  reader.at = nameEnd(reader);
  if (reader.at === start + 1)
    reader.failAt(start, '"&" starts an anchor, which needs a name', "put the text in quotes");
  let anchors = reader.anchors;
  if (!anchors) anchors = new Anchors();
  reader.anchors = anchors;
  const anchor = new Anchor();
  anchors.byName.set(reader.source.slice(start + 1, reader.at), anchor);
  return anchor;
}

/** Reads `*name`. Without such an anchor, the text is read as the plain scalar that it was probably meant to be. */
export function readAlias(reader: Reader): Node {
  const start = reader.at;
  const end = nameEnd(reader);
  const name = reader.source.slice(start + 1, end);
  const anchors = reader.anchors;
  if (!anchors || !anchors.byName.has(name)) {
    const text = readPlainLine(reader, start + 1);
    failUnknownAlias(reader, text, end);
    return text;
  }
  const anchor = anchors.byName.get(name);
  const target = anchor.node;
  if (!target) {
    reader.fail(start, end, "this alias is inside the value that it repeats", "a value cannot hold itself");
    return readPlainLine(reader, end);
  }
  reader.at = end;
  if (anchor.weight === 0) anchor.weight = anchors.weigh(target);
  if (++anchor.uses * anchor.weight > MAX_ALIAS_LOAD) {
    reader.fail(start, end, "aliases repeat this value more often than the host allows", "write some of them out");
  } else if (charge(reader, target, reader.depth, start)) {
    const alias = copyOf(target, start, end);
    anchors.byAlias.set(alias, anchor);
    return alias;
  }
  return reader.node(Kind.Null, start, end);
}

/** Counts a value against the limits as if it were written out; returns whether it fits. */
function charge(reader: Reader, node: Node, depth: i32, alias: i32): bool {
  const isCollection = node.style >= Style.Block;
  reader.valuesLeft -= isCollection ? node.items.length : (node.textEnd - node.textStart) / BYTES_PER_VALUE;
  if (reader.valuesLeft <= 0 || (isCollection && depth >= MAX_NESTING)) {
    reader.giveUp(reader.valuesLeft <= 0 ? FaultKind.TooMany : FaultKind.TooDeep, alias);
    return false;
  }
  for (let i = 0; i < node.items.length; i++) {
    const key = node.items[i].key;
    if (key && !charge(reader, key, depth + 1, alias)) return false;
    if (!charge(reader, node.items[i], depth + 1, alias)) return false;
  }
  return true;
}

function copyOf(target: Node, start: i32, end: i32): Node {
  const alias = new Node(target.source, target.kind, start, end);
  alias.isAlias = true;
  alias.style = target.style;
  alias.items = target.items;
  alias.textStart = target.textStart;
  alias.textEnd = target.textEnd;
  alias.layout = target.layout;
  alias.number = target.number;
  alias.isInteger = target.isInteger;
  return alias;
}
