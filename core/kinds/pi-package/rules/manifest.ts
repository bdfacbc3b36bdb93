// The manifest of a plain Pi package. Pi refuses almost nothing in it: what it cannot use, it drops in silence.

import { Profile } from "../../../base/profiles";
import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, ERROR_AT_PUBLISH, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { MANIFEST_PATH } from "../../../model/manifest/manifest";
import { PiResources } from "../../../model/plain-pi/resources";
import { Recipe } from "../../../model/recipe";
import { PathFault, Pattern } from "../../../model/resources/pattern";
import { ResourceList } from "../../../model/resources/resources";
import { Reader, Subagent } from "../../../model/subagents/subagents";
import { parsedManifest } from "../../../rules/manifest/manifest";
import { adviseOnUnmatched } from "../../../rules/resources/patterns";
import { intendedKey } from "../../../shapes/match";
import { PI_PACKAGE, PI_PACKAGE_BLOCK } from "../../../shapes/tables/pi-package";
import { Walker } from "../../../shapes/walker";
import { Entry } from "../../../snapshot/entry";
import { Miss } from "../../../snapshot/lookup";
import { Span } from "../../../snapshot/source";
import { appendItem, replaceScalar } from "../../../syntax/editing";
import { Node, textItems } from "../../../syntax/node";

const EMPTY = rule(
  "pi_package.empty",
  ERROR,
  "A Pi package has no extension, skill, prompt or theme.",
  "Pi installs such a package and loads nothing from it.",
).softened("it has an index module, which Pi loads when given the folder's path, and the profile is not publish");

const UNMATCHED = rule(
  "pi_package.path_unmatched",
  ERROR,
  "An entry in the manifest of a Pi package yields nothing.",
  "Pi silently skips a missing path or an empty glob.",
).softened(
  "it is a glob, exists, may be built later, or is a leftover for skills, prompts or themes in a package that has other files",
);

const OUTSIDE = rule(
  "pi_package.path_outside",
  ERROR_AT_PUBLISH,
  "An entry in the manifest of a Pi package leads out of the package.",
  "Pi follows it, but an installed package has none of its former neighbours.",
);

const IDLE_EXCLUSION = rule(
  "pi_package.exclusion_ineffective",
  WARNING,
  'An exclusion in the manifest of a Pi package starts with "!./".',
  'Pi matches exclusions against paths that have no "./", so it removes nothing.',
);

const UNDECLARED = rule(
  "pi_package.folder_undeclared",
  WARNING,
  'A Pi package has a conventional folder that its "pi" does not list.',
  'Once "pi" has a list, Pi loads only what it lists. For Pi 0.86 any "pi" object does that.',
);

const NON_LOADABLE = rule(
  "pi_package.extension_non_loadable",
  ERROR,
  'In a Pi package, "pi.extensions" matches a file that is not a module.',
  "Pi imports every file that is matched, whatever its suffix, and fails.",
);

export function checkPiPackage(recipe: Recipe, findings: Findings): void {
  const resources = recipe.resources as PiResources;
  const hasFiles = resources.all.some((list: ResourceList): bool => list.files.length > 0);
  // From a folder or from git, Pi loads the conventional folders with no manifest at all.
  if (hasFiles && !recipe.manifest.file) return;
  const root = parsedManifest(recipe, "a Pi package", findings);
  if (!root) return;
  const faults = findings.draft();
  checkLists(recipe, resources, root, hasFiles, faults);
  findings.adopt(faults);
  // Any fault of the lists explains why nothing is found.
  const hasEntries = resources.all.some((list: ResourceList): bool => list.patterns.length > 0);
  if (
    hasFiles ||
    hasEntries ||
    recipe.markdownAgents.some((agent: Subagent): bool => agent.reader !== Reader.Unknown) ||
    !faults.isEmpty
  )
    return;
  const pi = recipe.manifest.pi;
  const hasIndex = recipe.root.child("index.ts") !== null || recipe.root.child("index.js") !== null;
  findings
    .add(EMPTY, pi ? pi : Span.ofPath(MANIFEST_PATH), "Pi finds no extension, skill, prompt or theme in this package")
    .help('list them in package.json, as in "pi": {"extensions": ["./index.ts"]}')
    .softenIf(hasIndex && resources.extensions.isConventional && recipe.options.profile !== Profile.Publish);
}

