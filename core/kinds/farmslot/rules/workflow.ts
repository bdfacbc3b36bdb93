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
import { Paths } from "./paths";
import { checkStep } from "./steps";
import { Reads } from "./templates";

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
  const paths = new Paths(nodes, NodeIndex.of(workflow.get("nodes")).names, findings);
  paths.check(workflow);
  const reads = new Reads(schema, paths, findings);
  for (let i = 0; i < nodes.length && !findings.isFull; i++) {
    checkStep(nodes[i], RECIPE_INVALID, findings);
    reads.check(nodes[i]);
  }
  checkProof(listItems(root.get("proofTargets")), nodes, findings);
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
