// The agents in a column, with inheritance as arcs on the left and delegation on the right. No arc can cross a box,
// whatever the graph, and the drawing stays as narrow as its pane.

import type { AgentSummary } from "../../../shared/resolution-types.js";
import { svg } from "./dom.js";

const WIDTH = 360;
const BOX = { left: 96, width: 168, height: 30 };
const ROW = 44;
const HEADING = 26;
const MAX_BULGE = 110;
const MAX_LABEL = 20;
/** Arcs leave above a box's middle and arrive below it, or the reverse, so that their ends stay apart. */
const END_GAP = 5;
const MAX_AGENTS = 50;

type Relation = "inherits" | "delegates";

export function drawDiagram(graph: AgentSummary[], chosen: string, choose: (name: string) => void): SVGElement {
  const agents = graph.slice(0, MAX_AGENTS);
  const rows = new Map(agents.map(({ name }, row) => [name, row]));
  const arcs = agents.flatMap(({ name, from, subagents }, row) => {
    const to = (relation: Relation, target: string) => {
      const targetRow = rows.get(target);
      if (targetRow === undefined) return [];
      const title = `${name} ${relation === "inherits" ? "inherits from" : "delegates to"} ${target}`;
      return [arc(relation, row, targetRow, title)];
    };
    return [...(from === undefined ? [] : to("inherits", from)), ...subagents.flatMap((one) => to("delegates", one))];
  });
  const rest = graph.length - agents.length;
  const height = top(agents.length) + (rest > 0 ? ROW / 2 : BOX.height - ROW + 2);
  return svg(
    "svg",
    { class: "diagram", viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": "Inheritance and delegation" },
    svg("defs", {}, arrowhead("inherits"), arrowhead("delegates")),
    svg("text", { class: "legend inherits", x: BOX.left - 6, y: 12, "text-anchor": "end" }, "inherits from"),
    svg("text", { class: "legend delegates", x: BOX.left + BOX.width + 6, y: 12 }, "delegates to"),
    svg("g", {}, ...agents.map(({ name }, row) => box(name, row, name === chosen, choose))),
    svg("g", {}, ...arcs),
    rest > 0 && svg("text", { class: "legend", x: BOX.left, y: top(agents.length) + 8 }, `and ${rest} more`),
  );
}

function top(row: number): number {
  return HEADING + row * ROW;
}

function arrowhead(relation: Relation): SVGElement {
  const geometry = { viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" };
  return svg("marker", { id: `arrow-${relation}`, class: relation, ...geometry }, svg("path", { d: "M0 0 8 4 0 8z" }));
}

function arc(relation: Relation, from: number, to: number, title: string): SVGElement {
  const side = relation === "inherits" ? -1 : 1;
  const x = relation === "inherits" ? BOX.left - 1 : BOX.left + BOX.width + 1;
  const bulge = x + side * Math.min(MAX_BULGE, 22 + 24 * Math.abs(to - from));
  const gap = to < from ? -END_GAP : END_GAP;
  const start = top(from) + BOX.height / 2 + gap;
  const end = top(to) + BOX.height / 2 - gap;
  const d = `M${x} ${start} C${bulge} ${start} ${bulge} ${end} ${x} ${end}`;
  const attributes = { class: `arc ${relation}`, d, "marker-end": `url(#arrow-${relation})`, role: "img" };
  return svg("path", attributes, svg("title", {}, title));
}

/** The list above the drawing makes the same choice for the keyboard. */
function box(name: string, row: number, isChosen: boolean, choose: (name: string) => void): SVGElement {
  const letters = [...name];
  const label = letters.length > MAX_LABEL ? `${letters.slice(0, MAX_LABEL - 1).join("")}…` : name;
  return svg(
    "g",
    { class: isChosen ? "agent chosen" : "agent", click: () => choose(name) },
    svg("title", {}, name),
    svg("rect", { x: BOX.left, y: top(row), width: BOX.width, height: BOX.height, rx: 7 }),
    svg("text", { x: BOX.left + BOX.width / 2, y: top(row) + BOX.height / 2 }, label),
  );
}
