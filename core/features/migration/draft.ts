import { Char, isSpace } from "../../base/chars";
import { Source } from "../../snapshot/source";
import { Document } from "../../syntax/document";
import { Edit } from "../../syntax/edit";
import { entryStart, indentAt, isJsonFile, stringLike } from "../../syntax/editing";
import { Node, Style } from "../../syntax/node";
import { jsonOf, yamlOf } from "../../syntax/parsed";
import { Migration } from "./migration";
import { flowText, lastLine } from "./yaml-text";

/**
 * A file that is being changed, in steps: edits gather until `commit`, which parses the new text. Unlike a fix, an
 * edit here is never declined and keeps the comments of what it removes. The outcome is checked as a whole.
 */
export class Draft {
  /** An edit touched an anchored value or an alias, and so may have changed two places. */
  isEntangled: bool = false;
  private edits: Edit[] = [];

  constructor(
    readonly migration: Migration,
    private document: Document,
  ) {}

  get root(): Node {
    return this.document.root;
  }

  commit(): void {
    const source = this.document.source;
    if (this.edits.length === 0 || !this.migration.spend(source.length)) return;
    this.migration.guard(source);
    this.migration.rewrite.apply(this.edits);
    this.edits = [];
    const text = this.migration.snapshot.readPath(source.path);
    if (text) this.document = isJsonFile(this.root) ? jsonOf(text) : yamlOf(text);
  }

  /** Puts text in place of a stretch that belongs to a node. */
  edit(node: Node, start: i32, end: i32, text: string): void {
    let owner: Node | null = node;
    while (owner) {
      if (owner.isAlias || owner.isAnchored) this.isEntangled = true;
      owner = owner.parent;
    }
    if (this.migration.spend(text.length)) this.edits.push(new Edit(node.source.span(start, end), text));
  }

  /** Makes a string or a key read `text`, in the quotes that it has. */
  rename(node: Node, text: string): void {
    if (node.text === text) return;
    const isSingleQuoted = node.source.at(node.start) === Char.SingleQuote;
    this.edit(node, node.start, node.end, isSingleQuoted ? `'${text}'` : stringLike(node, text));
  }

  writeOutAliases(node: Node): void {
    if (node.isAlias) this.edit(node, node.start, node.end, flowText(node));
    else for (let i = 0; i < node.items.length; i++) this.writeOutAliases(node.items[i]);
  }

  /** Adds an entry to the start of a mapping, or an item to the start of a list in brackets. */
  prepend(collection: Node, text: string): void {
    const isEmpty = collection.items.length === 0;
    const start = isEmpty ? collection.start + 1 : entryStart(collection.items[0]);
    this.edit(collection, start, start, isEmpty ? text : text + separator(collection, collection.items[0]));
  }

  /** Adds entries to the end of a mapping. */
  append(mapping: Node, entries: string[]): void {
    if (mapping.items.length === 0) {
      this.prepend(mapping, entries.join(", "));
      return;
    }
    const last = mapping.items[mapping.items.length - 1];
    const gap = separator(mapping, last);
    const end = mapping.style === Style.Flow ? last.end : endOfItem(mapping, last);
    for (let i = 0; i < entries.length && this.migration.spend(0); i++) this.edit(mapping, end, end, gap + entries[i]);
  }

  /** Turns `key: value` into `outer: {inner: value}`, by indentation where the key stands in a block. */
  nest(value: Node, outer: string, inner: string): void {
    const key = value.key!;
    const source = key.source;
    let opening = " {";
    if (value.parent!.style === Style.Flow) this.edit(key, value.end, value.end, "}");
    else {
      const indent = indentAt(key, key.start);
      const isWide = value.style === Style.Block && indentAt(value, value.start).length === indent.length + 4;
      const step = isWide ? "    " : "  ";
      opening = source.newline + indent + step;
      const last = lastLine(value);
      for (let line = source.lineStart(key.start); line < last; ) {
        line = source.nextLine(line);
        if (source.lineEnd(line) > line) this.edit(key, line, line, step);
      }
    }
    this.edit(key, key.start, key.end, `${stringLike(key, outer)}:${opening}${stringLike(key, inner)}`);
  }

