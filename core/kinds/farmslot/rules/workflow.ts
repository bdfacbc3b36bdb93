// One recipe: its graph and its proof targets.

import { isDigit } from "../../../base/chars";
import { lowerAscii } from "../../../base/strings";
import { nearest } from "../../../base/suggest";
import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { NodeIndex } from "../../../rules/node-index";
import { everyChar } from "../../../shapes/formats";
import { listItems, mappingValues, Node, textItems } from "../../../syntax/node";
import { Graph } from "../model/library";
import { RECIPE_INVALID } from "../tables";
import { Digraph } from "./digraph";
import { checkRootSchema } from "./parameters";
import { actionOf, checkStep } from "./steps";
import { checkTemplates } from "./templates";

const BROKEN_GRAPH = rule(
  "farmslot.graph_invalid",
  ERROR,
  "A workflow names a node that it lacks, has a circle or a node that nothing reaches, or shares one with its teardown.",
  "farmslot runs only a graph in which every path ends.",
);
const BROKEN_PROOF = rule(
  "farmslot.proof_invalid",
  ERROR,
  "A proof target is repeated, is not declared, or is proved by no node.",
  "Each claim of a recipe must have a node that is its evidence.",
);

export function checkWorkflow(graph: Graph, findings: Findings): void {
  const root = graph.root!;
  const schema = root.get("paramsSchema");
  checkRootSchema(schema, false, findings);
  const workflow = root.mapping("workflow");
  const nodes = graph.nodes;
  if (!workflow || nodes.length === 0) return;
  const byId = NodeIndex.of(workflow.get("nodes"));
  const parameters = !schema || schema.isMapping ? NodeIndex.of(schema ? schema.get("properties") : null) : null;
  for (let i = 0; i < nodes.length && !findings.isFull; i++) {
    checkStep(nodes[i], RECIPE_INVALID, findings);
    checkTemplates(nodes[i], parameters, byId, findings);
  }
  new Paths(nodes, byId.names, findings).check(workflow);
  checkProof(listItems(root.get("proofTargets")), nodes, findings);
}

class Paths {
  private readonly indexes: Map<string, i32> = new Map<string, i32>();
  /** Every edge is known. If not, a node that seems unreached may be the one that was meant. */
  private isWhole: bool = true;

  constructor(
    private readonly nodes: Node[],
    private readonly ids: string[],
    private readonly findings: Findings,
  ) {
    for (let i = 0; i < nodes.length; i++) this.indexes.set(nodes[i].name, i);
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
    const circles = paths.circles;
    for (let i = 0; i < circles.length; i++)
      this.findings
        .add(BROKEN_GRAPH, circles[i], "this leads back to an earlier node")
        .help("lead on towards an end node");
    const main = paths.reachedFrom(this.indexOf(workflow.get("entry")));
    const teardown = workflow.get("teardown");
    const cleanUp = paths.reachedFrom(teardown ? this.indexOf(teardown) : -1);
    let isShared = false;
    for (let i = 0; i < nodes.length && !isShared; i++) {
      const id = nodes[i].name;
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
  }
}

/** `AC1`, `ac-1` and `AC-1` are one id. */
function proofId(id: string): string {
  const lower = lowerAscii(id);
  const number = lower.slice(lower.startsWith("ac-") ? 3 : 2);
  return lower.startsWith("ac") && everyChar(number, isDigit) ? `AC-${number}` : id;
}

function checkProof(targets: Node[], nodes: Node[], findings: Findings): void {
  const indexes = new Map<string, i32>();
  const isProved = new StaticArray<bool>(targets.length);
  for (let i = 0; i < targets.length; i++) {
    const id = targets[i].textAt("id");
    if (!id) return;
    const mode = targets[i].get("proofMode");
    const key = proofId(id.text);
    isProved[i] = indexes.has(key) || (mode !== null && mode.text === "review");
    if (!indexes.has(key)) indexes.set(key, i);
    else findings.add(BROKEN_PROOF, id, `another proof target is ${quote(id.text)} too`).help("rename one of them");
  }
  const known = indexes.keys();
  let isSound = true;
  const parents = new Digraph(targets.length);
  for (let i = 0; i < targets.length + nodes.length && !findings.isFull; i++) {
    const isTarget = i < targets.length;
    const owner = isTarget ? targets[i] : nodes[i - targets.length];
    const ids = isTarget
      ? <Node[]>[]
      : textItems(owner.get("proves")).concat(mappingValues(owner.get("claimBindings")));
    if (isTarget && owner.has("parentId")) ids.push(owner.get("parentId")!);
    for (let j = 0; j < ids.length; j++) {
      const id = proofId(ids[j].text);
      if (indexes.has(id)) {
        isProved[indexes.get(id)] = true;
        if (isTarget) parents.link(i, indexes.get(id), ids[j]);
      } else if (ids[j].isText) {
        isSound = false;
        findings
          .add(BROKEN_PROOF, ids[j], `there is no proof target ${quote(ids[j].text)}`)
          .help('declare it in "proofTargets"')
          .suggest(ids[j], nearest(id, known));
      }
    }
  }
  const circles = parents.circles;
  for (let i = 0; i < circles.length; i++)
    findings.add(BROKEN_PROOF, circles[i], "this makes a target part of itself").help('remove one "parentId"');
  for (let i = 0; i < targets.length && isSound; i++) {
    const id = targets[i].get("id")!;
    if (!isProved[i])
      findings.add(BROKEN_PROOF, id, `no node proves ${quote(id.text)}`).help('list it in the "proves" of a node');
  }
}
