// That everything an extension imports is there when it loads.

import {
  HAS_PUBLISHED_RUNTIME,
  LOADS_IN_PLACE,
  RUNS_IN_CHECKOUT,
  SUPPLIES_PEERS,
  SUPPLIES_RECIPES_PACKAGE,
} from "../../base/hosts";
import { valueIn } from "../../base/maps";
import { Profile } from "../../base/profiles";
import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { Module } from "../../model/extensions/modules";
import { FORMER_PI_SCOPE, isInPiScope, PI_SCOPE, packageOf, Resolution } from "../../model/extensions/specifiers";
import { entryFor } from "../../model/extensions/subpath-imports";
import { DataFile } from "../../model/files/data-file";
import { HOST_PEERS, isCompanion, RUNTIME_SECTIONS } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { Entry } from "../../snapshot/entry";
import { baseName, isAbsolute, stemOf } from "../../snapshot/paths";
import { mappingValues, Node } from "../../syntax/node";
import { Import, Loading } from "../../syntax/script/facts";
import { suggestSpecifier } from "../near-miss";
import { NodeIndexes } from "../node-index";
import { checkHostModule, checkImportedFile, checkScheme, isDependency, isSupplied } from "./loadable";

const WHEN_LAZY = "it is only imported in a function or a branch";

const MISSING = rule(
  "extension.import_missing",
  ERROR,
  "Extension code imports a file that is not in the package.",
  "A module whose import cannot be resolved fails to load, and only the package's own files are installed with it.",
).softened(`${WHEN_LAZY}, or is outside a plain Pi package`);

const UNDECLARED = rule(
  "extension.import_undeclared",
  ERROR,
  "Extension code imports a package that is not built in, supplied by the host or a dependency.",
  'Hosts supply Pi\'s own packages and typebox; anything else that an extension imports goes in "dependencies".',
).softened(
  `${WHEN_LAZY}, is in "devDependencies" and the package is not being published, or is imported by a project, where it may be installed all the same`,
);

const UNSUPPLIED = rule(
  "extension.import_not_supplied",
  WARNING,
  "Extension code imports a package, such as pi-tui, that only some hosts supply.",
  "Pi resolves pi-tui for its own extensions, but the loader of a recipe's extensions does not.",
)
  .early(NEVER)
  .within(HAS_PUBLISHED_RUNTIME, ERROR)
  .softened(`${WHEN_LAZY}, or is a peer, which some installs add`);

/** How many of a folder's names are searched for a near miss. */
const MAX_CANDIDATES = 200;

export function checkImports(recipe: Recipe, findings: Findings): void {
  const check = new ImportCheck(recipe, findings);
  // A package is reported once, and where it does most harm.
  check.run(Loading.Always);
  check.run(Loading.Guarded);
}

class ImportCheck {
  private readonly reported: Set<string> = new Set<string>();
  private readonly sections: NodeIndexes = new NodeIndexes();

  constructor(
    private readonly recipe: Recipe,
    private readonly findings: Findings,
  ) {}

  run(loading: Loading): void {
    const modules = this.recipe.extensions.modules.all;
    for (let i = 0; i < modules.length; i++) {
      const module = modules[i];
      for (let j = 0; j < module.targets.length && !this.findings.isFull; j++) {
        const found = module.facts.imports[j];
        if (min(module.loading, found.loading) !== loading || found.isCaught) continue;
        const diagnostic = this.check(module, found);
        if (diagnostic) diagnostic.softenIf(loading !== Loading.Always);
      }
    }
  }

  private check(module: Module, found: Import): Diagnostic | null {
    const target = module.targets[found.index];
    const resolution = target.resolution;
    if (target.file) return checkImportedFile(this.recipe, target.file!, found, this.findings);
    if (resolution === Resolution.Missing) return this.reportMissing(module, found);
    if (resolution === Resolution.Outside || (!found.isRelative && isAbsolute(found.specifier))) {
      if (this.recipe.hostDoes(RUNS_IN_CHECKOUT)) return null;
      return this.findings
        .add(MISSING, found.span, `${quote(found.specifier)} is outside the package`)
        .help("move the file into the package, or make it a dependency")
        .softenIf(this.recipe.hostDoes(LOADS_IN_PLACE));
    }
    if (found.isRelative) return null;
    return found.specifier.includes(":") ? checkScheme(found, this.findings) : this.checkPackage(module, found);
  }

