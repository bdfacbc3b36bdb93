// Which library wins each reference.

import { maskCredentials } from "../../../base/credential-search";
import { JsonWriter } from "../../../base/json-writer";
import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { Package } from "../../../model/package";
import { compareText } from "../../../snapshot/paths";
import { Farm } from "../model/farm";
import { Graph, Library, SHARED } from "../model/library";

const DUPLICATE = rule(
  "farmslot.ref_invalid",
  ERROR,
  "Two recipes of a library have one reference on one platform, or a recipe names its platform twice.",
  'A reference is the path below "recipes", with dots for slashes and without a platform\'s folder or suffix.',
);
const SHADOWED = rule(
  "farmslot.ref_shadowed",
  WARNING,
  "An earlier library of the project has a recipe of the same reference.",
  "The first library wins, even with a generic recipe against a later one's variant.",
);

/** The recipe that takes this one's place wherever this one would apply, if a library that comes before has one. */
function winnerOver(graph: Graph, farm: Farm): Graph | null {
  const end = graph.library ? farm.declared.indexOf(graph.library!) : 0;
  for (let i = 0; i < end; i++) {
    const winner = farm.declared[i].find(graph.ref, graph.platform);
    if (winner) return winner;
  }
  return null;
}

export function checkPrecedence(farm: Farm, findings: Findings): void {
  for (let i = 0; i < farm.graphs.length && !findings.isFull; i++) {
    const graph = farm.graphs[i];
    const first = graph.library ? graph.library!.find(graph.ref, graph.platform)! : graph;
    const winner = winnerOver(graph, farm);
    const place = graph.file.place;
    if (graph.hasTwoPlatforms)
      findings.add(DUPLICATE, place, "both its folder and its name give a platform").help("keep one of them");
    else if (first !== graph)
      findings
        .add(DUPLICATE, place, `another recipe of the library is ${quote(graph.ref)} too`)
        .related(first.file.place, "the other one")
        .help("rename one of them");
    else if (winner)
      findings
        .add(
          SHADOWED,
          place,
          `${quote(graph.ref)} of the library ${quote(winner.library!.name)} takes this recipe's place`,
        )
        .related(winner.file.place, "the one that wins")
        .help("rename one of them, or reorder the libraries, unless that is meant");
  }
}

function writeSource(json: JsonWriter, graph: Graph): JsonWriter {
  json.field("library", maskCredentials(graph.library!.name)).field("path", graph.file.entry.path);
  return json.field("platform", graph.platform !== SHARED ? graph.platform : null);
}

/** Writes `libraries` and `references` of a `FarmslotInspection` into an open object. */
export function writePrecedence(loaded: Package, json: JsonWriter): void {
  const farm = loaded as Farm;
  const all = new Set<Library>();
  const libraries = farm.declared.concat(farm.libraries.values());
  json.key("libraries").array();
  for (let i = 0; i < libraries.length; i++) {
    const library = libraries[i];
    if (all.has(library) || library.name === "") continue;
    all.add(library);
    json
      .object()
      .field("name", maskCredentials(library.name))
      .field("path", library.path === "" ? "." : library.path)
      .endObject();
  }
  const shadows = new Map<Graph, Graph[]>();
  const winners: Graph[] = [];
  for (let i = 0; i < farm.graphs.length; i++) {
    const graph = farm.graphs[i];
    const winner = winnerOver(graph, farm);
    if (winner && !shadows.has(winner)) shadows.set(winner, []);
    if (winner) shadows.get(winner).push(graph);
    else if (graph.library) winners.push(graph);
  }
  winners.sort((a: Graph, b: Graph): i32 => (a.ref === b.ref ? a.index - b.index : compareText(a.ref, b.ref)));
  json.endArray().key("references").array();
  for (let i = 0; i < winners.length; i++) {
    writeSource(json.object().field("ref", winners[i].ref), winners[i]).key("shadows").array();
    const hidden: Graph[] = shadows.has(winners[i]) ? shadows.get(winners[i]) : [];
    for (let j = 0; j < hidden.length; j++) writeSource(json.object(), hidden[j]).endObject();
    json.endArray().endObject();
  }
  json.endArray();
}
