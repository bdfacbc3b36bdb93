// Changes to several files that make sense only together, such as a rename. An editor's history knows one file, so a
// joint change is recognised by the two texts between which Undo or Redo has taken that file.

import type { Rename } from "../../shared/editor.js";
import type { Snapshot } from "../../shared/types.js";
import { FileText } from "./file-text.js";

interface FileChange {
  /** Before the moves. */
  path: string;
  before: string;
  after: string;
}

export interface JointChange {
  files: FileChange[];
  /** They follow the changes to the text. */
  moves: Rename["moves"];
}

/** As many steps as CodeMirror's history keeps. */
const MAX_REMEMBERED = 100;
const remembered = new WeakMap<object, JointChange[]>();

export function isWithin(path: string, target: string): boolean {
  return path === target || path.startsWith(`${target}/`);
}

export function movedPath(path: string, from: string, to: string): string {
  return isWithin(path, from) ? to + path.slice(from.length) : path;
}

/** The files whose text differs between two states of a recipe. */
export function changedFiles(before: Snapshot, after: Snapshot): FileChange[] {
  const texts = new Map(before.files.map(({ path, content }) => [path, content]));
  return after.files.flatMap(({ path, content }) => {
    const earlier = texts.get(path);
    return earlier == null || content == null || earlier === content ? [] : { path, before: earlier, after: content };
  });
}

export function remember(recipe: object, change: JointChange): void {
  if (change.files.length + change.moves.length < 2) return;
  remembered.set(recipe, [change, reversed(change), ...(remembered.get(recipe) ?? [])].slice(0, 2 * MAX_REMEMBERED));
}

function reversed({ files, moves }: JointChange): JointChange {
  const pathAfter = (path: string) => moves.reduce((now, { from, to }) => movedPath(now, from, to), path);
  return {
    files: files.map(({ path, before, after }) => ({ path: pathAfter(path), before: after, after: before })),
    moves: moves.map(({ from, to }) => ({ from: to, to: from })).reverse(),
  };
}

/** The latest joint change, in either direction, that takes an editor's document from one text to the other. */
export function recall(recipe: object, from: string, to: string): { change: JointChange; own: FileChange } | undefined {
  const inEditor = (text: string) => new FileText(text).document;
  for (const change of remembered.get(recipe) ?? []) {
    const own = change.files.find(
      ({ before, after }) => withChangedLines(from, inEditor(before), inEditor(after)) === to,
    );
    if (own) return { change, own };
  }
}

/** Whether an edit alters the lines by which a joint change is recognised. */
export function obscuresJointChange(recipe: object, edit: FileChange): boolean {
  const fits = (text: string, { before, after }: FileChange) => withChangedLines(text, before, after) !== undefined;
  const changes = (remembered.get(recipe) ?? []).flatMap(({ files }) => files);
  return changes.some((change) => fits(edit.before, change) && !fits(edit.after, change));
}

/** The change as it applies to the recipe as it is now, or the path that stands in its way. */
export function refitted({ files, moves }: JointChange, snapshot: Snapshot): JointChange | { obstacle: string } {
  const exists = (target: string) => snapshot.files.some(({ path }) => isWithin(path, target));
  const possible = moves.filter(({ from }) => exists(from));
  const blocked = possible.find(({ to }) => exists(to));
  if (blocked) return { obstacle: blocked.to };
  const fitted: FileChange[] = [];
  for (const change of files) {
    const { path } = change;
    const before = snapshot.files.find((file) => file.path === path)?.content;
    const after = before == null ? undefined : withChange(before, change);
    if (before == null || after === undefined) return { obstacle: path };
    fitted.push({ path, before, after });
  }
  return { files: fitted, moves: possible };
}

/** A text that has the change already stays as it is. */
function withChange(text: string, { before, after }: FileChange): string | undefined {
  return (
    withChangedLines(text, before, after) ?? (withChangedLines(text, after, before) === undefined ? undefined : text)
  );
}

/** A text that was edited since takes a change as long as the lines that it is about are still there. */
export function withChangedLines(text: string, before: string, after: string): string | undefined {
  if (text === before) return after;
  const linesOf = (whole: string) => whole.split(/(\r?\n)/);
  const [lines, from, to] = [linesOf(text), linesOf(before), linesOf(after)];
  if (from.length !== to.length) return undefined;
  const successors = new Map<string, string[]>(from.filter((line, at) => line !== to[at]).map((line) => [line, []]));
  for (const [at, line] of [...from.entries()].reverse()) successors.get(line)?.push(to[at] as string);
  const changed = lines.map((line) => (successors.has(line) ? successors.get(line)?.pop() : line));
  const isWhole = !changed.includes(undefined) && [...successors.values()].every((left) => left.length === 0);
  return isWhole ? changed.join("") : undefined;
}
