// The stages that every kind shares whose host is Pi itself.

import { Hosts } from "../../base/hosts";
import { Snapshot } from "../../snapshot/snapshot";
import { Roster } from "../agents/roster";
import { DataFile } from "../files/data-file";
import { PI_MANIFEST_FILE, THEME_FILE } from "../files/file-kinds";
import { EditionChoice, statedEdition } from "../manifest/edition";
import { Manifest } from "../manifest/manifest";
import { Recipe } from "../recipe";
import { PiResources } from "./resources";

export function beginPlainLoad(recipe: Recipe, snapshot: Snapshot, host: Hosts, otherwise: EditionChoice): void {
  recipe.manifest = new Manifest(snapshot, PI_MANIFEST_FILE);
  recipe.host = host;
  recipe.agents = new Roster([], host);
  const stated = statedEdition(recipe.options, recipe.manifest);
  recipe.editionChoice = stated ? stated : otherwise;
}

export function prefetch(recipe: Recipe, snapshot: Snapshot): void {
  recipe.resources.prefetch(snapshot);
}

export function loadThemes(recipe: Recipe, snapshot: Snapshot): void {
  const themes = (recipe.resources as PiResources).themes.files;
  recipe.themes = [];
  for (let i = 0; i < themes.length; i++) recipe.themes.push(DataFile.read(snapshot, themes[i].entry, THEME_FILE));
}
