// That the names which extension code imports are exported.

import { PI_EXPORTS } from "../../base/host-facts";
import { piNamed } from "../../base/release-names";
import { HostNames, Releases } from "../../base/releases";
import { nearest } from "../../base/suggest";
import { quote, words } from "../../base/wording";
import { Diagnostic } from "../../diagnostics/diagnostic";
import { Findings } from "../../diagnostics/findings";
import { ERROR } from "../../diagnostics/level";
import { Repeats } from "../../diagnostics/repeats";
import { rule } from "../../diagnostics/rule";
import { ExtensionCode } from "../../model/extensions/code";
import { Module } from "../../model/extensions/modules";
import { PI_SCOPE, packageOf, RECIPES_PACKAGE } from "../../model/extensions/specifiers";
import { hostExportsOf } from "../../model/extensions/supplied";
import { Recipe } from "../../model/recipe";
import { Loading, NamedImport, Need } from "../../syntax/script/facts";
import { DEFAULT_NAME } from "../../syntax/script/kinds";
import { didYouMean } from "../near-miss";
import { HOST_ONLY, hasKnownRuntime, isDependency, isSupplied } from "./loadable";
import { failingReleases, isFatal } from "./verdicts";

const NOT_EXPORTED = rule(
  "extension.export_missing",
  ERROR,
  "Extension code imports a name that a file of the package, or a module of the host, does not export.",
  "The host's loader leaves such a name undefined, and the code throws where it first calls it.",
).softened("the code may not call it while the extension loads, or one release of Pi has it");

const FOR_HOSTS = words(
  "bindRecipeExtensionFactory createRecipeExtensionRegistrationRegistry recipeExtensionToolAllowlist",
);

export function checkNamedImports(recipe: Recipe, findings: Findings): void {
  const code = recipe.extensions;
  const modules = code.modules.all;
  const repeats = new Repeats();
  for (let i = 0; i < modules.length; i++) {
    const module = modules[i];
    const names = module.facts.namedImports;
    for (let j = 0; j < names.length && module.loading >= Loading.Guarded && !findings.isFull; j++) {
      const named = names[j];
      const home = code.modules.importedBy(module, named.from);
      const known = !home ? hostExports(recipe, named, findings) : null;
      let failing = Releases.None;
      if (home && code.exports.lacks(home, named.name)) failing = Releases.Both;
      else if (known) failing = failingReleases(recipe, known.releasesWith(named.span.raw));
      if (failing === Releases.None) {
        checkHostOnly(named, findings);
        continue;
      }

      const isError = isFatal(recipe, failing) && isCalledAtLoad(code, module, named);
      const cause = `${home ? home.entry.path : named.from.specifier} ${named.name}`;
      if (!isError && repeats.absorb(cause, named.span)) continue;
      const diagnostic = repeats.note(cause, report(named, failing, findings).softenIf(!isError));
      if (failing !== Releases.Both || named.name === DEFAULT_NAME) continue;
      // A rename would also have to change the uses, so this has no fix.
      const meant = nearest(named.span.raw, home ? code.exports.namesOf(home) : known!.list());
      if (meant !== null) diagnostic.help(didYouMean(meant, ""));
    }
  }
}

function checkHostOnly(named: NamedImport, findings: Findings): void {
  if (named.need === Need.Never || packageOf(named.from.specifier) !== RECIPES_PACKAGE) return;
  if (!named.from.specifier.endsWith("/extensions") || !FOR_HOSTS.includes(named.span.raw)) return;
  findings
    .add(HOST_ONLY, named.span, `recipe-check's own runtime does not supply ${quote(named.span.raw)}`)
    .help("leave the loading of extensions to the host");
}

/** A name that is only passed on may be a type, which the tables do not list. */
function hostExports(recipe: Recipe, named: NamedImport, findings: Findings): HostNames | null {
  const specifier = named.from.specifier;
  if (named.from.isRelative || named.need === Need.Never || named.name === DEFAULT_NAME) return null;
  const name = packageOf(specifier);
  if (name === RECIPES_PACKAGE && (!hasKnownRuntime(recipe, findings) || isDependency(recipe, name))) return null;
  return isSupplied(recipe, name) ? hostExportsOf(specifier, recipe.host) : null;
}

function isCalledAtLoad(code: ExtensionCode, module: Module, named: NamedImport): bool {
  if (named.need !== Need.InFactory) return named.need === Need.OnLoad && module.loading === Loading.Always;
  const factory = code.registry.flow.receiverOf(module.facts.apiUsers.get(DEFAULT_NAME));
  return factory !== null && factory.sureCallers.length > 0;
}

function report(named: NamedImport, failing: Releases, findings: Findings): Diagnostic {
  const name = named.span.raw;
  const specifier = named.from.specifier;
  const what = named.name === DEFAULT_NAME ? "default export" : `export ${quote(name)}`;
  const where = failing === Releases.Both ? "" : `on ${piNamed(failing)}, `;
  const diagnostic = findings.add(NOT_EXPORTED, named.span, `${where}${quote(specifier)} has no ${what}`);
  if (named.from.isRelative) return diagnostic.help("export it there, or import another name");
  const ai = `${PI_SCOPE}pi-ai`;
  const other = name === "Type" ? "typebox" : `${ai}/compat`;
  const hasMoved = specifier === ai && PI_EXPORTS.get(other).releasesWith(name) === Releases.Both;
  return diagnostic.help(hasMoved ? `import it from ${quote(other)}` : "use something that the host exports");
}
