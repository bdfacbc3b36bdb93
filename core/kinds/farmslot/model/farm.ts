import { Edition } from "../../../base/editions";
import { JsonWriter } from "../../../base/json-writer";
import { distinct } from "../../../base/strings";
import { DataFile } from "../../../model/files/data-file";
import { EditionChoice } from "../../../model/manifest/edition";
import { Options } from "../../../model/options";
import { Package } from "../../../model/package";
import { Extent, Stage, StagedLoad } from "../../../model/staged-load";
import { Entry } from "../../../snapshot/entry";
import { baseName, folderOf, isAbsolute, joinPath, resolvePath } from "../../../snapshot/paths";
import { Snapshot } from "../../../snapshot/snapshot";
import { listItems, mappingValues, Node, trimmedTexts } from "../../../syntax/node";
import { ACTIONS_FILE, GRAPH_FILE, LIBRARY_FILE, PROJECT_FILE } from "../tables";
import { ACTIONS_SUFFIX, Graph, LIBRARY_NAME, Library, RECIPE_SUFFIX, SHARED } from "./library";
import { Selection } from "./selection";

export const PROJECT_PATH = "project.json";
/** A recipe that is run as a file looks here first, beside itself. */
const ADJACENT_LIBRARY = "recipe-library";
/** What a declared library counts for against the limit on matching: each call may search them all. */
const LIBRARY_STEPS = 100_000;

const STAGES: Stage<Farm>[][] = [[findFiles, readFiles], [], [close]];

/** A farmslot project, a library, or a folder of recipes. */
export class Farm extends Package {
  project: DataFile | null = null;
  /** All in the files, by their folder. */
  libraries: Map<string, Library> = new Map<string, Library>();
  /** The project's, in its order. Its own action manifest stands first, as a library with no recipes. */
  declared: Library[] = [];
  graphs: Graph[] = [];
  manifests: Map<Entry, DataFile> = new Map<Entry, DataFile>();
  /** Declared paths that lead to no file inside the folder that they start from. */
  missing: Node[] = [];
  found: Entry[] = [];
  private readonly loading: StagedLoad<Farm> = new StagedLoad<Farm>(STAGES);

  constructor(
    options: Options,
    readonly selection: Selection | null = null,
  ) {
    super(options);
  }

  load(snapshot: Snapshot, extent: Extent): bool {
    return this.loading.advance(this, snapshot, extent);
  }

  /** The `recipe` block of project.json. */
  get block(): Node | null {
    const root = this.project ? this.project!.root : null;
    return root ? root.get("recipe") : null;
  }

  /** The platform that generic recipes run on, if the project says. */
  get platform(): string {
    if (this.selection && !this.project) return this.selection!.platform;
    const adapter = this.block ? this.block!.textAt("adapter") : null;
    return adapter ? adapter.trimmed : SHARED;
  }

  /** Whether a platform's files count. A run leaves out those of other platforms. */
  takes(platform: string): bool {
    return !this.selection || platform === SHARED || platform === this.platform;
  }

  packageName(): string | null {
    const name = this.block ? this.project!.root!.textAt("name") : null;
    return name ? name.trimmed : null;
  }

  dataFiles(): DataFile[] {
    const files = this.graphs.map<DataFile>((graph: Graph): DataFile => graph.file).concat(this.manifests.values());
    const libraries = this.libraries.values();
    for (let i = 0; i < libraries.length; i++) if (libraries[i].file) files.push(libraries[i].file!);
    if (this.project) files.push(this.project!);
    return files;
  }

  writeCounts(json: JsonWriter): void {
    json.key("libraries").integer(this.libraries.size).key("manifests").integer(this.manifests.size);
    json.key("recipes").integer(this.graphs.length);
  }
}

function findFiles(farm: Farm, snapshot: Snapshot): void {
  farm.editionChoice = new EditionChoice(Edition.Latest, "farmslot has one format");
  farm.found = [];
  if (!farm.selection) scan(snapshot, snapshot.root, farm.found);
}

