import { MAX_IMPORT_DEPTH } from "../../base/limits";
import { Entry } from "../../snapshot/entry";
import { IgnoreFiles } from "../../snapshot/ignore";
import { folderOf, resolvePath } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Source } from "../../snapshot/source";
import { moduleFactsOf } from "../../syntax/parsed";
import { DefaultExport, Import, Loading, ModuleFacts } from "../../syntax/script/facts";
import { Tokens } from "../../syntax/script/tokens";
import { ELSEWHERE, isCode, Resolution, resolveRelative, Target } from "./specifiers";
import { resolveSubpathImport } from "./subpath-imports";

const UNREAD = new ModuleFacts();

/** An extension, or a file that one imports. */
export class Module {
  /** Those of an unreadable module, unless its text was scanned. */
  facts: ModuleFacts = UNREAD;
  source: Source | null = null;
  /** Where each of `facts.imports` leads. */
  readonly targets: Target[] = [];
  /** How surely a launch loads it. */
  loading: Loading = Loading.Never;

  constructor(
    readonly entry: Entry,
    /** The number of imports between it and the nearest extension. */
    readonly depth: i32,
    /** That extension. */
    readonly extension: Resource,
  ) {}

  get isDeclaration(): bool {
    return this.entry.name.endsWith(".d.ts");
  }

  /** A test that exports no factory. */
  get isTest(): bool {
    const name = this.entry.name;
    return this.facts.defaultExport === DefaultExport.Absent && (name.includes(".test.") || name.includes(".spec."));
  }
}

/** Counts the work of following a path from a module, and says whether it is within the limit. */
export function mayFollow(snapshot: Snapshot, module: Module, relative: string): bool {
  return snapshot.spend((module.entry.path.length + relative.length) << 3);
}

/** The extensions and all that their relative imports lead to. */
export class Modules {
  /** The extensions come first, in their order. */
  readonly all: Module[] = [];
  private readonly byEntry: Map<Entry, Module> = new Map<Entry, Module>();
  private readonly tokens: Tokens = new Tokens();
  /** The modules before this one are loaded, with the targets of their imports. */
  private loaded: i32 = 0;

  constructor(extensions: Resource[]) {
    for (let i = 0; i < extensions.length; i++) this.add(extensions[i].entry, 0, extensions[i]);
  }

  /**
   * Goes on, a level of imports at a time, until all are loaded or the snapshot is interrupted. `builtLater` has the
   * folders that need not be there yet.
   */
  load(snapshot: Snapshot, builtLater: IgnoreFiles | null): void {
    while (this.loaded < this.all.length) {
      const end = this.all.length;
      for (let i = this.loaded; i < end; i++) this.read(snapshot, this.all[i], builtLater);
      if (snapshot.isInterrupted) return;
      for (; this.loaded < end; this.loaded++) this.addImports(this.all[this.loaded]);
      snapshot.checkpoint();
    }
    for (let loading = Loading.Always; loading > Loading.Never; loading--) this.spread(loading);
  }

  private add(entry: Entry, depth: i32, extension: Resource): void {
    if (this.byEntry.has(entry)) return;
    const module = new Module(entry, depth, extension);
    this.byEntry.set(entry, module);
    this.all.push(module);
  }

  private read(snapshot: Snapshot, module: Module, builtLater: IgnoreFiles | null): void {
    const source = module.depth <= MAX_IMPORT_DEPTH ? snapshot.read(module.entry) : null;
    if (!source) return;
    module.source = source;
    module.facts = moduleFactsOf(source, this.tokens);
    module.targets.length = 0;
    const imports = module.facts.imports;
    for (let i = 0; i < imports.length; i++) {
      const specifier = imports[i].specifier;
      let target = ELSEWHERE;
      if (specifier.startsWith("#")) target = resolveSubpathImport(snapshot, module.entry, specifier);
      else if (imports[i].isRelative && mayFollow(snapshot, module, specifier))
        target = resolveRelative(snapshot, module.entry, specifier);
      if (builtLater && imports[i].isRelative && target.resolution === Resolution.Missing && !target.folder) {
        const path = resolvePath(folderOf(module.entry.path), specifier);
        if (path !== null && builtLater.ignores(folderOf(path), true)) target = ELSEWHERE;
      }
      module.targets.push(target);
    }
  }

  private addImports(module: Module): void {
    for (let i = 0; i < module.targets.length; i++) {
      const file = module.targets[i].file;
      if (file && module.facts.imports[i].loading > Loading.Never && isCode(file))
        this.add(file, module.depth + 1, module.extension);
    }
  }

  /** Marks what is loaded at least this surely. A test or declaration file is a fault in itself, and starts nothing. */
  private spread(loading: Loading): void {
    const queue: Module[] = [];
    for (let i = 0; i < this.all.length; i++) {
      const module = this.all[i];
      if (module.depth === 0 && !module.isTest && !module.isDeclaration) module.loading = Loading.Always;
      if (module.loading >= loading) queue.push(module);
    }
    while (queue.length > 0) {
      const module = queue.pop();
      for (let i = 0; i < module.targets.length; i++) {
        const next = this.of(module.targets[i].file);
        if (!next || next.loading >= loading || module.facts.imports[i].loading < loading) continue;
        next.loading = loading;
        queue.push(next);
      }
    }
  }

  of(file: Entry | null): Module | null {
    return file && this.byEntry.has(file) ? this.byEntry.get(file) : null;
  }

  /** The module that one of a module's imports leads to. */
  importedBy(module: Module, found: Import): Module | null {
    return this.of(module.targets[found.index].file);
  }

  /** Adds the modules that a module's imports may load. */
  addLoadedBy(module: Module, loaded: Module[]): void {
    for (let i = 0; i < module.targets.length; i++) {
      const next = module.facts.imports[i].loading > Loading.Never ? this.of(module.targets[i].file) : null;
      if (next) loaded.push(next);
    }
  }

  /** The module that defines an extension's default export; null if that cannot be followed. */
  factoryOf(extension: Module): Module | null {
    let module: Module | null = extension;
    for (let hops = 0; module && hops < MAX_IMPORT_DEPTH; hops++) {
      const from = module.facts.defaultFrom;
      if (!from || module.facts.defaultExport !== DefaultExport.Reexported)
        return module.facts.isReadable ? module : null;
      module = this.importedBy(module, from);
    }
    return null;
  }
}
