// What recipes take from libraries: other recipes, and the declarations of actions.

import { Char } from "../../../base/chars";
import { findChar, isOneOf } from "../../../base/strings";
import { nearest } from "../../../base/suggest";
import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../diagnostics/level";
import { rule, tableRule } from "../../../diagnostics/rule";
import { Span } from "../../../snapshot/source";
import { mappingValues, Node } from "../../../syntax/node";
import { actionOf } from "../model/core-actions";
import { hasTemplate } from "../model/expressions";
import { Farm } from "../model/farm";
import { Graph, Library, SHARED } from "../model/library";
import { RECIPE_INVALID } from "../tables";
import { CoreActionCheck } from "./core-actions";
import { Digraph } from "./digraph";
import { Fitting } from "./parameters";
import { checkAgainst, isControl } from "./steps";

const ELSEWHERE = "A provider's own library, or one that an operator names, may have it.";

const UNRESOLVED = rule(
  "farmslot.call_unresolved",
  WARNING,
  "A call or a project's check names a recipe that no library among these files has.",
  ELSEWHERE,
);
const UNDECLARED = rule(
  "farmslot.action_undeclared",
  WARNING,
  "A node uses an action that no declared manifest among these files has.",
  ELSEWHERE,
);
const CIRCULAR = rule(
  "farmslot.call_cycle",
  ERROR,
  "A recipe calls itself, directly or through others.",
  "farmslot refuses such a plan.",
).softened("a library outside these files comes first");

const MAX_CALL_DEPTH = 8;
const TOO_DEEP = rule(
  "farmslot.call_depth",
  ERROR,
  `Calls nest more than ${MAX_CALL_DEPTH} recipes deep.`,
  "farmslot refuses such a plan.",
).softened("a library outside these files comes first, or a platform's variant may");

/** The recipe that a reference leads to. */
class Callee {
  constructor(
    readonly graph: Graph,
    /** It has no rival: no other platform's variant, and no earlier library that cannot be seen. */
    readonly isSure: bool,
  ) {}
}

/** The first library wins. Where no platform is known, any variant may be the one. */
export function findCallee(ref: string, platform: string, libraries: Library[]): Callee | null {
  let isSure = true;
  for (let i = 0; i < libraries.length; i++) {
    const library = libraries[i];
    const graph = library.find(ref, platform);
    const variants = library.withRef(ref);
    if (graph) return new Callee(graph, isSure);
    if (platform === SHARED && variants.length > 0) return new Callee(variants[0], isSure && variants.length === 1);
    if (library.path === null) isSure = false;
  }
  // A variant also answers to its platform's name and its reference.
  const dot = findChar(ref, Char.Dot);
  for (let i = 0; i < libraries.length; i++) {
    const graph = libraries[i].find(ref.slice(dot + 1), ref.slice(0, dot));
    if (graph && graph.platform === ref.slice(0, dot)) return new Callee(graph, false);
  }
  return null;
}

/** `library.ref`, or in a project's checks `library/ref`. */
export function findQualified(ref: string, platform: string, libraries: Library[]): Callee | null {
  for (let i = 0; i < libraries.length; i++) {
    const name = libraries[i].name;
    if (ref.startsWith(name) && isOneOf(ref.charCodeAt(name.length), "./"))
      return findCallee(ref.slice(name.length + 1), platform, [libraries[i]]);
  }
  return null;
}

/** Holds the parameters of a call or a check against its recipe's. */
export function checkArguments(caller: Node, callee: Callee, fitting: Fitting): void {
  const root = callee.graph.root;
  const params = caller.get("params");
  const schema = root ? root.get("paramsSchema") : null;
  fitting.isSure = callee.isSure;
  if (root && (!params || params.isMapping) && (!schema || schema.isMapping))
    fitting.checkAll(mappingValues(params), params ? params : caller, schema);
}

export function reportUnresolved(ref: Node, libraries: Library[], findings: Findings): void {
  let meant: string | null = null;
  for (let i = 0; i < libraries.length && meant === null; i++) meant = nearest(ref.text, libraries[i].refs);
  findings
    .add(UNRESOLVED, ref, `no library here has a recipe ${quote(ref.text)}`)
    .help("add it, unless a library elsewhere has it")
    .suggest(ref, meant);
}

export function checkCallsAndActions(farm: Farm, findings: Findings): void {
  const calls = new Digraph(farm.graphs.length);
  const unsure = new Set<Span>();
  const fitting = new Fitting(findings);
  const coreActions = new CoreActionCheck(findings, false, fitting.faulty);
  for (let i = 0; i < farm.graphs.length; i++) {
    const graph = farm.graphs[i];
    const platform = graph.platform === SHARED ? farm.platform : graph.platform;
    const nodes = graph.nodes;
    for (let j = 0; j < nodes.length && !findings.isFull; j++) {
      const action = actionOf(nodes[j]);
      const ref = action === "call" ? nodes[j].textAt("ref") : null;
      const callee = ref ? checkCall(ref, platform, graph.searchPath, findings) : null;
      if (callee) {
        checkArguments(nodes[j], callee, fitting);
        calls.link(i, callee.graph.index, ref!);
        if (!callee.isSure) unsure.add(ref!);
      } else if (action !== "" && !isControl(action))
        checkAction(nodes[j], platform, graph.searchPath, fitting, findings);
      coreActions.check(nodes[j]);
    }
  }
  const circles: Span[] = [];
  const heights = calls.heights(circles);
  for (let i = 0; i < circles.length; i++)
    findings
      .add(CIRCULAR, circles[i], "this call leads back to its own recipe")
      .help("call another recipe; a platform's variant cannot call the generic one")
      .softenIf(unsure.has(circles[i]));
  // Its callers are too deep for the same reason.
  for (let i = 0; i < heights.length; i++) {
    if (heights[i] === MAX_CALL_DEPTH + 1)
      findings
        .add(TOO_DEEP, farm.graphs[i].file.place, `its calls nest more than ${MAX_CALL_DEPTH} recipes deep`)
        .help("call the inner recipes directly")
        .softenIf(unsure.size > 0 || circles.length > 0);
  }
}

function checkCall(ref: Node, platform: string, libraries: Library[], findings: Findings): Callee | null {
  if (hasTemplate(ref)) {
    findings.add(tableRule(RECIPE_INVALID), ref, '"ref" cannot hold a template').help("name the recipe itself");
    return null;
  }
  const callee = findCallee(ref.text, platform, libraries);
  if (callee) return callee;
  const qualified = findQualified(ref.text, platform, libraries);
  if (!qualified) reportUnresolved(ref, libraries, findings);
  else
    findings
      .add(UNRESOLVED, ref, "a call may not find a recipe by its library's name, as the command line does")
      .help(`write ${quote(qualified.graph.ref)}`);
  return null;
}

function checkAction(step: Node, platform: string, libraries: Library[], fitting: Fitting, findings: Findings): void {
  const action = step.get("action")!;
  let hasManifest: bool = false;
  fitting.isSure = true;
  for (let i = 0; i < libraries.length; i++) {
    const declarations = libraries[i].declarationsOf(action.text, platform);
    // With several, the platform decides.
    if (declarations.length === 1) checkAgainst(step, declarations[0], fitting);
    if (declarations.length > 0) return;
    if (libraries[i].path === null) fitting.isSure = false;
    hasManifest = hasManifest || libraries[i].hasActions;
  }
  // A provider names its own manifest in code.
  if (hasManifest && fitting.isSure)
    findings
      .add(UNDECLARED, action, `no manifest here declares the action ${quote(action.text)}`)
      .help("declare it, unless the provider does");
}
