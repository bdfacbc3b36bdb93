// The manifest of a plain Pi package. Pi refuses almost nothing in it: what it cannot use, it drops in silence.

import { DataFile } from "../model/data-file";
import { MANIFEST_PATH } from "../model/manifest";
import { PathFault, Pattern } from "../model/pattern";
import { conventionalFiles, PiResources } from "../model/pi-package";
import { Recipe } from "../model/recipe";
import { ResourceList } from "../model/resources";
import { Findings } from "../report/findings";
import { ERROR, ERROR_AT_PUBLISH, rule, WARNING } from "../report/rule";
import { intendedKey } from "../shapes/match";
import { PI_PACKAGE, PI_PACKAGE_BLOCK } from "../shapes/pi-package";
import { Walker } from "../shapes/walker";
import { Entry } from "../snapshot/entry";
import { IgnoreFiles } from "../snapshot/ignore";
import { Miss } from "../snapshot/snapshot";
import { Span } from "../snapshot/source";
import { appendItem, replaceScalar } from "../syntax/editing";
import { textItems } from "../syntax/node";
import { quote } from "../text/wording";
import { checkSyntax } from "./files";
import { parsedManifest } from "./manifest";
import { adviseOnUnmatched } from "./patterns";
import { uninstalledDependency } from "./resources";

const EMPTY = rule(
  "pi_package.empty",
  ERROR,
  "A Pi package has no extension, skill, prompt or theme.",
  "Pi installs such a package and loads nothing from it.",
).softened("it has an index module, which Pi loads when given the folder's path");

const UNMATCHED = rule(
  "pi_package.path_unmatched",
  ERROR,
  "An entry in the manifest of a Pi package yields nothing.",
  "Pi skips a missing path or an empty glob without a word.",
).softened("it is a glob, exists, or is ignored by git and so may be built later");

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
  'Once there is a "pi" object, Pi loads only what it lists.',
);

const NON_LOADABLE = rule(
  "pi_package.extension_non_loadable",
  ERROR,
  'In a Pi package, "pi.extensions" matches a file that is not a module.',
  "Pi imports every file that is matched, whatever its suffix, and fails.",
);

const THEME_MALFORMED = rule(
  "pi_package.theme_malformed",
  ERROR,
  "A theme is not valid JSON.",
  "Pi drops a theme that it cannot parse.",
);

export function checkPiPackage(recipe: Recipe, findings: Findings): void {
  const resources = recipe.resources as PiResources;
  const lists = resources.kinds;
  const hasFiles = lists.some((list: ResourceList): bool => list.files.length > 0);
  checkThemes(recipe, resources.themes, findings);
  // From a folder or from git, Pi loads the conventional folders with no manifest at all.
  if (hasFiles && !recipe.manifest.file) return;
  const root = parsedManifest(recipe, findings);
  if (!root) return;
  const before = findings.diagnostics.length;
  new Walker(findings, recipe.options.recipeConfig ? null : root.get("recipeCheck")).check(root, PI_PACKAGE);
  const gitIgnore = new IgnoreFiles(recipe.snapshot, [".gitignore"]);
  for (let i = 0; i < lists.length; i++) {
    const list = lists[i];
    for (let j = 0; j < list.patterns.length && !findings.isFull; j++) {
      checkEntry(recipe, list.key, list.patterns[j], gitIgnore, findings);
    }
    checkExclusions(list, findings);
    checkUndeclared(recipe, list, findings);
  }
  const barren = resources.extensions.barren;
  for (let i = 0; i < barren.length; i++) {
    findings
      .add(NON_LOADABLE, Span.ofPath(barren[i].path), '"pi.extensions" matches this file, and it is no module')
      .help('narrow the pattern, as in "extensions/*.ts"');
  }
  const hasEntries = lists.some((list: ResourceList): bool => list.patterns.length > 0);
  if (hasFiles || hasEntries || findings.diagnostics.length > before) return;
  const pi = recipe.manifest.pi;
  findings
    .add(EMPTY, pi ? pi : Span.ofPath(MANIFEST_PATH), "Pi finds no extension, skill, prompt or theme in this package")
    .help('list them in package.json, as in "pi": {"extensions": ["./index.ts"]}')
    .softenIf(!pi && (recipe.snapshot.findFile("index.ts") !== null || recipe.snapshot.findFile("index.js") !== null));
}

function checkEntry(recipe: Recipe, key: string, pattern: Pattern, gitIgnore: IgnoreFiles, findings: Findings): void {
  const route = pattern.route;
  const written = quote(pattern.node.text);
  if (pattern.fault !== PathFault.None || (route !== null && route.miss === Miss.Outside)) {
    findings.add(OUTSIDE, pattern.node, `${written} leads out of the package`).help("copy the files into it");
    return;
  }
  if (!route || pattern.matches.length > 0 || uninstalledDependency(recipe, pattern) !== null) return;
  const mayBeBuilt = !route.entry && gitIgnore.ignores(pattern.literalPart, true);
  const what = route.entry || pattern.isGlob ? `yields no ${key}` : "does not exist";
  const diagnostic = findings.add(UNMATCHED, pattern.node, `${written} ${what}`);
  diagnostic.softenIf(mayBeBuilt || pattern.isGlob || route.entry !== null);
  if (mayBeBuilt) diagnostic.help("build the package, and check again");
  else if (pattern.isGlob && `/${pattern.text}`.includes("/.") && route.entry) {
    diagnostic.help('globs skip names that start with "."; name the folder or file itself');
  } else if (!pattern.isGlob && !pattern.usesForeignSyntax) adviseOnUnmatched(diagnostic, recipe.snapshot, pattern);
  else
    diagnostic.help(pattern.isGlob ? "add the files, or remove the glob" : 'only an entry with "*" or "?" is a glob');
}

function checkExclusions(list: ResourceList, findings: Findings): void {
  const items = textItems(list.declared);
  for (let i = 0; i < items.length && !findings.isFull; i++) {
    if (!items[i].text.startsWith("!./")) continue;
    const meant = `!${items[i].text.slice(3)}`;
    findings
      .add(IDLE_EXCLUSION, items[i], `${quote(items[i].text)} excludes nothing, because of its "./"`)
      .help(`write ${quote(meant)}`)
      .fix('Remove the "./"', true, replaceScalar(items[i], meant));
  }
}

function checkUndeclared(recipe: Recipe, list: ResourceList, findings: Findings): void {
  const pi = recipe.manifest.pi;
  const key = list.key;
  if (!pi || list.declared) return;
  const files = conventionalFiles(recipe.snapshot, key);
  if (files.length === 0 || (files.length === 1 && files[0].entry.name === "README.md")) return;
  for (let i = 0; i < pi.items.length; i++) {
    if (intendedKey(pi.items[i].name, PI_PACKAGE_BLOCK, recipe.edition) === key) return;
  }
  if (codeMentions(recipe, key)) return;
  findings
    .add(UNDECLARED, pi.key!, `the folder "${key}" is not loaded, since there is no "pi.${key}"`)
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

function checkThemes(recipe: Recipe, themes: ResourceList, findings: Findings): void {
  for (let i = 0; i < themes.files.length; i++) {
    const document = DataFile.json(recipe.snapshot, themes.files[i].entry).document;
    if (document) checkSyntax(findings, document, THEME_MALFORMED);
  }
}