/** As farmslot does, it passes over dot-entries, `node_modules` and linked folders. */
function scan(snapshot: Snapshot, folder: Entry, found: Entry[]): void {
  const entries = snapshot.list(folder);
  for (let i = 0; i < entries.length; i++) {
    const name = entries[i].name;
    if (name.startsWith(".") || entries[i].isSkipped) continue;
    if (entries[i].isFolder) scan(snapshot, entries[i], found);
    else if (name.endsWith(RECIPE_SUFFIX) || name.endsWith(ACTIONS_SUFFIX) || name === LIBRARY_NAME)
      found.push(entries[i]);
  }
}

function readFiles(farm: Farm, snapshot: Snapshot): void {
  const selection = farm.selection;
  farm.project = !selection || selection.isProject ? DataFile.at(snapshot, PROJECT_PATH, PROJECT_FILE) : null;
  farm.libraries = new Map<string, Library>();
  farm.manifests = new Map<Entry, DataFile>();
  farm.graphs = [];
  farm.missing = [];
  farm.declared = [];
  if (!selection) readFound(farm, snapshot);
  else if (!selection.isProject) readSelected(farm, snapshot, selection);
}

function readSelected(farm: Farm, snapshot: Snapshot, selection: Selection): void {
  const manifests = selection.manifests;
  for (let i = 0; i < manifests.length; i++) declareManifest(farm, snapshot, follow(farm, snapshot, "", manifests[i]));
  const graphs = new Map<Entry, Graph>();
  const libraries = selection.libraries;
  for (let i = 0; i < libraries.length && snapshot.spend(LIBRARY_STEPS); i++) {
    const name = libraries[i].textAt("name");
    const path = libraries[i].get("path");
    const root = name && path ? snapshot.findFolder(path.text) : null;
    if (!root || farm.libraries.has(root.path)) continue;
    const library = libraryAt(farm, snapshot, root.path);
    library.name = name!.text;
    farm.declared.push(library);
    const folder = snapshot.findFolder(joinPath(root.path, "recipes"));
    const found: Entry[] = [];
    if (folder) scan(snapshot, folder, found);
    for (let j = 0; j < found.length; j++) {
      const file = found[j].name.endsWith(RECIPE_SUFFIX) ? snapshot.findFile(found[j].path) : null;
      if (!file) continue;
      const graph = new Graph(farm.graphs.length);
      library.place(graph, found[j].path.slice(folder!.path.length + 1));
      if (!farm.takes(graph.platform)) continue;
      library.add(readGraph(farm, snapshot, graph, file));
      graphs.set(file, graph);
    }
  }
  const recipes = selection.recipes;
  for (let i = 0; i < recipes.length; i++) {
    const file = follow(farm, snapshot, "", recipes[i]);
    if (file && !graphs.has(file)) readGraph(farm, snapshot, new Graph(farm.graphs.length), file);
  }
}

function readFound(farm: Farm, snapshot: Snapshot): void {
  if (snapshot.findFolder("recipes")) libraryAt(farm, snapshot, "");
  for (let i = 0; i < farm.found.length; i++)
    if (farm.found[i].name === LIBRARY_NAME) libraryAt(farm, snapshot, folderOf(farm.found[i].path));
  readProject(farm, snapshot);
  for (let i = 0; i < farm.found.length; i++) {
    const path = farm.found[i].path;
    const file = snapshot.findFile(path);
    if (file && path.endsWith(RECIPE_SUFFIX)) addGraph(farm, snapshot, path, file);
    else if (file && path.endsWith(ACTIONS_SUFFIX)) manifestIn(farm, snapshot, file);
  }
}

function close(farm: Farm, snapshot: Snapshot): void {
  farm.closeFiles(snapshot);
}

function manifestIn(farm: Farm, snapshot: Snapshot, file: Entry): DataFile {
  if (!farm.manifests.has(file)) farm.manifests.set(file, DataFile.read(snapshot, file, ACTIONS_FILE));
  return farm.manifests.get(file);
}

/** The file that a declared path leads to. */
function follow(farm: Farm, snapshot: Snapshot, folder: string, path: Node | null): Entry | null {
  if (!path || !path.isText) return null;
  const inside = !isAbsolute(path.text) ? resolvePath("", path.text) : null;
  const file = inside !== null ? snapshot.findFile(joinPath(folder, inside)) : null;
  if (!file) farm.missing.push(path);
  return file;
}

