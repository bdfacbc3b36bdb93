// The edges of a workflow, and the order that they put its nodes in.

import { nearest } from "../../../base/suggest";
import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { Span } from "../../../snapshot/source";
import { mappingValues, Node } from "../../../syntax/node";
import { actionOf } from "../model/core-actions";
import { Digraph } from "./digraph";

const BROKEN_GRAPH = rule(
  "farmslot.graph_invalid",
  ERROR,
  "A workflow names a node that it lacks, has a circle or a node that nothing reaches, or shares one with its teardown.",
  "farmslot runs only a graph in which every path ends.",
);

export class Paths {
  private readonly indexes: Map<string, i32> = new Map<string, i32>();
  /** Every edge is known. If not, a node that seems unreached may be the one that was meant. */
  private isWhole: bool = true;
  private edges!: Digraph;
  private isMain!: StaticArray<bool>;
  /** Null unless the graph is sound. */
  private heights: StaticArray<i32> | null = null;

  constructor(
    private readonly nodes: Node[],
    readonly ids: string[],
    private readonly findings: Findings,
  ) {
    for (let i = 0; i < nodes.length; i++) this.indexes.set(nodes[i].name, i);
  }

  node(id: string): Node | null {
    return this.indexes.has(id) ? this.nodes[this.indexes.get(id)] : null;
  }

  /** Whether a node may have left an output by the time that another runs. In a faulty graph, any may. */
  mayPrecede(first: Node, second: Node): bool {
    const heights = this.heights;
    if (!heights) return true;
    if (actionOf(first) === "end") return false;
    const from = this.indexes.get(first.name);
    const to = this.indexes.get(second.name);
    return this.isMain[from] === this.isMain[to] ? this.edges.mayLead(from, to, heights) : this.isMain[from];
  }

  private indexOf(id: Node | null): i32 {
    if (id && id.isText && this.indexes.has(id.text)) return this.indexes.get(id.text);
    this.isWhole = false;
    if (id && id.isText && !this.findings.isFull)
      this.findings
        .add(BROKEN_GRAPH, id, `there is no node ${quote(id.text)}`)
        .help("add it")
        .suggest(id, nearest(id.text, this.ids));
    return -1;
  }

  check(workflow: Node): void {
    const nodes = this.nodes;
    const paths = new Digraph(nodes.length);
    for (let i = 0; i < nodes.length; i++) {
      const edges = mappingValues(nodes[i].get("cases")).slice(0);
      if (nodes[i].has("next")) edges.push(nodes[i].get("next")!);
      if (nodes[i].has("default")) edges.push(nodes[i].get("default")!);
      if (edges.length === 0 && actionOf(nodes[i]) !== "end") this.isWhole = false;
      for (let j = 0; j < edges.length; j++) {
        const target = this.indexOf(edges[j]);
        if (target >= 0) paths.link(i, target, edges[j]);
      }
    }
    const circles: Span[] = [];
    const heights = paths.heights(circles);
    for (let i = 0; i < circles.length; i++)
      this.findings
        .add(BROKEN_GRAPH, circles[i], "this leads back to an earlier node")
        .help("lead on towards an end node");
    const main = paths.reachedFrom(this.indexOf(workflow.get("entry")));
    const teardown = workflow.get("teardown");
    const cleanUp = paths.reachedFrom(teardown ? this.indexOf(teardown) : -1);
    let isShared = false;
    let isSound: bool = this.isWhole && circles.length === 0;
    for (let i = 0; i < nodes.length && !isShared; i++) {
      const id = nodes[i].name;
      if (main[i] === cleanUp[i]) isSound = false;
      if (main[i] && cleanUp[i]) {
        isShared = true;
        this.findings
          .add(BROKEN_GRAPH, nodes[i].key!, `both the entry and the teardown lead to ${quote(id)}`)
          .help("give the teardown its own nodes, and its own end");
      } else if (!main[i] && !cleanUp[i] && this.isWhole && circles.length === 0)
        this.findings
          .add(BROKEN_GRAPH, nodes[i].key!, `nothing leads to ${quote(id)}`)
          .help("lead to it, or remove it");
    }
    this.edges = paths;
    this.isMain = main;
    if (isSound) this.heights = heights;
  }
}