function checkLists(recipe: Recipe, resources: PiResources, root: Node, hasFiles: bool, findings: Findings): void {
  new Walker(findings, recipe.options.recipeConfig ? null : root.get("recipeCheck")).check(root, PI_PACKAGE);
  for (let i = 0; i < resources.all.length; i++) {
    const list = resources.all[i];
    for (let j = 0; j < list.patterns.length && !findings.isFull; j++)
      checkEntry(list.key, list.patterns[j], hasFiles, findings);
    checkExclusions(list, findings);
  }
  for (let i = 0; i < resources.undeclared.length; i++) checkUndeclared(recipe, resources.undeclared[i].key, findings);
  const barren = resources.extensions.barren;
  for (let i = 0; i < barren.length; i++) {
    findings
      .add(NON_LOADABLE, Span.ofPath(barren[i].path), '"pi.extensions" matches this file, and it is not a module')
      .help('narrow the pattern, as in "extensions/*.ts"');
  }
}

function checkEntry(key: string, pattern: Pattern, hasFiles: bool, findings: Findings): void {
  const route = pattern.route;
  const written = pattern.node.text;
  if (pattern.fault !== PathFault.None || (route !== null && route.miss === Miss.Outside)) {
    findings.add(OUTSIDE, pattern.node, `${quote(written)} leads out of the package`).help("copy the files into it");
    return;
  }
  if (!route || pattern.matches.length > 0 || pattern.uninstalledDependency !== null) return;
  const mayBeBuilt = pattern.mayBeBuilt;
  const what = route.entry || pattern.isGlob ? `yields no ${key}` : "does not exist";
  const diagnostic = findings.add(UNMATCHED, pattern.node, `${quote(written)} ${what}`);
  const isLeftover = hasFiles && key !== "extensions" && pattern.nearestPath === null && !pattern.usesForeignSyntax;
  diagnostic.softenIf(mayBeBuilt || isLeftover || pattern.isGlob || route.entry !== null);
  if (mayBeBuilt) adviseOnUnmatched(diagnostic, pattern);
  else if (pattern.isGlob && `/${pattern.text}`.includes("/.") && route.entry) {
    diagnostic.help('globs skip names that start with "."; name the folder or file itself');
  } else if (!pattern.isGlob && !pattern.usesForeignSyntax) adviseOnUnmatched(diagnostic, pattern);
  else
    diagnostic.help(pattern.isGlob ? "add the files, or remove the glob" : 'only an entry with "*" or "?" is a glob');
}

function checkExclusions(list: ResourceList, findings: Findings): void {
  const items = textItems(list.declared);
  for (let i = 0; i < items.length && !findings.isFull; i++) {
    if (!items[i].text.startsWith("!./")) continue;
    const meant = `!${items[i].text.slice(3)}`;
    // Pi matches a bare name in every folder, which "./" did not mean.
    findings
      .add(IDLE_EXCLUSION, items[i], `${quote(items[i].text)} excludes nothing, because of its "./"`)
      .help(`write ${quote(meant)}`)
      .fix('Remove the "./"', meant.includes("/"), replaceScalar(items[i], meant));
  }
}

function checkUndeclared(recipe: Recipe, key: string, findings: Findings): void {
  const pi = recipe.manifest.pi!;
  for (let i = 0; i < pi.items.length; i++) {
    if (intendedKey(pi.items[i].name, PI_PACKAGE_BLOCK, recipe.edition) === key) return;
  }
  if (codeMentions(recipe, key)) return;
  const by = recipe.resources.extensions.isConventional ? " by Pi 0.86" : "";
  findings
    .add(UNDECLARED, pi.key!, `the folder "${key}" is not loaded${by}, since there is no "pi.${key}"`)
    .help(`add "${key}": ["./${key}"] to "pi", or "${key}": [] if that is meant`)
    .fix("Declare the folder", false, appendItem(pi, `"${key}": ["./${key}"]`));
}

/** An extension may read a folder itself, or hand it to Pi when it starts. */
function codeMentions(recipe: Recipe, word: string): bool {
  const extensions = recipe.resources.extensions.files;
  const reached = recipe.extensions.reached;
  for (let i = 0; i < extensions.length; i++) if (mayMention(extensions[i].entry, word)) return true;
  for (let i = 0; i < reached.length; i++)
    if (reached[i].entry.needed && mayMention(reached[i].entry, word)) return true;
  return false;
}

function mayMention(file: Entry, word: string): bool {
  const source = file.source;
  return source ? source.text.includes(word) : file.isFile;
}