  private reportMissing(module: Module, found: Import): Diagnostic {
    const specifier = found.specifier;
    const mapped = module.targets[found.index].mapped;
    if (mapped !== "") {
      return this.findings
        .add(MISSING, found.span, `${quote(specifier)} stands for ${quote(mapped)}, and there is no such file`)
        .help('give the file\'s exact name in "imports" of package.json');
    }
    const diagnostic = this.findings.add(MISSING, found.span, `there is no file ${quote(specifier)}`);
    const folder = module.targets[found.index].folder;
    const siblings = folder ? folder.listing().slice(0, MAX_CANDIDATES) : <Entry[]>[];
    const stems = siblings.map<string>((sibling: Entry): string => stemOf(sibling.name));
    const stem = nearest(stemOf(specifier), stems);
    const sibling = stem !== null ? siblings[stems.indexOf(stem)] : module.entry;
    if (sibling === module.entry || !sibling.isFile) return diagnostic.help("add the file, or correct the path");
    const meant = specifier.slice(0, specifier.length - baseName(specifier).length) + sibling.name;
    return suggestSpecifier(diagnostic, meant);
  }

  /** Whether a `package.json` above the module resolves the import, or is too broken to tell. */
  private isDeclared(module: Module, specifier: string, name: string): bool {
    for (let folder = module.entry.parent; folder; ) {
      const file = folder.parent ? this.manifestIn(folder) : this.recipe.manifest.file;
      const root = file ? file.root : null;
      if (root ? this.resolves(root, specifier, name) : file !== null) return true;
      folder = folder.parent;
    }
    return false;
  }

  /** Whether a manifest may make a specifier resolve: as a dependency, as its own name, or through `imports`. */
  private resolves(manifest: Node, specifier: string, name: string): bool {
    if (specifier.startsWith("#")) {
      const imports = manifest.get("imports");
      return mappingValues(imports).length > MAX_CANDIDATES || entryFor(imports, specifier) !== null;
    }
    for (let i = 0; i < RUNTIME_SECTIONS.length; i++) if (this.lists(manifest, RUNTIME_SECTIONS[i], name)) return true;
    if (
      this.recipe.hostDoes(RUNS_IN_CHECKOUT) &&
      (this.lists(manifest, "devDependencies", name) || manifest.has("workspaces"))
    )
      return true;
    const own = manifest.textAt("name");
    return own !== null && own.text === name && manifest.has("exports");
  }

  private lists(manifest: Node | null, section: string, name: string): bool {
    return this.sections.get(this.sections.get(manifest, section), name) !== null;
  }

  private manifestIn(folder: Entry): DataFile | null {
    const manifests = this.recipe.extensions.manifests;
    return valueIn(manifests, folder);
  }

  private checkPackage(module: Module, found: Import): Diagnostic | null {
    const name = packageOf(found.specifier);
    const recipe = this.recipe;
    if (isSupplied(recipe, name)) return checkHostModule(recipe, found, name, this.findings);
    const isHostPeer = recipe.hostDoes(SUPPLIES_RECIPES_PACKAGE) && (HOST_PEERS.includes(name) || isCompanion(name));
    const suppliesPeers = recipe.hostDoes(SUPPLIES_PEERS) && !this.findings.admitsBaseline;
    const isIdlePeer =
      isHostPeer &&
      !suppliesPeers &&
      this.lists(recipe.manifest.root, "peerDependencies", name) &&
      !isDependency(recipe, name);
    if (this.reported.has(name) || (!isIdlePeer && this.isDeclared(module, found.specifier, name))) return null;
    this.reported.add(name);
    const quoted = quote(name);
    if (isHostPeer) {
      const who = suppliesPeers ? "not every host supplies" : "release 0.27.2 does not supply";
      return this.findings
        .add(UNSUPPLIED, found.span, `${who} ${quoted} to a recipe's extensions`)
        .help(suppliesPeers ? 'add it to "peerDependencies"' : 'add it to "dependencies"')
        .softenIf(isIdlePeer);
    }
    if (this.lists(this.recipe.manifest.root, "devDependencies", name)) {
      return this.findings
        .add(UNDECLARED, found.span, `${quoted} is in "devDependencies", which a production install leaves out`)
        .help('move it to "dependencies"')
        .softenIf(recipe.options.profile !== Profile.Publish);
    }
    const message = name.startsWith("#")
      ? `"imports" of package.json has no ${quote(found.specifier)}`
      : `${quoted} is not a dependency`;
    return this.findings
      .add(UNDECLARED, found.span, message)
      .help(this.advice(name))
      .softenIf(recipe.hostDoes(RUNS_IN_CHECKOUT));
  }

  private advice(name: string): string {
    if (name.startsWith("#") || name.startsWith("@/") || name.startsWith("~") || name === this.recipe.manifest.name) {
      return "import the file by a relative path; hosts do not read tsconfig.json";
    }
    if (isInPiScope(name, FORMER_PI_SCOPE))
      return `the package is now ${quote(PI_SCOPE + name.slice(FORMER_PI_SCOPE.length))}`;
    return 'add it to "dependencies" in package.json';
  }
}
