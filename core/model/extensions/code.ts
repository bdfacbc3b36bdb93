import { MAX_VALUES } from "../../base/limits";
import { Entry } from "../../snapshot/entry";
import { folderOf, resolvePath, suffixOf } from "../../snapshot/paths";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Document } from "../../syntax/document";
import { parseJson } from "../../syntax/json";
import { jsonOf } from "../../syntax/parsed";
import { Import, ImportKind, Loading } from "../../syntax/script/facts";
import { DataFile } from "../files/data-file";
import { OTHER_JSON } from "../files/file-kinds";
import { MANIFEST_PATH } from "../manifest/manifest";
import { Exports } from "./exports";
import { Module, Modules, mayFollow } from "./modules";
import { RegisteredTool, Registry } from "./registry";
import { isCode, isPlatformPackage, packageOf } from "./specifiers";
import { nearestManifest } from "./subpath-imports";

/** A file or folder of the recipe that extension code needs when it runs. */
class Reached {
  constructor(
    readonly entry: Entry,
    /** The import or the path literal that names it. */
    readonly span: Span,
  ) {}
}

function needsDeclaring(found: Import): bool {
  return !found.isRelative && found.loading >= Loading.Guarded && !isPlatformPackage(packageOf(found.specifier));
}

/** What can be known of the extensions without running them. */
export class ExtensionCode {
  readonly exports: Exports;
  readonly registry: Registry;
  /** Imported modules and assets, each once. */
  readonly reached: Reached[] = [];
  /** Whether `reached` has every module that is imported, if only for its types. */
  areImportsKnown: bool = true;
  /** The JSON files that are imported. */
  readonly data: Map<Entry, Document> = new Map<Entry, Document>();
  /** The modules with a default export in CommonJS's manner that Node itself loads as CommonJS. */
  readonly commonJs: Set<Module> = new Set<Module>();
  /** The `package.json` of each folder below the root that lies above a module which imports a package. */
  readonly manifests: Map<Entry, DataFile> = new Map<Entry, DataFile>();
  private readonly reachedEntries: Set<Entry> = new Set<Entry>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly modules: Modules,
  ) {
    const exports = new Exports(modules);
    this.exports = exports;
    this.registry = new Registry(modules, exports);
    const all = this.modules.all;
    for (let i = 0; i < all.length; i++) {
      if (all[i].loading < Loading.Guarded) continue;
      if (all[i].facts.assignsDefault && this.isCommonJs(all[i])) this.commonJs.add(all[i]);
      this.addImports(all[i]);
      this.addAssets(all[i]);
      this.addManifests(all[i]);
    }
    for (let i = 0; i < all.length && this.areImportsKnown; i++) this.areImportsKnown = this.hasAllImportsOf(all[i]);
  }

  get tools(): RegisteredTool[] {
    return this.registry.tools;
  }

  get areToolsKnown(): bool {
    return this.registry.areToolsKnown;
  }

  /** The providers that any module registers. */
  get providers(): Set<string> {
    return this.registry.providers;
  }

  private isCommonJs(module: Module): bool {
    const suffix = suffixOf(module.entry.name);
    if (suffix !== "js") return suffix === "cjs";
    if (
      module.facts.exports.size > 0 ||
      module.facts.imports.some((found: Import): bool => found.kind === ImportKind.Static)
    )
      return false;
    const manifest = nearestManifest(this.snapshot, module.entry);
    const root = manifest ? manifest.root : null;
    const type = root ? root.textAt("type") : null;
    return !type || type.text !== "module";
  }

  private addManifests(module: Module): void {
    if (!module.facts.imports.some((found: Import): bool => needsDeclaring(found))) return;
    let folder = module.entry.parent!;
    for (; folder.parent && !this.manifests.has(folder); folder = folder.parent!) {
      const entry = this.snapshot.child(folder, MANIFEST_PATH);
      if (entry) this.manifests.set(folder, DataFile.read(this.snapshot, entry, OTHER_JSON));
    }
  }

  private reach(entry: Entry, span: Span): void {
    if (!this.reachedEntries.has(entry)) this.reached.push(new Reached(entry, span));
    this.reachedEntries.add(entry);
  }

  private addImports(module: Module): void {
    for (let i = 0; i < module.targets.length; i++) {
      const file = module.targets[i].file;
      const found = module.facts.imports[i];
      if (!file || found.loading < Loading.Guarded) continue;
      this.reach(file, found.span);
      const source = suffixOf(file.name) === "json" && !this.data.has(file) ? this.snapshot.read(file) : null;
      // Node skips a byte-order mark here.
      if (source) this.data.set(file, source.bomLength > 0 ? parseJson(source, MAX_VALUES, true) : jsonOf(source));
    }
  }

  private addAssets(module: Module): void {
    const facts = module.facts;
    for (let i = 0; i < facts.assets.length; i++) this.addAsset(module, facts.assets[i].text, facts.assets[i].span);
    for (let i = 0; i < facts.pathCalls.length; i++) {
      const call = facts.pathCalls[i];
      const home = this.modules.importedBy(module, call.from);
      if (!home || !home.facts.pathHelpers.has(call.helper)) continue;
      this.addAsset(home, `${home.facts.pathHelpers.get(call.helper)}/${call.path.text}`, call.path.span);
    }
  }

  /** A folder that holds the module itself is where paths start from, not an asset. */
  private addAsset(base: Module, relative: string, span: Span): void {
    if (!mayFollow(this.snapshot, base, relative)) return;
    const path = resolvePath(folderOf(base.entry.path), relative);
    if (path === null || path === "" || `${base.entry.path}/`.startsWith(`${path}/`)) return;
    const entry = !path.includes("node_modules") ? this.snapshot.find(path) : null;
    if (entry) this.reach(entry, span);
  }

  private hasAllImportsOf(module: Module): bool {
    const facts = module.facts;
    if (!facts.isReadable || facts.hasComputedImport) return false;
    for (let i = 0; i < facts.imports.length; i++) {
      const file = module.targets[i].file;
      const found = facts.imports[i];
      if (file ? isCode(file) && !this.reachedEntries.has(file) : found.isRelative || found.specifier.startsWith("#"))
        return false;
    }
    return true;
  }
}
