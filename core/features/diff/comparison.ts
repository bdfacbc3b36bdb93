import { Char } from "../../base/chars";
import { MAX_REVIEW_BYTES } from "../../base/limits";
import { distinct } from "../../base/strings";
import { quote } from "../../base/wording";
import { MarkdownFile } from "../../model/files/markdown-file";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Difference, differencesBetween } from "../../model/resolved/differences";
import { Form, Value } from "../../model/resolved/value";
import { Entry } from "../../snapshot/entry";
import { compareText } from "../../snapshot/paths";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Change } from "./change";
import { Version } from "./version";

/** Two versions of a recipe, with the ways to compare their parts. */
export class Comparison {
  /** Why there is no answer. */
  problem: string | null = null;
  private readonly memoryAtStart: usize = arenaSize();

  constructor(
    readonly before: Version,
    readonly after: Version,
  ) {}

  /** Ask in each loop over agents: each one that adds to a large value of its base makes a copy of it. */
  get mayGoOn(): bool {
    if (arenaSize() - this.memoryAtStart > <usize>MAX_REVIEW_BYTES)
      this.problem = `comparing the agents takes over ${MAX_REVIEW_BYTES >> 20} MiB`;
    return this.problem === null;
  }

  /** Adds the smallest values that differ, each under the key that its author wrote, after `prefix`. */
  values(changes: Change[], subject: string, prefix: string, before: Value | null, after: Value | null): void {
    const differences = differencesBetween(before, after);
    for (let i = 0; i < differences.length; i++) this.add(changes, subject, prefix, differences[i]);
  }

  settings(changes: Change[], before: Value | null, after: Value | null): void {
    this.values(changes, "setting", "", before, after);
  }

  private add(changes: Change[], subject: string, prefix: string, difference: Difference): void {
    const before = difference.before;
    const after = difference.after;
    if (saysNothing(before) && saysNothing(after)) return;
    const oldNode = before ? before.node : null;
    const newNode = after ? after.node : null;
    const written = newNode ? newNode : oldNode;
    const name = this.after.mask.name(prefix + (written ? written.fieldPath : difference.path));
    // A default has no place, so the value that it takes over from stands for it.
    const place = written ? <Span>written : Span.ofPath(MANIFEST_PATH);
    const isGone = !newNode && oldNode !== null;
    const change = new Change(
      subject,
      name,
      before ? (oldNode ? <Span>oldNode : place) : null,
      after && !isGone ? place : null,
    );
    changes.push(change.from(this.before.show(before), this.after.show(after)));
  }

  /** Adds the names that only one version has. */
  names(changes: Change[], subject: string, before: Map<string, Span>, after: Map<string, Span>): void {
    const gained = after.keys();
    const lost = before.keys();
    for (let i = 0; i < gained.length; i++)
      if (!before.has(gained[i]))
        changes.push(new Change(subject, this.after.mask.name(gained[i]), null, after.get(gained[i])));
    for (let i = 0; i < lost.length; i++)
      if (!after.has(lost[i]))
        changes.push(new Change(subject, this.before.mask.name(lost[i]), before.get(lost[i]), null));
  }

  /** Adds the files that come, go or differ in more than their line ends. */
  files(
    changes: Change[],
    subject: string,
    prefix: string,
    before: Map<string, Entry>,
    after: Map<string, Entry>,
  ): void {
    const paths = distinct(after.keys().concat(before.keys())).sort(compareText);
    for (let i = 0; i < paths.length; i++) {
      const old = before.has(paths[i]) ? before.get(paths[i]) : null;
      const now = after.has(paths[i]) ? after.get(paths[i]) : null;
      if (old && now && this.isSame(old, now)) continue;
      const name = this.after.mask.name(prefix + paths[i]);
      changes.push(new Change(subject, name, old ? Span.ofPath(old.path) : null, now ? Span.ofPath(now.path) : null));
    }
  }

  /** A skill or a prompt template: its front matter by value, and its body as text. */
  markdown(changes: Change[], subject: string, name: string, before: MarkdownFile, after: MarkdownFile): void {
    if (!this.hasText(before.entry) || !this.hasText(after.entry)) return;
    const oldFields = before.fields;
    const newFields = after.fields;
    this.values(changes, subject, `${name}: `, treeOf(oldFields), treeOf(newFields));
    const oldBody = before.source!.span(oldFields ? before.end : 0, before.source!.length);
    const newBody = after.source!.span(newFields ? after.end : 0, after.source!.length);
    if (plainText(oldBody.raw) === plainText(newBody.raw)) return;
    const change = new Change(
      subject,
      this.after.mask.name(name),
      Span.ofPath(before.entry.path),
      Span.ofPath(after.entry.path),
    );
    changes.push(
      change.from(plainText(this.before.mask.stretch(oldBody)), plainText(this.after.mask.stretch(newBody))),
    );
  }

  hasText(file: Entry): bool {
    if (!file.source) this.problem = `the text of ${quote(file.path)} was not supplied, or cannot be read`;
    return file.source !== null;
  }

  private isSame(before: Entry, after: Entry): bool {
    if (before.isLink || after.isLink) return before.target === after.target;
    if (!this.hasText(before) || !this.hasText(after)) return true;
    const old = before.source!;
    const now = after.source!;
    let i = 0;
    let j = 0;
    for (; i < old.length && j < now.length; i++, j++) {
      if (old.at(i) === Char.Return && old.at(i + 1) === Char.LineFeed) i++;
      if (now.at(j) === Char.Return && now.at(j + 1) === Char.LineFeed) j++;
      if (old.at(i) !== now.at(j)) return false;
    }
    return i === old.length && j === now.length;
  }
}

/** Trimmed, as hosts take prose, and with LF alone. */
export function plainText(text: string): string {
  return text.trim().split("\r\n").join("\n");
}

/** What is written, with each mapping as a group, so that it is compared key by key. */
export function treeOf(node: Node | null): Value | null {
  if (!node) return null;
  if (!node.isMapping) return Value.written(node);
  const group = Value.group(node);
  for (let i = 0; i < node.items.length; i++) group.set(node.items[i].name, treeOf(node.items[i])!);
  return group;
}

function saysNothing(value: Value | null): bool {
  if (!value || value.form === Form.Default) return true;
  const isEmpty =
    value.form === Form.Written ? value.node!.isList && value.node!.items.length === 0 : value.items.length === 0;
  return isEmpty && value.form !== Form.Name;
}
