// What goes wrong with a plain package's dependencies when Pi installs it.

import { PI_MODULES } from "../../../base/host-facts";
import { setOf } from "../../../base/strings";
import { quote, quotedSeries } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ONLY_AT_PUBLISH, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { isPlatformPackage, packageOf } from "../../../model/extensions/specifiers";
import { Recipe } from "../../../model/recipe";
import { mappingValues, Node, trimmedTexts } from "../../../syntax/node";
import { Loading } from "../../../syntax/script/facts";

const PEER_MISSING = rule(
  "pi_package.peer_not_installed",
  WARNING,
  "An extension imports a peer dependency that Pi does not supply.",
  "Pi installs no peers, so the import works only if another package happens to bring this one.",
);

const HOST_DEPENDENCY = rule(
  "pi_package.host_dependency",
  WARNING,
  'A package with extensions has one of the packages that Pi supplies in "dependencies".',
  "Pi 1.11 warns of it at each start, since a second copy can take the place of its own.",
);

const UNBUNDLED = rule(
  "pi_package.dependency_unbundled",
  ONLY_AT_PUBLISH,
  'An entry in the manifest of a Pi package points into "node_modules", at a package that is not bundled.',
  "npm installs a dependency beside the package, not inside it, so Pi finds nothing at that path.",
);

export function checkDependencies(recipe: Recipe, findings: Findings): void {
  const root = recipe.manifest.root;
  if (!root) return;
  checkPeers(recipe, root, findings);
  const dependencies = mappingValues(root.get("dependencies"));
  const supplied = dependencies.filter((range: Node): bool => PI_MODULES.has(range.name));
  if (supplied.length > 0 && recipe.resources.extensions.files.length > 0) {
    const names = quotedSeries(
      supplied.map<string>((range: Node): string => range.name),
      "and",
    );
    findings
      .add(HOST_DEPENDENCY, supplied[0].key!, `Pi supplies ${names}, and warns of such a dependency at each start`)
      .help(`move ${supplied.length > 1 ? "them" : "it"} to "peerDependencies", with the range "*"`);
  }
  checkBundles(recipe, root, findings);
}

function checkPeers(recipe: Recipe, root: Node, findings: Findings): void {
  if (!root.has("peerDependencies")) return;
  const reported = new Set<Node>();
  const modules = recipe.extensions.modules.all;
  for (let i = 0; i < modules.length; i++) {
    const imports = modules[i].facts.imports;
    for (let j = 0; j < imports.length && modules[i].loading === Loading.Always; j++) {
      const found = imports[j];
      // What is imported only when it is needed is how optional peers are meant to be used.
      if (found.isRelative || found.isCaught || found.loading !== Loading.Always) continue;
      const name = packageOf(found.specifier);
      const range = recipe.manifest.dependency(name);
      if (!range || range.parent!.name !== "peerDependencies" || isPlatformPackage(name) || PI_MODULES.has(name))
        continue;
      if (reported.has(range)) continue;
      reported.add(range);
      findings
        .add(PEER_MISSING, range.key!, `Pi neither supplies nor installs the peer ${quote(name)}`)
        .related(found.span, "imported here")
        .help('move it to "dependencies"');
    }
  }
}

function checkBundles(recipe: Recipe, root: Node, findings: Findings): void {
  const bundles = root.get(root.has("bundleDependencies") ? "bundleDependencies" : "bundledDependencies");
  if (bundles && bundles.isTrue) return;
  // The packages that are bundled, or already reported.
  const settled = setOf(trimmedTexts(bundles));
  const lists = recipe.resources.all;
  for (let i = 0; i < lists.length; i++) {
    for (let j = 0; j < lists[i].patterns.length; j++) {
      const pattern = lists[i].patterns[j];
      if (!pattern.text.startsWith("node_modules/")) continue;
      const name = packageOf(pattern.text.slice("node_modules/".length));
      const isFound = pattern.matches.length > 0 || pattern.uninstalledDependency !== null;
      if (!isFound || settled.has(name) || name.includes("*")) continue;
      settled.add(name);
      findings
        .add(UNBUNDLED, pattern.node, `the published package will not have ${quote(name)} at this path`)
        .help('list it in "bundleDependencies" as well as in "dependencies"');
    }
  }
}
