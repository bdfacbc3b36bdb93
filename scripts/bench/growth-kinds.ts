// Templates and farmslot projects of any size.

import type { Snapshot } from "../../bindings/shared/types.js";
import { snapshotOf } from "../setup/files.js";
import { agents, called, type Growth, growths, names, type SnapshotRow, table, VALID } from "./growth-shape.js";
import { range, recipeOf } from "./recipes.js";

/** A name too long for "did you mean", whose search has a row of its own. */
const farOff = (index: number): string => `${"unknown-".repeat(8)}${index}`;

function template(variables: object[], files: Record<string, string>): Snapshot {
  const payload = recipeOf(files).files.map((file) => ({ ...file, path: `template/${file.path}.tmpl` }));
  return { files: [{ path: "template.yaml", content: JSON.stringify({ variables }) }, ...payload] };
}

const TEAM = [
  { name: "team", default: "support" },
  { name: "brief", type: "boolean", default: "true" },
];

/** Each default is the variable before it. */
function chained(count: number, text: (index: number) => string): Snapshot {
  const variables = range(count, (i) => ({ name: `v${i}`, default: i === 0 ? "first" : `{{ v${i - 1} }}` }));
  return template(variables, { "SYSTEM.md": range(count, (i) => `Use {{ ${text(i)} }}.\n`).join("") });
}

const ofTeam = (count: number, extra: string): Snapshot =>
  template(
    TEAM,
    agents(count, () => `from: agent\ndescription: For {{ team }}.\n${extra}`),
  );

const TEMPLATES: SnapshotRow[] = [
  ["files", 100, (n) => ofTeam(n, "")],
  ["placeholders in one file", 1000, (n) => template(TEAM, { "SYSTEM.md": "Work for {{ team | json }}.\n".repeat(n) })],
  ["variables in a chain", 300, (n) => chained(n, (i) => `v${i}`)],
];
const FAULTY_TEMPLATES: SnapshotRow[] = [
  ["files, each with a fault", 100, (n) => ofTeam(n, "tool: [read]"), /agent\.key_unknown/],
  ["variables and unknown ones", 300, (n) => chained(n, farOff), /template\.placeholder_invalid/],
];

const schemaOf = (name: string): string => `https://farmslot.io/schemas/${name}-v1.schema.json`;
const step = (next: string, more: object = {}) => ({ action: "manual", intent: "Let the page settle", next, ...more });
const parameters = (list: string[]) => ({
  ...{ type: "object", additionalProperties: false },
  properties: Object.fromEntries(list.map((name) => [name, { type: "string" }])),
});

/** Its nodes are `n0`, `n1` and so on, and then an end. */
function graph(count: number, node: (next: string, index: number) => object, more: object = {}): string {
  const nodes = table(count, (i) => [`n${i}`, node(`n${i + 1}`, i)]);
  const workflow = { entry: "n0", nodes: { ...nodes, [`n${count}`]: { action: "end", status: "pass" } } };
  return JSON.stringify({ $schema: schemaOf("recipe"), ...more, workflow }, null, 2);
}

const oneGraph = (...given: Parameters<typeof graph>): Snapshot => snapshotOf({ "a.recipe.json": graph(...given) });

function library(count: number): Snapshot {
  const call = (next: string) => step(next, { action: "call", ref: "r0" });
  return snapshotOf(
    table(count, (i) => [`recipes/r${i}.recipe.json`, graph(1, i === 0 ? (next) => step(next) : call)]),
  );
}

function declaredActions(count: number): Snapshot {
  const use = (next: string, i: number) => step(next, { action: `shop.a${i}`, item: "book" });
  const actions = table(count, (i) => [
    `shop.a${i}`,
    { description: "Buys.", schema: parameters(["item"]), examples: [use("done", i)], execution_capabilities: [] },
  ]);
  return snapshotOf({
    "manifests/shared.action-manifest.json": JSON.stringify({ $schema: schemaOf("action-manifest"), actions }),
    "recipes/a.recipe.json": graph(count, use),
  });
}

function results(count: number): Snapshot {
  const [action, cases] = ["shop.buy", table(count, (i) => [`r${i}`, "n1"])];
  const use = { action, intent: "Buy the book", cases, default: "n1" };
  const entry = { description: "Buys.", schema: parameters([]), examples: [step("done", { action })] };
  const actions = { [action]: { ...entry, execution_capabilities: [], result_cases: names("r", count) } };
  return snapshotOf({
    "manifests/shared.action-manifest.json": JSON.stringify({ $schema: schemaOf("action-manifest"), actions }),
    "recipes/a.recipe.json": graph(1, () => use),
  });
}

function proofs(count: number, proved: (index: number) => string): Snapshot {
  const proofTargets = range(count, (i) => ({ id: `p${i}`, claim: "It works." }));
  return oneGraph(count, (next, i) => step(next, { proves: [proved(i)] }), { proofTargets });
}

function passed(count: number, name: (index: number) => string): Snapshot {
  const params = table(count, (i) => [name(i), `{{params.${name(i)}}}`]);
  const paramsSchema = parameters(names("p", count));
  return snapshotOf({
    "recipes/a.recipe.json": graph(1, (next) => step(next, { action: "call", ref: "b", params }), { paramsSchema }),
    "recipes/b.recipe.json": graph(1, (next) => step(next), { paramsSchema }),
  });
}

const FARMS: SnapshotRow[] = [
  ["recipes that call one", 100, library],
  ["nodes in a chain", 300, (n) => oneGraph(n, (next) => step(next))],
  ["actions, each with a node", 100, declaredActions],
  ["results of one action", 1000, results],
  ["proof targets", 300, (n) => proofs(n, (i) => `p${i}`)],
  ["parameters of one call", 300, (n) => passed(n, (i) => `p${i}`)],
  ["nodes that lead nowhere", 300, (n) => oneGraph(n, (_, i) => step(farOff(i))), /farmslot\.graph_invalid/],
  ["misspelt nodes, each with a suggestion", 300, (n) => oneGraph(n, (next) => step(`${next}x`)), /did you mean/],
  ["unknown proof targets", 300, (n) => proofs(n, farOff), /farmslot\.proof_invalid/],
  ["unknown parameters", 300, (n) => passed(n, farOff), /farmslot\.parameter_invalid/],
];

const checkOf = (kind: "template" | "farmslot") => ({ operation: "check", options: { kind } });
const RENDER = { operation: "template-render", input: { supplied: {} } };

export const KIND_GROWTHS: Growth[] = [
  ...growths("checking a template", VALID, called(checkOf("template"), [...TEMPLATES, ...FAULTY_TEMPLATES])),
  ...growths("rendering", /^\{"files":\[\{/, called(RENDER, TEMPLATES)),
  ...growths("farmslot", VALID, called(checkOf("farmslot"), FARMS)),
];
