// The core counts code points from 1; JavaScript strings and editors count UTF-16 units from 0.

import type { Span } from "./types.js";

/** 1-based, in code points. Only LF ends a line, and a byte-order mark is a column like any other. */
export interface Position {
  line: number;
  column: number;
}

/** The UTF-16 index of a column in one line's text. A column past the end means that end. */
function indexOfColumn(line: string, column: number): number {
  let index = 0;
  for (let passed = 1; passed < column && index < line.length; passed++) index += unitsAt(line, index);
  return index;
}

/** The column at a UTF-16 index in one line's text. */
function columnOfIndex(line: string, index: number): number {
  let column = 1;
  for (let at = 0; at < index && at < line.length; at += unitsAt(line, at)) column++;
  return column;
}

function unitsAt(text: string, index: number): number {
  return (text.codePointAt(index) ?? 0) > 0xffff ? 2 : 1;
}

/** Translates between the core's positions and UTF-16 offsets into a whole text. */
export class TextPositions {
  readonly #text: string;
  readonly #lineStarts = [0];

  constructor(text: string) {
    this.#text = text;
    for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  offsetOf({ line, column }: Position): number {
    const start = this.#lineStarts[line - 1];
    if (start === undefined) return this.#text.length;
    const next = this.#lineStarts[line];
    return start + indexOfColumn(this.#text.slice(start, next && next - 1), column);
  }

  positionAt(offset: number): Position {
    const next = this.#lineStarts.findIndex((start) => start > offset);
    const line = next < 0 ? this.#lineStarts.length : next;
    const before = this.#text.slice(this.#lineStarts[line - 1], offset);
    return { line, column: columnOfIndex(before, before.length) };
  }

  rangeOf(span: Span): { from: number; to: number } {
    return { from: this.offsetOf(span), to: this.offsetOf({ line: span.end_line, column: span.end_column }) };
  }
}
