// The agents in a column, with inheritance as arcs on the left and delegation on the right. No arc can cross a box,
// whatever the graph, and the drawing stays as narrow as its pane.

import type { AgentSummary } from "../../../bindings/shared/resolution-types.js";
import { svg } from "./dom.js";

const WIDTH = 360;
const BOX = { left: 96, width: 168, padding: 16 };
const LINE = 14;
const GAP = 14;
const HEADING = 26;
const MAX_BULGE = 110;
const LINE_LETTERS = 21;
const MAX_LINES = 4;
/** Arcs leave above a box's middle and arrive below it, or the reverse, so that their ends stay apart. */
const END_GAP = 5;
const MAX_AGENTS = 50;

type Relation = "inherits" | "delegates";

export function drawDiagram(graph: AgentSummary[], chosen: string, choose: (name: string) => void): SVGElement {
  const agents = graph.slice(0, MAX_AGENTS);
  const boxHeight = BOX.padding + LINE * Math.max(...agents.map(({ name }) => linesOf(name).length));
  const top = (row: number) => HEADING + row * (boxHeight + GAP);
  const middle = (row: number) => top(row) + boxHeight / 2;
  const rows = new Map(agents.map(({ name }, row) => [name, row]));
  const arcs = agents.flatMap(({ name, from, subagents }, row) => {
    const to = (relation: Relation, target: string) => {
      const targetRow = rows.get(target);
      if (targetRow === undefined) return [];
      const title = `${name} ${relation === "inherits" ? "inherits from" : "delegates to"} ${target}`;
      return [arc(relation, middle(row), middle(targetRow), title)];
    };
    return [...(from === undefined ? [] : to("inherits", from)), ...subagents.flatMap((one) => to("delegates", one))];
  });
  const rest = graph.length - agents.length;
  const height = top(agents.length) + (rest > 0 ? LINE : 2 - GAP);
  return svg(
    "svg",
    { class: "diagram", viewBox: `0 0 ${WIDTH} ${height}`, role: "group", "aria-label": "Inheritance and delegation" },
    svg("defs", {}, arrowhead("inherits"), arrowhead("delegates")),
    svg("text", { class: "legend inherits", x: BOX.left - 6, y: 12, "text-anchor": "end" }, "inherits from"),
    svg("text", { class: "legend delegates", x: BOX.left + BOX.width + 6, y: 12 }, "delegates to"),
    svg("g", {}, ...agents.map(({ name }, row) => box(name, top(row), boxHeight, name === chosen, choose))),
    svg("g", {}, ...arcs),
    rest > 0 && svg("text", { class: "legend", x: BOX.left, y: top(agents.length) + 8 }, `and ${rest} more`),
  );
}

/** Long names often differ only in their middle or at their end, so they are wrapped, and cut only as a last resort. */
function linesOf(name: string): string[] {
  const letters = [...name];
  const room = LINE_LETTERS * MAX_LINES;
  if (letters.length > room) letters.splice(room / 2, letters.length - room + 1, "…");
  return letters.join("").match(new RegExp(`.{1,${LINE_LETTERS}}`, "gsu")) ?? [""];
}

function arrowhead(relation: Relation): SVGElement {
  const geometry = { viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 5, markerHeight: 5, orient: "auto" };
  return svg("marker", { id: `arrow-${relation}`, class: relation, ...geometry }, svg("path", { d: "M0 0 8 4 0 8z" }));
}

function arc(relation: Relation, from: number, to: number, title: string): SVGElement {
  const side = relation === "inherits" ? -1 : 1;
  const x = relation === "inherits" ? BOX.left - 1 : BOX.left + BOX.width + 1;
  const bulge = x + side * Math.min(MAX_BULGE, 22 + Math.abs(to - from) / 2);
  const gap = to < from ? -END_GAP : END_GAP;
  const start = from + gap;
  const end = to - gap;
  const d = `M${x} ${start} C${bulge} ${start} ${bulge} ${end} ${x} ${end}`;
  const attributes = { class: `arc ${relation}`, d, "marker-end": `url(#arrow-${relation})`, role: "img" };
  return svg("path", attributes, svg("title", {}, title));
}

/** The list above the drawing makes the same choice for the keyboard. */
function box(name: string, top: number, height: number, isChosen: boolean, choose: (name: string) => void): SVGElement {
  const lines = linesOf(name);
  const first = top + (height - LINE * (lines.length - 1)) / 2;
  return svg(
    "g",
    { class: isChosen ? "agent chosen" : "agent", click: () => choose(name) },
    svg("title", {}, name),
    svg("rect", { x: BOX.left, y: top, width: BOX.width, height, rx: 7 }),
    ...lines.map((line, index) => svg("text", { x: BOX.left + BOX.width / 2, y: first + index * LINE }, line)),
  );
}
