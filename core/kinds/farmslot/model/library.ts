import { words } from "../../../base/wording";
import { DataFile } from "../../../model/files/data-file";
import { suffixOf } from "../../../snapshot/paths";
import { mappingValues, Node } from "../../../syntax/node";

export const RECIPE_SUFFIX = ".recipe.json";
export const ACTIONS_SUFFIX = ".action-manifest.json";
export const LIBRARY_NAME = "recipe-library.json";
/** The scope of what every platform has. */
export const SHARED = "shared";
const BUILT_IN_PLATFORMS = words("core extension mobile");

/** A recipe of farmslot. */
export class Graph {
  /** Null for a loose file. */
  library: Library | null = null;
  ref: string = "";
  platform: string = SHARED;
  /** Both its folder and its name give a platform. */
  hasTwoPlatforms: bool = false;
  /** The libraries that its calls and actions are looked for in, in order. */
  searchPath: Library[] = [];
  file!: DataFile;

  constructor(
    /** Its place among all the graphs. */
    readonly index: i32,
  ) {}

  /** Null unless the file parsed and is in the current format. */
  get root(): Node | null {
    const root = this.file.root;
    return root && !root.has("schema_version") ? root : null;
  }

  get nodes(): Node[] {
    const root = this.root;
    return mappingValues(root ? root.dig(["workflow", "nodes"]) : null);
  }
}

export class Library {
  file: DataFile | null = null;
  platforms: string[] = BUILT_IN_PLATFORMS;
  readonly graphs: Graph[] = [];
  /** Its recipes, with those that a run leaves out. */
  size: i32 = 0;
  /** The declarations of each action. Each is a value of a manifest's `actions`. */
  private readonly declarations: Map<string, Declaration[]> = new Map<string, Declaration[]>();
  private readonly byRef: Map<string, Graph[]> = new Map<string, Graph[]>();
  private knownRefs: string[] | null = null;

  constructor(
    public name: string,
    /** Null for one that lies outside the files. */
    readonly path: string | null,
  ) {}

  get hasActions(): bool {
    return this.declarations.size > 0;
  }

  get actions(): string[] {
    return this.declarations.keys();
  }

  /** Gives a recipe its reference and platform, by its path below `recipes`. */
  place(graph: Graph, below: string): void {
    this.size++;
    const segments = below.slice(0, -RECIPE_SUFFIX.length).split("/");
    const isScoped = segments.length > 1 && (segments[0] === SHARED || this.platforms.includes(segments[0]));
    if (isScoped) graph.platform = segments.shift();
    graph.ref = segments.join(".");
    const suffix = suffixOf(segments[segments.length - 1]);
    if (BUILT_IN_PLATFORMS.includes(suffix)) {
      graph.hasTwoPlatforms = graph.platform !== SHARED;
      graph.platform = suffix;
      graph.ref = graph.ref.slice(0, -suffix.length - 1);
    }
  }

  add(graph: Graph): void {
    graph.library = this;
    this.graphs.push(graph);
    if (this.byRef.has(graph.ref)) this.byRef.get(graph.ref).push(graph);
    else this.byRef.set(graph.ref, [graph]);
  }

  get refs(): string[] {
    if (!this.knownRefs) this.knownRefs = this.byRef.keys();
    return this.knownRefs!;
  }

  /** The generic recipe and the variants that have a reference. */
  withRef(ref: string): Graph[] {
    return this.byRef.has(ref) ? this.byRef.get(ref) : [];
  }

  /** A platform's own variant, or else the generic recipe. */
  find(ref: string, platform: string): Graph | null {
    const graphs = this.withRef(ref);
    let generic: Graph | null = null;
    for (let i = graphs.length - 1; i >= 0; i--) if (graphs[i].platform === SHARED) generic = graphs[i];
    for (let i = 0; i < graphs.length; i++) if (graphs[i].platform === platform) return graphs[i];
    return generic;
  }

  addActions(manifest: DataFile, scope: string): void {
    const root = manifest.root;
    const actions = mappingValues(root ? root.get("actions") : null);
    for (let i = 0; i < actions.length; i++) {
      if (!this.declarations.has(actions[i].name)) this.declarations.set(actions[i].name, []);
      this.declarations.get(actions[i].name).push(new Declaration(actions[i], scope));
    }
  }

  /** Those that may count on a platform. For `SHARED`, that is any platform's. */
  declarationsOf(action: string, platform: string): Node[] {
    const all: Declaration[] = this.declarations.has(action) ? this.declarations.get(action) : [];
    const found: Node[] = [];
    for (let i = 0; i < all.length; i++) {
      if (platform !== SHARED && all[i].scope === platform) return [all[i].node];
      if (platform === SHARED || all[i].scope === SHARED) found.push(all[i].node);
    }
    return found;
  }
}

class Declaration {
  constructor(
    readonly node: Node,
    readonly scope: string,
  ) {}
}
