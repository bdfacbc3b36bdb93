// The keys of package.json beside `pi`.

import { distinct } from "../../base/strings";
import { words } from "../../base/wording";
import { isLifecycleScript, isPathRange } from "../../model/manifest/installing";
import { RUNTIME_SECTIONS } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { Value } from "../../model/resolved/value";
import { MANIFEST } from "../../shapes/tables/manifest";
import { isAbsolute, resolvePath } from "../../snapshot/paths";
import { mappingValues, Node } from "../../syntax/node";
import { Change, Effect, setEffect } from "./change";
import { Comparison } from "./comparison";
import { Version } from "./version";
import { treeOf, withShapes } from "./widening";

// docs/diff.md gives these lists. A key that is on none of them widens.
const DESCRIPTIVE = words(
  "name version description keywords license author contributors homepage repository bugs funding private",
);
/** They choose which of the package's own code runs. */
const LOADING = words("type main types exports imports engines");
const CONDITIONAL = words("exports imports");
const SECTIONS = RUNTIME_SECTIONS.concat(["devDependencies"]);
const OVERRIDING = words("overrides resolutions pnpm");
const PATH_PROTOCOLS = words("file: link: portal:");

export function compareManifests(comparison: Comparison, changes: Change[]): void {
  const before = comparison.before.recipe;
  const after = comparison.after.recipe;
  const keys = namesIn(before.manifest.root, after.manifest.root);
  for (let i = 0; i < keys.length; i++) {
    const key = keys[i];
    const old = before.manifest.get(key);
    const now = after.manifest.get(key);
    if (key === "pi" || DESCRIPTIVE.includes(key)) continue;
    if (key === "scripts" && isMappingOrNone(old) && isMappingOrNone(now))
      compareScripts(comparison, changes, old, now);
    else if (SECTIONS.includes(key) && isMappingOrNone(old) && isMappingOrNone(now))
      compareSection(comparison, changes, key, old, now);
    else {
      const first = changes.length;
      const field = MANIFEST.field(key, after.edition);
      comparison.values(
        changes,
        OVERRIDING.includes(key) ? "dependency" : "setting",
        "",
        withShapes(treeOf(old), field, before.edition),
        withShapes(treeOf(now), field, after.edition),
      );
      if (changes.length === first && CONDITIONAL.includes(key)) compareOrder(comparison, changes, key, old, now);
      if (LOADING.includes(key)) setEffect(changes, first, Effect.Code);
    }
  }
  addPathsOut(comparison.after, changes);
}

function isMappingOrNone(node: Node | null): bool {
  return !node || node.isMapping;
}

function namesIn(before: Node | null, after: Node | null): string[] {
  return distinct(
    mappingValues(after)
      .concat(mappingValues(before))
      .map<string>((value: Node): string => value.name),
  );
}

/** What may name a file as code: the keys that load some, and the scripts, if an install runs any. */
export function textNamingCode(recipe: Recipe, hasInstallHooks: bool): string {
  const manifest = recipe.manifest;
  const naming = mappingValues(manifest.root).filter((value: Node): bool => LOADING.includes(value.name));
  const scripts = mappingValues(hasInstallHooks ? manifest.get("scripts") : null);
  const texts = naming.concat(scripts).map<string>((value: Node): string => (value.isString ? value.text : value.raw));
  return texts.join("\n");
}

/** Node takes the first condition of "exports" or "imports" that holds, so the order of keys counts. */
function compareOrder(
  comparison: Comparison,
  changes: Change[],
  key: string,
  old: Node | null,
  now: Node | null,
): void {
  const before = old ? comparison.before.show(Value.written(old)) : null;
  const after = now ? comparison.after.show(Value.written(now)) : null;
  if (before !== after) changes.push(new Change("setting", key, old, now).from(before, after));
}

function compareScripts(comparison: Comparison, changes: Change[], before: Node | null, after: Node | null): void {
  const names = namesIn(before, after);
  for (let i = 0; i < names.length; i++) {
    const first = changes.length;
    const now = after ? after.get(names[i]) : null;
    comparison.values(changes, "code", "", treeOf(before ? before.get(names[i]) : null), treeOf(now));
    if (!now || !isLifecycleScript(names[i])) setEffect(changes, first, Effect.Code);
  }
}

/** Whether a dependency takes a release of the registry's package of that name, and no alias, address or path. */
function isVersionRange(range: Node): bool {
  return range.isString && !range.text.includes(":") && !isPathRange(range.text);
}

/** Another release of a package is changed code. Another package, or another source for one, widens. */
function compareSection(
  comparison: Comparison,
  changes: Change[],
  section: string,
  before: Node | null,
  after: Node | null,
): void {
  const names = namesIn(before, after);
  for (let i = 0; i < names.length; i++) {
    const old = before ? before.get(names[i]) : null;
    const now = after ? after.get(names[i]) : null;
    if (old && now && (old.isString && now.isString ? old.text === now.text : old.raw === now.raw)) continue;
    const earlier = old ? old : comparison.before.recipe.manifest.dependency(names[i]);
    const isKnown = earlier ? isVersionRange(earlier) : !RUNTIME_SECTIONS.includes(section);
    const change = new Change("dependency", comparison.after.mask.name(names[i]), old, now);
    change.from(comparison.before.show(treeOf(old)), comparison.after.show(treeOf(now)));
    changes.push(!now || (isKnown && isVersionRange(now)) ? change.having(Effect.Code) : change);
  }
}

/** Dependencies whose code lies beside the recipe, where no range or lockfile pins it. */
function addPathsOut(version: Version, changes: Change[]): void {
  const manifest = version.recipe.manifest;
  const isWorkspace = version.files.has("pnpm-workspace.yaml") || manifest.get("workspaces") !== null;
  for (let i = 0; i < manifest.dependencies.length; i++) {
    const range = manifest.dependencies[i];
    const protocol = range.text.slice(0, range.text.indexOf(":") + 1);
    const path = range.text.slice(protocol.length);
    const isPath = protocol === "" || PATH_PROTOCOLS.includes(protocol);
    const leaves = isPath && (isAbsolute(path) || resolvePath("", path) === null);
    if (leaves || (protocol === "workspace:" && !isWorkspace))
      changes.push(new Change("outside", version.mask.text(range), range, range).having(Effect.Code));
  }
}
