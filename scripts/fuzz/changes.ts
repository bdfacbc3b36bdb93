// What must hold of the changes that rename and the code actions propose.

import type { Action, Actions, Rename } from "../../bindings/shared/editor.js";
import { TextPositions } from "../../bindings/shared/positions.js";
import type { Edit, Report } from "../../bindings/shared/types.js";
import type { File } from "./mutate.js";

type Check = (files: File[]) => Report;

const MAX_TRIED_ACTIONS = 4;

const isWithin = (path: string, folder: string): boolean => `${path}/`.startsWith(`${folder}/`);

/** Throws unless each edit is of a file with text, and begins where the one before it has ended, or later. */
function edited(files: File[], edits: Edit[]): File[] {
  const texts = new Map(files.map((file) => [file.path, file]));
  for (const path of new Set(edits.map((edit) => edit.path))) {
    const file = texts.get(path);
    if (file?.kind !== "T") throw new Error(`there is no text to edit in ${path}`);
    const before = file.body.toString();
    const positions = new TextPositions(before);
    let [after, copied] = ["", 0];
    for (const { span, text } of edits.filter((edit) => edit.path === path)) {
      const { from, to } = positions.rangeOf(span);
      if (from < copied) throw new Error(`the edits of ${path} overlap, or are out of order`);
      after += before.slice(copied, from) + text;
      copied = to;
    }
    texts.set(path, { ...file, body: Buffer.from(after + before.slice(copied)) });
  }
  return [...texts.values()];
}

function assertFree(files: File[], path: string): void {
  if (files.some((file) => isWithin(file.path, path))) throw new Error(`${path} exists already`);
}

function assertStaysValid(before: Report, after: Report): void {
  const error = after.diagnostics.find(({ severity }) => severity === "error");
  if (before.valid && error) throw new Error(`the change brings ${error.code}: ${error.message}`);
}

export function assertRenames(files: File[], { edits, moves }: Rename, check: Check): void {
  let after = edited(files, edits);
  for (const { from, to } of moves) {
    assertFree(after, to);
    if (!after.some(({ path }) => isWithin(path, from))) throw new Error(`there is no ${from} to move`);
    after = after.map((file) =>
      isWithin(file.path, from) ? { ...file, path: to + file.path.slice(from.length) } : file,
    );
  }
  assertStaysValid(check(files), check(after));
}

function withAction(files: File[], { creates, edits }: Action): File[] {
  if (creates === undefined) return edited(files, edits);
  assertFree(files, creates);
  return edited([...files, { path: creates, kind: "T", body: Buffer.alloc(0) }], edits);
}

/** Each action takes its diagnostic away. */
export function assertAnswers(files: File[], { report, actions }: Actions, check: Check): void {
  for (const action of actions.slice(0, MAX_TRIED_ACTIONS)) {
    const answered = report.diagnostics[action.diagnostic];
    if (!answered) throw new Error(`"${action.title}" answers no diagnostic`);
    const after = check(withAction(files, action));
    const count = ({ diagnostics }: Report): number =>
      diagnostics.filter(({ code, message }) => code === answered.code && message === answered.message).length;
    if (count(after) >= count(report)) throw new Error(`"${action.title}" leaves ${answered.code}`);
    assertStaysValid(report, after);
  }
}
