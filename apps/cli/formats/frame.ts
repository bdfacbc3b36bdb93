import type { Span } from "../../../bindings/shared/types.js";
import { spelledOut, visible } from "../../shared/text.js";
import { widthOf } from "../terminal/width.js";

/** A line of a file as a terminal shows it, with the place of a span in terminal cells. */
interface Excerpt {
  text: string;
  offset: number;
  length: number;
}

/** A line that can be indexed by code point. Most have no astral character, and need no copy. */
export type CodePoints = string | string[];

interface Cell {
  text: string;
  width: number;
}

const TAB = "    ";
const CUT = "…";

export function toCodePoints(line: string): CodePoints {
  const text = line.endsWith("\r") ? line.slice(0, -1) : line;
  return /[\ud800-\udbff]/.test(text) ? [...text] : text;
}

/** Shows the span's first line, or as much around the span's start as fits in `room` cells. */
export function excerpt(line: CodePoints, span: Span, room: number): Excerpt {
  const start = Math.min(span.column - 1, line.length);
  const end = span.end_line > span.line ? line.length : Math.min(span.end_column - 1, line.length);
  const before = cells(line, Math.max(0, start - room), start);
  const rest = cells(line, start, Math.min(line.length, start + room));
  // What precedes the span gets a third of the room, and more if the rest of the line leaves it.
  const lead = fitting(before.reverse(), Math.max(room - widthOfCells(rest), room / 3)).reverse();
  const tail = fitting(rest, room - widthOfCells(lead));
  const [open, close] = [lead.length < start ? CUT : "", start + tail.length < line.length ? CUT : ""];
  return {
    text: open + [...lead, ...tail].map((cell) => cell.text).join("") + close,
    offset: open.length + widthOfCells(lead),
    length: Math.max(1, widthOfCells(tail.slice(0, end - start))),
  };
}

function cells(line: CodePoints, start: number, end: number): Cell[] {
  return Array.from({ length: end - start }, (_, index) => {
    const at = start + index;
    const character = line[at] ?? "";
    if (character === "\t") return { text: TAB, width: TAB.length };
    const text = opensLogCommand(line, at) ? spelledOut(character) : visible(character);
    return { text, width: widthOf(text) };
  });
}

/** Whether this is a bracket that `visible` spells out because of what precedes it. */
function opensLogCommand(line: CodePoints, at: number): boolean {
  return line[at] === "[" && !visible([...line.slice(Math.max(0, at - 5), at + 1)].join("")).endsWith("[");
}

function fitting(all: Cell[], room: number): Cell[] {
  let used = 0;
  return all.filter((cell) => {
    used += cell.width;
    return used <= room;
  });
}

function widthOfCells(some: Cell[]): number {
  return some.reduce((sum, cell) => sum + cell.width, 0);
}
