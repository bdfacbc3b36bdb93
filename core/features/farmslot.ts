// What the engine of farmslot/ needs, so that it parses and judges nothing itself. bindings/node/farmslot.ts has the types.

import { Edition } from "../base/editions";
import { JsonWriter } from "../base/json-writer";
import { Profile } from "../base/profiles";
import { errorsAmong, Findings } from "../diagnostics/findings";
import { Checking } from "../kinds/checking/checking";
import { actionOf, argumentOf, jsonPathsOf } from "../kinds/farmslot/model/core-actions";
import { jsonPathKeys, referencesIn, templatesIn } from "../kinds/farmslot/model/expressions";
import { Farm } from "../kinds/farmslot/model/farm";
import { Graph, SHARED } from "../kinds/farmslot/model/library";
import { quotingsOf } from "../kinds/farmslot/model/quoting";
import { Selection } from "../kinds/farmslot/model/selection";
import { CoreActionCheck } from "../kinds/farmslot/rules/core-actions";
import { Fitting } from "../kinds/farmslot/rules/parameters";
import { findCallee } from "../kinds/farmslot/rules/references";
import { checkAgainst } from "../kinds/farmslot/rules/steps";
import { DataFile } from "../model/files/data-file";
import { NodeIndexes } from "../rules/node-index";
import { mappingValues, Node } from "../syntax/node";
import { writeNode } from "../syntax/node-json";
import { Operation, Request } from "./operation";

/** Checks the selected files. Answer: `{report}`, and for valid ones `result`, a `FarmslotFiles`. */
export class LoadingFarm extends Operation {
  private readonly checking: Checking;

  constructor(request: Request) {
    super(request);
    const farm = new Farm(request.options, new Selection(request.input));
    this.checking = new Checking(request.snapshot, request.kind, request.options, farm);
    if (request.kind.name !== "farmslot") request.refusal = 'this needs the kind "farmslot"';
  }

  advance(json: JsonWriter): void {
    const report = this.request.refusal === null ? this.checking.advance() : null;
    if (!report) return;
    report.write(json.object().key("report"));
    if (report.isValid) writeFarm(json.key("result"), report.checked as Farm);
    json.endObject();
  }
}

function writeFarm(json: JsonWriter, farm: Farm): void {
  const paths = farm.dataFiles().map<string>((file: DataFile): string => file.entry.path);
  json.object().key("files").strings(paths);
  if (farm.block) writeNode(json.key("project"), farm.project!.root!);
  json.key("manifests").array();
  const manifests = farm.manifests.values();
  for (let i = 0; i < manifests.length; i++) {
    writeNode(json.object().field("path", manifests[i].entry.path).key("document"), manifests[i].root!);
    json.endObject();
  }
  json.endArray().key("actions").object();
  const seen = new Set<string>();
  for (let i = 0; i < farm.declared.length; i++) {
    const names = farm.declared[i].actions;
    for (let j = 0; j < names.length; j++) {
      const declarations = farm.declared[i].declarationsOf(names[j], farm.platform);
      if (!seen.has(names[j])) json.field(names[j], declarations[0].source.path);
      seen.add(names[j]);
    }
  }
  json.endObject().key("recipeCounts").object();
  const libraries = farm.libraries.values();
  for (let i = 0; i < libraries.length; i++) json.key(libraries[i].name).integer(libraries[i].size);
  json.endObject().key("graphs").array();
  for (let i = 0; i < farm.graphs.length; i++) writeGraph(json, farm.graphs[i], farm);
  json.endArray().endObject();
}

