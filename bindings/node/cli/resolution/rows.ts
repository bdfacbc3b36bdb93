import type { Json } from "../../../shared/resolution.js";
import type { Colours } from "../colours.js";
import { visible } from "../text.js";

/** None of its text is safe for a terminal yet. */
export interface Row {
  label: string;
  /** A list goes over as many lines as it needs. */
  value: string | readonly string[];
  origin?: string;
}

/** One long label or value does not push the columns of all the others. */
const LABEL_WIDTH = 32;
const VALUE_WIDTH = 52;

export function shown(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function wrap(value: Row["value"]): string[] {
  if (typeof value === "string") return [visible(value)];
  const lines: string[] = [];
  let line = "";
  for (const item of value.map(visible)) {
    if (line !== "" && line.length + item.length + 3 > VALUE_WIDTH) {
      lines.push(`${line},`);
      line = item;
    } else line = line === "" ? item : `${line}, ${item}`;
  }
  return [...lines, line || "none"];
}

function widthOf(texts: readonly string[], limit: number): number {
  return texts.reduce((width, { length }) => (length > limit ? width : Math.max(width, length)), 0);
}

/** Titled groups of rows in three shared columns. An empty group is left out. */
export function renderSections(sections: Record<string, readonly Row[]>, { bold, dim }: Colours): string[] {
  const rows = Object.values(sections).flat();
  const labelWidth = widthOf(
    rows.map(({ label }) => visible(label)),
    LABEL_WIDTH,
  );
  const valueWidth = widthOf(
    rows.flatMap(({ value }) => wrap(value)),
    VALUE_WIDTH,
  );
  const renderRow = ({ label, value, origin }: Row): string[] =>
    wrap(value).map((line, index) => {
      const start = `  ${(index === 0 ? visible(label) : "").padEnd(labelWidth)}  `;
      return index === 0 && origin ? `${start}${line.padEnd(valueWidth)}  ${dim(visible(origin))}` : start + line;
    });
  return Object.entries(sections).flatMap(([title, own]) =>
    own.length === 0 ? [] : ["", bold(title), ...own.flatMap(renderRow)],
  );
}
