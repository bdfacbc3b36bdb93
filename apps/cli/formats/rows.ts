import type { Json } from "../../../bindings/shared/resolution.js";
import { visible } from "../../shared/text.js";
import type { Colours } from "../terminal/colours.js";
import { columnWidth, padded, wrapped } from "../terminal/width.js";

/** None of its text is safe for a terminal yet. */
export interface Row {
  label: string;
  /** A list goes over as many lines as it needs. */
  value: string | readonly string[];
  origin?: string;
}

const LABEL_WIDTH = 32;
const VALUE_WIDTH = 52;

export function shown(value: Json): string {
  return typeof value === "string" ? value : JSON.stringify(value);
}

function wrap(value: Row["value"]): string[] {
  if (typeof value === "string") return [visible(value)];
  const items = value.map((item, index) => visible(item) + (index < value.length - 1 ? "," : ""));
  return items.length > 0 ? wrapped(items, VALUE_WIDTH) : ["none"];
}

/** Titled groups of rows in three shared columns. An empty group is left out. */
export function renderSections(sections: Record<string, readonly Row[]>, { bold, dim }: Colours): string[] {
  const rows = Object.values(sections).flat();
  const labelWidth = columnWidth(
    rows.map(({ label }) => visible(label)),
    LABEL_WIDTH,
  );
  const valueWidth = columnWidth(
    rows.flatMap(({ value }) => wrap(value)),
    VALUE_WIDTH,
  );
  const renderRow = ({ label, value, origin }: Row): string[] =>
    wrap(value).map((line, index) => {
      const start = `  ${padded(index === 0 ? visible(label) : "", labelWidth)}  `;
      return index === 0 && origin ? `${start}${padded(line, valueWidth)}  ${dim(visible(origin))}` : start + line;
    });
  return Object.entries(sections).flatMap(([title, own]) =>
    own.length === 0 ? [] : ["", bold(title), ...own.flatMap(renderRow)],
  );
}