function libraryAt(farm: Farm, snapshot: Snapshot, path: string): Library {
  if (farm.libraries.has(path)) return farm.libraries.get(path);
  const library = new Library(path === "" ? "." : path, path);
  farm.libraries.set(path, library);
  const file = DataFile.at(snapshot, joinPath(path, LIBRARY_NAME), LIBRARY_FILE);
  const root = file ? file.root : null;
  library.file = file;
  const listed = trimmedTexts(root ? root.get("platforms") : null);
  if (!snapshot.spend(listed.length * LIBRARY_STEPS)) return library;
  library.platforms = distinct(library.platforms.concat(listed).concat([farm.platform]));
  const named = root ? root.get("actions") : null;
  const paths = mappingValues(named);
  for (let i = 0; i < paths.length && snapshot.spend(LIBRARY_STEPS); i++) {
    const manifest = farm.takes(paths[i].name) ? follow(farm, snapshot, path, paths[i]) : null;
    if (manifest) library.addActions(manifestIn(farm, snapshot, manifest), paths[i].name);
  }
  const entries = snapshot.listPath(joinPath(path, "manifests"));
  for (let i = 0; i < entries.length; i++) {
    const scope = entries[i].name.slice(0, -ACTIONS_SUFFIX.length);
    const isDefault = entries[i].name.endsWith(ACTIONS_SUFFIX) && !(named && named.has(scope));
    const manifest = isDefault && farm.takes(scope) ? snapshot.findFile(entries[i].path) : null;
    if (manifest) library.addActions(manifestIn(farm, snapshot, manifest), scope);
  }
  const adapters = mappingValues(root ? root.get("adapters") : null);
  for (let i = 0; i < adapters.length; i++) follow(farm, snapshot, path, adapters[i].get("module"));
  return library;
}

function declareManifest(farm: Farm, snapshot: Snapshot, manifest: Entry | null): void {
  if (!manifest) return;
  const holder = new Library("", "");
  holder.addActions(manifestIn(farm, snapshot, manifest), SHARED);
  farm.declared.push(holder);
}

function readProject(farm: Farm, snapshot: Snapshot): void {
  const block = farm.block;
  if (!block) return;
  const provider = block.get("provider");
  if (provider && !provider.has("package") && !provider.has("root")) follow(farm, snapshot, "", provider.get("module"));
  declareManifest(farm, snapshot, follow(farm, snapshot, "", block.get("manifest")));
  const entries = listItems(block.get("libraries"));
  for (let i = 0; i < entries.length && snapshot.spend(LIBRARY_STEPS); i++) {
    const name = entries[i].textAt("name");
    const source = entries[i].get("source");
    const written = source && source.isMapping ? source.get("projectPath") : source;
    const path = written && written.isText && !isAbsolute(written.text) ? resolvePath("", written.text) : null;
    const folder = path !== null ? snapshot.findFolder(path) : null;
    if (!folder && path !== null && written === source) farm.missing.push(source!);
    const library = folder ? libraryAt(farm, snapshot, folder.path) : new Library("", null);
    if (name) library.name = name.trimmed;
    if (!farm.declared.includes(library)) farm.declared.push(library);
  }
}

function readGraph(farm: Farm, snapshot: Snapshot, graph: Graph, file: Entry): Graph {
  graph.file = DataFile.read(snapshot, file, GRAPH_FILE);
  graph.searchPath = farm.declared;
  farm.graphs.push(graph);
  return graph;
}

function addGraph(farm: Farm, snapshot: Snapshot, path: string, file: Entry): void {
  const graph = readGraph(farm, snapshot, new Graph(farm.graphs.length), file);
  let home: Library | null = null;
  for (let folder = folderOf(path); folder !== "" && !home; folder = folderOf(folder)) {
    const root = folderOf(folder);
    if (baseName(folder) !== "recipes" || !(farm.libraries.has(root) || baseName(root) === ADJACENT_LIBRARY)) continue;
    home = libraryAt(farm, snapshot, root);
    home.place(graph, path.slice(folder.length + 1));
    home.add(graph);
  }
  const adjacent = joinPath(folderOf(path), ADJACENT_LIBRARY);
  if (!home && snapshot.findFolder(adjacent)) home = libraryAt(farm, snapshot, adjacent);
  const comesFirst = home !== null && !(graph.library && farm.declared.includes(home));
  if (comesFirst) graph.searchPath = [home!].concat(farm.declared);
}
