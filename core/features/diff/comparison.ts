import { Char } from "../../base/chars";
import { MAX_REVIEW_BYTES } from "../../base/limits";
import { valueIn } from "../../base/maps";
import { distinct } from "../../base/strings";
import { quote } from "../../base/wording";
import { MarkdownFile } from "../../model/files/markdown-file";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Difference, differencesBetween } from "../../model/resolved/differences";
import { Value } from "../../model/resolved/value";
import { Shape, Widens } from "../../shapes/shape";
import { Entry } from "../../snapshot/entry";
import { Source, Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { Change } from "./change";
import { Version } from "./version";
import { isNoChange, ruleFor, shapeFields, treeOf, widens, withShapes } from "./widening";

/** Two versions of a recipe, with the ways to compare their parts. */
export class Comparison {
  /** Why there is no answer. */
  problem: string | null = null;
  /** The files whose whole meaning has been compared. All others are compared as text, last of all. */
  readonly covered: Set<Entry> = new Set<Entry>();
  private readonly memoryAtStart: usize = arenaSize();

  constructor(
    readonly before: Version,
    readonly after: Version,
    /** The paths of the files whose mode has changed, each with whether it is executable now. */
    readonly modes: Map<string, bool>,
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
    if (isNoChange(before, after)) return;
    const rule = ruleFor(before, after);
    if (before && after && this.addParts(changes, subject, prefix, before, after)) return;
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
    changes.push(change.from(this.before.show(before), this.after.show(after)).harmless(!widens(rule, before, after)));
  }

  /** Goes into a list of entries, or a mapping that is one value, that both versions have. False for any other value. */
  private addParts(changes: Change[], subject: string, prefix: string, before: Value, after: Value): bool {
    const shape = after.shape;
    const old = before.node;
    const now = after.node;
    if (!shape || !old || !now || shape.widening === Widens.Always) return false;
    const first = changes.length;
    if (shape.widening === Widens.WhenGainingOrLeftOut && old.isMapping && now.isMapping) {
      const oldFields = shapeFields(treeOf(old)!, shape, this.before.recipe.edition);
      this.values(changes, subject, prefix, oldFields, shapeFields(treeOf(now)!, shape, this.after.recipe.edition));
    } else if (shape.uniqueKey !== "" && old.isList && now.isList) {
      const oldEntries = entriesOf(old, shape);
      const newEntries = entriesOf(now, shape);
      const keys = distinct(newEntries.keys().concat(oldEntries.keys()));
      for (let i = 0; i < keys.length; i++) {
        const oldEntry = valueIn(oldEntries, keys[i]);
        const newEntry = valueIn(newEntries, keys[i]);
        if (oldEntry && newEntry) {
          const oldTree = withShapes(treeOf(oldEntry), shape.item, this.before.recipe.edition);
          const newTree = withShapes(treeOf(newEntry), shape.item, this.after.recipe.edition);
          this.values(changes, subject, prefix, oldTree, newTree);
          continue;
        }
        const name = this.after.mask.name(prefix + (newEntry ? newEntry : oldEntry!).fieldPath);
        const change = new Change(subject, name, oldEntry, newEntry);
        change.from(this.before.show(treeOf(oldEntry)), this.after.show(treeOf(newEntry)));
        changes.push(change.harmless(shape.widening === (newEntry ? Widens.WhenLosing : Widens.WhenGaining)));
      }
    }
    return changes.length > first;
  }

  /** Adds the names that only one version has. `widening` says whether a gained one widens, a lost one, or neither. */
  names(
    changes: Change[],
    subject: string,
    before: Map<string, Span>,
    after: Map<string, Span>,
    widening: Widens,
  ): void {
    const gained = after.keys();
    const lost = before.keys();
    for (let i = 0; i < gained.length; i++)
      if (!before.has(gained[i]))
        changes.push(
          new Change(subject, this.after.mask.name(gained[i]), null, after.get(gained[i])).harmless(
            widening === Widens.Never || widening === Widens.WhenLosing,
          ),
        );
    for (let i = 0; i < lost.length; i++)
      if (!after.has(lost[i]))
        changes.push(
          new Change(subject, this.before.mask.name(lost[i]), before.get(lost[i]), null).harmless(
            widening === Widens.Never || widening === Widens.WhenGaining,
          ),
        );
  }

  /** A skill or a prompt template: its front matter by value, and its body as text. */
  markdown(changes: Change[], subject: string, name: string, before: MarkdownFile, after: MarkdownFile): void {
    if (!this.hasText(before.entry) || !this.hasText(after.entry)) return;
    const oldFields = before.fields;
    const newFields = after.fields;
    this.covered.add(before.entry).add(after.entry);
    this.values(changes, subject, `${name}: `, frontMatterOf(before, this.before), frontMatterOf(after, this.after));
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
      change.from(plainText(this.before.mask.stretch(oldBody)), plainText(this.after.mask.stretch(newBody))).harmless(),
    );
  }

  hasText(file: Entry): bool {
    if (!file.source) this.problem = `the text of ${quote(file.path)} was not supplied, or cannot be read`;
    return file.source !== null;
  }

  /** Whether two files are equal, apart from line ends where those mean nothing. */
  isSame(before: Entry, after: Entry): bool {
    if (before.isLink || after.isLink) return before.target === after.target;
    if (!this.hasText(before) || !this.hasText(after)) return true;
    const old = before.source!;
    const now = after.source!;
    const isLoose = !countsLineEnds(after.name, now);
    let i = 0;
    let j = 0;
    for (; i < old.length && j < now.length; i++, j++) {
      if (isLoose && old.at(i) === Char.Return && old.at(i + 1) === Char.LineFeed) i++;
      if (isLoose && now.at(j) === Char.Return && now.at(j + 1) === Char.LineFeed) j++;
      if (old.at(i) !== now.at(j)) return false;
    }
    return i === old.length && j === now.length;
  }
}

/** To a shell a CR is text, which can end a continued line. As for git, a file with an early NUL is binary. */
function countsLineEnds(name: string, text: Source): bool {
  if (name.endsWith(".sh") || name.endsWith(".bash") || text.span(0, min(2, text.length)).raw === "#!") return true;
  for (let i = 0; i < min(text.length, 8000); i++) if (text.at(i) === 0) return true;
  return false;
}

/** Trimmed, as hosts take prose, and with LF alone. */
export function plainText(text: string): string {
  return text.trim().split("\r\n").join("\n");
}

function frontMatterOf(file: MarkdownFile, version: Version): Value | null {
  return withShapes(treeOf(file.fields), file.kind.table, version.recipe.edition);
}

/** A list's entries by their value under its `uniqueKey`, or by position if that is missing or repeated. */
function entriesOf(list: Node, shape: Shape): Map<string, Node> {
  const entries = new Map<string, Node>();
  for (let i = 0; i < list.items.length; i++) {
    const id = list.items[i].textAt(shape.uniqueKey);
    entries.set(id && !entries.has(id.text) ? id.text : `\n${i}`, list.items[i]);
  }
  return entries;
}
