// Patches stand apart from the list of changes, so that a long one buries no widening.

import { codeBlock, codeSpan, MAX_SUMMARY_BYTES } from "../../shared/markdown.js";
import { visibleAtStart } from "../../shared/text.js";
import type { Colours } from "../terminal/colours.js";
import { columnWidth, padded } from "../terminal/width.js";
import { type DescribedRecipe, type Item, type Totals, verdictOf } from "./wording.js";

const MAX_COLUMN = 56;

function patchesOf(recipes: DescribedRecipe[]): Item[] {
  const items = recipes.flatMap(({ sections }) => sections.flatMap((section) => section.items));
  return items.filter(({ patch }) => patch.length > 0);
}

export function renderPretty(recipes: DescribedRecipe[], totals: Totals, isMany: boolean, colours: Colours): string {
  const patches = patchesOf(recipes).map(({ text, place, patch }) => {
    const paint = (row: string): string =>
      row[0] === "+" ? colours.green(row) : row[0] === "-" ? colours.red(row) : row;
    const rows = patch.map((row) => `  ${colours.gutter("|")} ${paint(row)}`.trimEnd());
    return [`${colours.bold(visibleAtStart(text))}  ${colours.dim(place ?? "")}`, ...rows].join("\n");
  });
  const lists = recipes.flatMap(({ recipe, remark, sections }) => {
    const title = [isMany && colours.cyan(colours.bold(visibleAtStart(recipe))), remark].filter(Boolean).join(": ");
    const body = sections.map(({ agents, items }) => {
      const width = columnWidth(
        items.map(({ text }) => text),
        MAX_COLUMN,
      );
      const heading = agents === undefined ? [] : [colours.bold(`${visibleAtStart(agents)}:`)];
      return [...heading, ...items.map((item) => prettyItem(item, width, colours))].join("\n");
    });
    return title ? [title, ...body] : body;
  });
  const paint = totals.failed > 0 ? colours.error : totals.widenings > 0 ? colours.warning : colours.bold;
  return [...lists, ...patches, paint(verdictOf(totals))].join("\n\n");
}

function prettyItem({ text, widens, place }: Item, width: number, colours: Colours): string {
  const cell = visibleAtStart(place === undefined ? text : padded(text, width));
  return `${widens ? colours.warning(`! ${cell}`) : `  ${cell}`}${place === undefined ? "" : `  ${colours.dim(place)}`}`;
}

/** All text of a recipe stands in code, where neither Markdown, HTML nor a mention acts. */
export function renderMarkdown(recipes: DescribedRecipe[], totals: Totals, isMany: boolean): string {
  const lists = recipes.flatMap(({ recipe, remark, sections }) => [
    ...(isMany ? [`#### ${codeSpan(recipe)}`] : []),
    ...(remark === undefined ? [] : [codeSpan(remark)]),
    ...sections.flatMap(({ agents, items }) => [
      ...(agents === undefined ? [] : [`For ${codeSpan(agents)}:`]),
      items.map((item) => `- ${item.widens ? "**Widens:** " : ""}${markdownItem(item)}`).join("\n"),
    ]),
  ]);
  const patches = patchesOf(recipes).map(
    (item) => `${markdownItem(item)}:\n\n${codeBlock("diff", item.patch.join("\n"))}`,
  );
  const blocks = [...lists, ...(patches.length > 0 ? ["#### Texts"] : []), ...patches];
  let bytes = 0;
  const kept = blocks.filter((block) => {
    const size = Buffer.byteLength(block) + 2;
    if (bytes + size > MAX_SUMMARY_BYTES) return false;
    bytes += size;
    return true;
  });
  const rest =
    kept.length < blocks.length
      ? ["**Some changes are too large to show here.** `recipe-check diff` prints them all."]
      : [];
  return ["### What the change grants", `**${verdictOf(totals)}**`, ...rest, ...kept].join("\n\n");
}

function markdownItem({ text, place }: Item): string {
  return codeSpan(text) + (place === undefined ? "" : ` at ${codeSpan(place)}`);
}
