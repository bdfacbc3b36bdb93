import { TextPositions } from "../../bindings/shared/positions.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { editor } from "./caret.js";

/** The caret inside the last `word` of a file. */
export function caretIn(files, path, word) {
  return { path, ...new TextPositions(files[path]).positionAt(files[path].lastIndexOf(word) + 1) };
}

export function rename(files, path, word, name, options) {
  return editor.rename(snapshotOf(files), { ...caretIn(files, path, word), name }, options);
}

/** The files after a change, made as an editor makes it. */
export function applied(files, { edits, moves = [], creates }) {
  const texts = { ...files, ...(creates && { [creates]: "" }) };
  for (const { path, span, text } of edits.toReversed()) {
    const { from, to } = new TextPositions(files[path] ?? "").rangeOf(span);
    texts[path] = texts[path].slice(0, from) + text + texts[path].slice(to);
  }
  const moved = (path) =>
    moves.reduce((at, { from, to }) => (`${at}/`.startsWith(`${from}/`) ? to + at.slice(from.length) : at), path);
  return Object.fromEntries(Object.entries(texts).map(([path, text]) => [moved(path), text]));
}
