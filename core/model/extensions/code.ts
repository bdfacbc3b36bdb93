import { Entry } from "../../snapshot/entry";
import { folderOf, resolvePath } from "../../snapshot/paths";
import { Resource } from "../../snapshot/resource";
import { Snapshot } from "../../snapshot/snapshot";
import { Span } from "../../snapshot/source";
import { Import, Loading, RegistrationKind } from "../../syntax/script/facts";
import { DataFile } from "../files/data-file";
import { OTHER_JSON } from "../files/file-kinds";
import { MANIFEST_PATH } from "../manifest/manifest";
import { Module, Modules, mayFollow } from "./modules";
import { isCode, isPlatformPackage, packageOf, RECIPES_PACKAGE } from "./specifiers";

/** Extensions may share their modules many times over, so each visit to an import or a registration is counted. */
const STEPS_PER_VISIT = 32;

/** A tool that an extension registers under a literal name. */
export class RegisteredTool {
  constructor(
    readonly name: string,
    readonly span: Span,
    /** The extension whose code, or whose imports' code, registers it. */
    readonly extension: Resource,
  ) {}
}

/** A file or folder of the recipe that extension code needs when it runs. */
export class Reached {
  constructor(
    readonly entry: Entry,
    /** The import or the path literal that names it. */
    readonly span: Span,
  ) {}
}

/** Whether a package is known to register no tools, even if it is given the extension API. */
function isInert(specifier: string): bool {
  const name = packageOf(specifier);
  if (name !== RECIPES_PACKAGE) return isPlatformPackage(name);
  return specifier.endsWith("/extensions") || specifier.endsWith("/interactions");
}

function needsDeclaring(found: Import): bool {
  return !found.isRelative && found.loading >= Loading.Guarded && !isPlatformPackage(packageOf(found.specifier));
}

/** What can be known of the extensions without running them. */
export class ExtensionCode {
  readonly tools: RegisteredTool[] = [];
  /** Whether `tools` is all of them. If not, no tool may be called unknown. */
  areToolsKnown: bool = true;
  /** Imported modules and assets, each once. */
  readonly reached: Reached[] = [];
  /** Whether `reached` has every module that is imported, if only for its types. */
  areImportsKnown: bool = true;
  /** The providers that any module registers. */
  readonly providers: Set<string> = new Set<string>();
  /** The `package.json` of each folder below the root that lies above a module which imports a package. */
  readonly manifests: Map<Entry, DataFile> = new Map<Entry, DataFile>();
  private readonly reachedEntries: Set<Entry> = new Set<Entry>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly modules: Modules,
  ) {
    const all = this.modules.all;
    for (let i = 0; i < all.length; i++) {
      this.addProviders(all[i]);
      if (all[i].loading < Loading.Guarded) continue;
      if (all[i].depth === 0) this.addTools(all[i]);
      this.addImports(all[i]);
      this.addAssets(all[i]);
      this.addManifests(all[i]);
    }
    for (let i = 0; i < all.length && this.areImportsKnown; i++) this.areImportsKnown = this.hasAllImportsOf(all[i]);
  }

  private addTools(extension: Module): void {
    const factory = this.modules.factoryOf(extension);
    // Code that we cannot see registers tools only if the factory lets it have the API.
    const sharesApi = !factory || factory.facts.sharesApi;
    const queue: Module[] = [extension];
    const visited = new Set<Module>().add(extension);
    while (queue.length > 0) {
      const module = queue.pop();
      const facts = module.facts;
      if (!this.snapshot.spend(STEPS_PER_VISIT * (facts.registrations.length + facts.imports.length))) return;
      if (!facts.isReadable || facts.hasUnreadTool || (sharesApi && facts.hasComputedImport))
        this.areToolsKnown = false;
      for (let i = 0; i < facts.registrations.length; i++) {
        const found = facts.registrations[i];
        if (found.kind === RegistrationKind.Tool)
          this.tools.push(new RegisteredTool(found.name, found.span, extension.extension));
      }
      for (let i = 0; i < facts.imports.length; i++) {
        if (facts.imports[i].loading === Loading.Never) continue;
        const next = this.modules.of(module.targets[i].file);
        if (!next) {
          if (sharesApi && !module.targets[i].file && !isInert(facts.imports[i].specifier)) this.areToolsKnown = false;
        } else if (!visited.has(next)) {
          visited.add(next);
          queue.push(next);
        }
      }
    }
  }

  private addProviders(module: Module): void {
    const found = module.facts.registrations;
    for (let i = 0; i < found.length; i++)
      if (found[i].kind === RegistrationKind.Provider) this.providers.add(found[i].name);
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
      if (file && found.loading >= Loading.Guarded) this.reach(file, found.span);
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