  /** Removes a mapping's entries with these keys. */
  remove(mapping: Node, keys: string[]): void {
    const names: string[] = [];
    for (let i = 0; i < mapping.items.length; i++) names.push(keys.includes(mapping.items[i].name) ? "" : i.toString());
    this.prune(mapping, names);
  }

  /** Given a name for each item, removes those whose name is empty or a repeat. Returns the others. */
  prune(collection: Node, names: string[]): Node[] {
    const items = collection.items;
    const source = collection.source;
    const seen = new Set<string>().add("");
    const kept: Node[] = [];
    for (let i = 0; i < items.length; i++) {
      if (!seen.has(names[i])) kept.push(items[i]);
      seen.add(names[i]);
    }
    const isFlow = collection.style === Style.Flow;
    if (kept.length === 0 && items.length > 0) {
      if (isFlow) {
        this.cut(collection, collection.start + 1, collection.end - 1);
        return kept;
      }
      const colon = source.find(entryStart(collection), collection.start, Char.Colon) + 1;
      this.edit(collection, colon, colon, collection.isList ? " []" : " {}");
    }
    for (let i = 0, passed = 0, followsGap = false; i < items.length; i++) {
      const item = items[i];
      const start = entryStart(item);
      if (passed < kept.length && item === kept[passed]) {
        passed++;
        followsGap = false;
      } else if (!isFlow) {
        // Two runs of blank lines must not join: a block scalar above may keep them.
        const line = source.lineStart(start);
        if (line > 0 && isBlank(source, source.lineStart(line - 1))) followsGap = true;
        let end = source.nextLine(endOfItem(collection, item));
        while (followsGap && end < source.length && isBlank(source, end)) end = source.nextLine(end);
        this.cut(collection, max(line, source.bomLength), end);
      }
      // An item takes the comma after it along; past the last one that stays, the comma before it.
      else if (passed < kept.length) this.cut(collection, start, entryStart(items[i + 1]));
      else this.cut(collection, items[i - 1].end, item.end);
    }
    return kept;
  }

  /** Removes a stretch of a collection, all but its comments. */
  private cut(collection: Node, start: i32, end: i32): void {
    const source = collection.source;
    const comments = this.document.comments;
    const kept: string[] = [];
    let low = 0;
    for (let high = comments.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (comments[middle].start < start) low = middle + 1;
      else high = middle;
    }
    for (; low < comments.length && comments[low].start < end && this.migration.spend(0); low++) {
      const comment = comments[low];
      let after = source.nextLine(comment.start);
      let lead = " ";
      if (collection.style === Style.Block) lead = indentAt(collection, collection.start);
      else while (after < end && isSpace(source.at(after))) after++;
      this.migration.spend(lead.length);
      kept.push(lead + source.slice(comment.start, after));
    }
    this.edit(collection, start, end, kept.join(""));
  }
}

/** What goes between an item of a collection and a new neighbour. */
export function separator(collection: Node, item: Node): string {
  const source = item.source;
  const start = entryStart(item);
  const lineBreak = source.newline + indentAt(item, start);
  if (collection.style === Style.Block) return lineBreak;
  return source.lineStart(start) > collection.start ? `,${lineBreak}` : ", ";
}

function isBlank(source: Source, line: i32): bool {
  return source.slice(line, source.lineEnd(line)).trim() === "";
}

/** The end of an item's last line, or of the comments indented below it: a block scalar would swallow those. */
function endOfItem(block: Node, item: Node): i32 {
  const source = block.source;
  const margin = indentAt(block, block.start).length;
  let last = lastLine(item);
  for (let line = source.nextLine(last); line < source.length; line = source.nextLine(line)) {
    const text = source.slice(line, source.lineEnd(line));
    if (text.trim() === "") continue;
    if (text.length - text.trimStart().length <= margin) break;
    last = line;
  }
  return source.lineEnd(last);
}