function writeGraph(json: JsonWriter, graph: Graph, farm: Farm): void {
  json.object().field("path", graph.file.entry.path);
  const library = graph.library;
  if (library) {
    json.field("library", library.name).field("ref", graph.ref);
    json.field("platform", graph.platform !== SHARED ? graph.platform : null);
    json.key("applies").boolean(library.find(graph.ref, farm.platform) === graph);
  }
  writeNode(json.key("document"), graph.root!);
  json.key("steps").object();
  const nodes = graph.nodes;
  const indexes = new NodeIndexes();
  for (let i = 0; i < nodes.length; i++) {
    const ref = actionOf(nodes[i]) === "call" ? nodes[i].textAt("ref") : null;
    const callee = ref ? findCallee(ref.text, farm.platform, graph.searchPath) : null;
    json.key(nodes[i].name).object();
    if (callee) json.key("callee").integer(callee.graph.index);
    writeTemplates(json.key("templates"), nodes[i], indexes);
    json.endObject();
  }
  json.endObject().endObject();
}

/** The keys from a node to one of its values; null if a later key of the same name replaces it. */
function keysTo(value: Node, step: Node, indexes: NodeIndexes): string[] | null {
  const keys: string[] = [];
  for (let at = value; at !== step; at = at.parent!) {
    if (at.key && indexes.get(at.parent, at.name) !== at) return null;
    keys.push(at.key ? at.name : at.position.toString());
  }
  return keys.reverse();
}

function writeTemplates(json: JsonWriter, step: Node, indexes: NodeIndexes): void {
  const values = templatesIn(step, []);
  const command = actionOf(step) === "command" ? argumentOf(step, "cmd") : null;
  json.array();
  for (let i = 0; i < values.length; i++) {
    const keys = keysTo(values[i], step, indexes);
    if (!keys) continue;
    const text = values[i].text;
    const references = referencesIn(text);
    const quotings = values[i] === command ? quotingsOf(text, references) : null;
    json.object().key("at").strings(keys).key("parts").array();
    let end = 0;
    for (let j = 0; j < references.length; j++) {
      const reference = references[j];
      if (reference.start > end) json.string(text.slice(end, reference.start));
      json.object().field("from", reference.isParameter ? "params" : "outputs");
      json.key("keys").strings(reference.keys);
      json.field("quoting", quotings ? quotings[j] : null).endObject();
      end = reference.end;
    }
    if (end < text.length) json.string(text.slice(end));
    json.endArray().endObject();
  }
  json.endArray();
}

function writeErrors(json: JsonWriter, findings: Findings): void {
  const errors = errorsAmong(findings.finish());
  json.array();
  for (let i = 0; i < errors.length; i++) json.string(errors[i].message);
  json.endArray();
}

/** Judges `{params, schema}`, or `{node, declaration}` whose templates are replaced. Answer: a `FarmslotVerdict`. */
export function judgeFarmValues(request: Request, json: JsonWriter): void {
  const input = request.input;
  const node = input.mapping("node");
  const params = input.mapping("params");
  const declaration = input.mapping("declaration");
  const misfits = new Findings(Edition.Latest, Profile.Local, false);
  const faults = new Findings(Edition.Latest, Profile.Local, false);
  // Messages name a value by its path from here.
  const values = mappingValues(input);
  for (let i = 0; i < values.length; i++) values[i].parent = null;
  const fitting = new Fitting(misfits, true);
  if (params) fitting.checkAll(params.items, params, input.mapping("schema"));
  if (node && declaration) checkAgainst(node, declaration, fitting, request.text("platform"));
  if (node) new CoreActionCheck(faults, true).check(node);
  writeErrors(json.object().key("misfits"), misfits);
  writeErrors(json.key("faults"), faults);
  json.key("paths").object();
  const paths = node ? jsonPathsOf(node) : <Node[]>[];
  for (let i = 0; i < paths.length; i++) {
    const keys = jsonPathKeys(paths[i].text);
    if (keys) json.key(paths[i].text).strings(keys);
  }
  json.endObject().key("patterns").array();
  for (let i = 0; i < fitting.unmatched.length; i += 2) {
    const value = fitting.unmatched[i];
    json.strings([value.fieldPath, value.text, fitting.unmatched[i + 1].text]);
  }
  json.endArray().endObject();
}
