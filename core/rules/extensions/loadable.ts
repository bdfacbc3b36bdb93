// That the host's loader can load what an import names.

import {
  HAS_PUBLISHED_RUNTIME,
  SUPPLIES_FOLDERS,
  SUPPLIES_FORMER_SCOPE,
  SUPPLIES_PI_TUI,
  SUPPLIES_RECIPES_PACKAGE,
} from "../../base/hosts";
import { piNamed } from "../../base/release-names";
import { Releases } from "../../base/releases";
import { nearest } from "../../base/suggest";
import { quote, words } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import {
  FORMER_PI_SCOPE,
  isInert,
  isInPiScope,
  isPlatformPackage,
  NODE_MODULES,
  PI_TUI,
  RECIPES_PACKAGE,
} from "../../model/extensions/specifiers";
import { meantSpecifier, releasesResolving } from "../../model/extensions/supplied";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { Entry } from "../../snapshot/entry";
import { suffixOf } from "../../snapshot/paths";
import { Import, ImportKind, Loading } from "../../syntax/script/facts";
import { checkSyntax } from "../files/readability";
import { suggestSpecifier } from "../near-miss";
import { failingReleases, isFatal } from "./verdicts";

const UNLOADABLE = rule(
  "extension.import_unloadable",
  ERROR,
  "Extension code imports a file or URL that the host's loader cannot load.",
  'It loads JavaScript, TypeScript and JSON, but no other files, no ".jsx", and no schemes such as "npm:" or "https:".',
).softened("it is only imported in a function or a branch, or some hosts can load it");

const NO_MODULE = rule(
  "extension.host_module_missing",
  ERROR,
  "Extension code imports a path that a package of the host, or Node, does not have.",
  "Pi supplies an exact list of modules, and a recipe's host only the files of its own copy of each package.",
).softened("it is only imported in a function or a branch, or some hosts have it");

export const HOST_ONLY = rule(
  "extension.import_host_only",
  WARNING,
  'Extension code imports a part of "@introspection-ai/recipes" that is for hosts, and that recipe-check does not supply.',
  'Of that package, "run", "doctor", "pi --recipe" and embedded sessions have the helpers in "/extensions" and "/interactions".',
);

const LOADABLE_SUFFIXES = words("ts js json mjs cjs mts cts tsx node wasm");
/** Node has these only as "node:test" and the like. */
const PREFIXED_MODULES = words("test sea sqlite");
const NODE_PATHS = words(
  "assert/strict dns/promises fs/promises inspector/promises path/posix path/win32 readline/promises " +
    "stream/consumers stream/promises stream/web timers/promises util/types",
);

export function isSupplied(recipe: Recipe, name: string): bool {
  if (name === RECIPES_PACKAGE) return recipe.hostDoes(SUPPLIES_RECIPES_PACKAGE);
  if (name === PI_TUI) return recipe.hostDoes(SUPPLIES_PI_TUI);
  return isPlatformPackage(name) || (recipe.hostDoes(SUPPLIES_FORMER_SCOPE) && isInPiScope(name, FORMER_PI_SCOPE));
}

/** Whether an install brings the package. It brings no peers. */
export function isDependency(recipe: Recipe, name: string): bool {
  const root = recipe.manifest.root;
  return (
    root !== null && (root.dig(["dependencies", name]) !== null || root.dig(["optionalDependencies", name]) !== null)
  );
}

/** Whether the host may be release 0.27.2, from which the lists of modules and exports were made. */
export function hasKnownRuntime(recipe: Recipe, findings: Findings): bool {
  return recipe.hostDoes(HAS_PUBLISHED_RUNTIME) || findings.admitsBaseline;
}

export function checkImportedFile(recipe: Recipe, file: Entry, found: Import, findings: Findings): Diagnostic | null {
  const suffix = suffixOf(file.name);
  const data = recipe.extensions.data;
  if (data.has(file)) {
    const document = data.get(file);
    return document.fault && file.path !== MANIFEST_PATH ? checkSyntax(findings, document, UNLOADABLE) : null;
  }
  if (suffix === "" || LOADABLE_SUFFIXES.includes(suffix)) return null;
  // `require` runs any file as JavaScript, which it may be.
  return findings
    .add(UNLOADABLE, found.span, `the host cannot import a ${quote(`.${suffix}`)} file`)
    .help(suffix === "jsx" ? 'end its name with ".js", and write no JSX' : 'read it with "node:fs"')
    .softenIf(found.kind === ImportKind.Require || found.kind === ImportKind.Equals);
}

export function checkScheme(found: Import, findings: Findings): Diagnostic | null {
  const specifier = found.specifier;
  const scheme = specifier.slice(0, specifier.indexOf(":") + 1);
  if (scheme === "node:") return checkNodeModule(found, scheme, findings);
  // Pi also comes as a program that is built with Bun.
  const isBun = scheme === "bun:";
  if (scheme === "data:" || scheme === "file:" || (isBun && found.loading !== Loading.Always)) return null;
  return findings
    .add(UNLOADABLE, found.span, `Node has no ${quote(scheme)} imports`)
    .help('import a package by its name, and add it to "dependencies"')
    .softenIf(isBun);
}

/** Node gains modules, so only a near miss is a fault. */
function checkNodeModule(found: Import, scheme: string, findings: Findings): Diagnostic | null {
  const path = found.specifier.slice(scheme.length);
  const known = NODE_MODULES.includes(path) || NODE_PATHS.includes(path) || PREFIXED_MODULES.includes(path);
  const meant = !known ? nearest(path, NODE_MODULES.concat(NODE_PATHS)) : null;
  if (meant === null) return null;
  const diagnostic = findings.add(NO_MODULE, found.span, `Node has no module ${quote(found.specifier)}`);
  return suggestSpecifier(diagnostic, scheme + meant);
}

/** For an import from a package that `isSupplied`. */
export function checkHostModule(recipe: Recipe, found: Import, name: string, findings: Findings): Diagnostic | null {
  const missing = checkHostPath(recipe, found, name, findings);
  if (missing || name !== RECIPES_PACKAGE || isInert(found.specifier) || isDependency(recipe, name)) return missing;
  return findings
    .add(HOST_ONLY, found.span, `recipe-check's own runtime does not supply ${quote(found.specifier)}`)
    .help(`to run the recipe there too, add ${quote(name)} to "dependencies"`);
}

function checkHostPath(recipe: Recipe, found: Import, name: string, findings: Findings): Diagnostic | null {
  const specifier = found.specifier;
  if (name === specifier) return null;
  if (NODE_MODULES.includes(name)) return checkNodeModule(found, "", findings);
  const isExact = !recipe.hostDoes(SUPPLIES_FOLDERS);
  if ((isExact || name === RECIPES_PACKAGE) && isDependency(recipe, name)) return null;
  const failing = failingReleases(recipe, releasesResolving(specifier, recipe.host));
  if (failing === Releases.None) return null;
  const meant = failing === Releases.Both ? meantSpecifier(specifier, recipe.host) : null;
  const isKnown = isExact || hasKnownRuntime(recipe, findings);
  if (!isKnown && name === RECIPES_PACKAGE && meant === null) return null;
  const host = failing === Releases.Both ? "the host" : piNamed(failing);
  const diagnostic = findings.add(NO_MODULE, found.span, `${host} does not supply ${quote(specifier)}`);
  diagnostic.help(`import from ${quote(name)} itself`).softenIf(!isKnown || !isFatal(recipe, failing));
  return suggestSpecifier(diagnostic, meant);
}
