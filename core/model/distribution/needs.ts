// The files that an installed copy of the package must have.

import { Entry } from "../../snapshot/entry";
import { joinPath, resolvePath } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { DataFile } from "../files/data-file";
import { Recipe, SYSTEM_PROMPT_PATH } from "../recipe";
import { isModuleName, ResourceList } from "../resources/resources";

export const enum Demand {
  /** The manifest, an agent or an import names this very file. */
  Named,
  /** One of the files that a folder or a glob yields. */
  Found,
  /** Code builds a path to it or a skill mentions it, and may well cope without. */
  Asset,
}

export class Need {
  constructor(
    /** As the host sees it, possibly through links. */
    readonly path: string,
    readonly entry: Entry,
    readonly demand: Demand,
    /** What asks for it, unless a convention does. */
    readonly span: Span | null,
  ) {}
}

/** In groups: first one for each kind of resource, and last the other files. */
export function needsOf(snapshot: Snapshot, recipe: Recipe): Need[][] {
  const selected = new Map<string, Node>();
  const skills = recipe.skills.all;
  for (let i = 0; i < skills.length; i++) {
    const reference = skills[i].selectedBy;
    if (reference) selected.set(skills[i].file.path, reference);
  }
  const lists = recipe.resources.all;
  const groups: Need[][] = [];
  for (let i = 0; i < lists.length; i++) groups.push(resourceNeeds(lists[i], selected));
  groups.push(
    recipe.judges.map<Need>((judge: DataFile): Need => new Need(judge.entry.path, judge.entry, Demand.Found, null)),
  );
  groups.push(otherNeeds(snapshot, recipe));
  return groups;
}

/** `named` gives what names a path; the list's own literal entries are added to it. */
function resourceNeeds(list: ResourceList, named: Map<string, Node>): Need[] {
  for (let i = 0; i < list.patterns.length; i++) {
    if (!list.patterns[i].isGlob) named.set(list.patterns[i].literalPart, list.patterns[i].node);
  }
  const needs: Need[] = [];
  for (let i = 0; i < list.files.length; i++) {
    const file = list.files[i];
    if (named.has(file.path)) needs.push(new Need(file.path, file.entry, Demand.Named, named.get(file.path)));
    else needs.push(new Need(file.path, file.entry, Demand.Found, list.declared));
  }
  return needs;
}

function otherNeeds(snapshot: Snapshot, recipe: Recipe): Need[] {
  const needs: Need[] = [];
  const reached = recipe.extensions.reached;
  for (let i = 0; i < reached.length; i++) {
    const entry = reached[i].entry;
    const demand = entry.isFile && isModuleName(entry.name) ? Demand.Named : Demand.Asset;
    needs.push(new Need(entry.path, entry, demand, reached[i].span));
  }
  if (recipe.systemPromptEntry) addFile(snapshot, needs, SYSTEM_PROMPT_PATH, null);
  const patterns = recipe.mcp.manifestPatterns;
  for (let i = 0; i < patterns.length; i++) {
    const matches = patterns[i].matches;
    for (let j = 0; j < matches.length; j++) addFile(snapshot, needs, matches[j].path, patterns[i].node);
  }
  const python = recipe.manifest.python;
  if (!python) return needs;
  const project = python.textAt("project");
  const lockfile = python.textAt("lockfile");
  if (project) addFile(snapshot, needs, joinPath(project.trimmed, "pyproject.toml"), project);
  if (lockfile) addFile(snapshot, needs, lockfile.trimmed, lockfile);
  return needs;
}

function addFile(snapshot: Snapshot, needs: Need[], written: string, span: Span | null): void {
  const path = resolvePath("", written);
  if (path === null) return;
  const file = snapshot.findFile(path);
  if (file) needs.push(new Need(path, file, Demand.Named, span));
}
