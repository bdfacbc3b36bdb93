import { REFUSES_EMPTY_PI } from "../../base/hosts";
import { Findings } from "../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { MANIFEST_PATH } from "../../model/manifest/manifest";
import { Recipe } from "../../model/recipe";
import { MANIFEST, PI_MISSING } from "../../shapes/tables/manifest";
import { placeOf, Walker } from "../../shapes/walker";
import { Span } from "../../snapshot/source";
import { Node } from "../../syntax/node";
import { parsedRoot } from "../files/readability";

const MISSING = rule(
  "package.manifest_missing",
  ERROR,
  "There is no package.json, so the folder is not a Pi recipe.",
  "The format demands that a recipe is a directory with a package.json.",
);

const NO_DESCRIPTION = rule(
  "package.description_missing",
  NEVER,
  'The manifest has no "description".',
  'The format of 0.13 lists "description" among the fields of a manifest, though hosts load a recipe without it.',
).early(WARNING);

/** The root of a package.json that is there and parses; otherwise reports why the folder is not `what`. */
export function parsedManifest(recipe: Recipe, what: string, findings: Findings): Node | null {
  const file = recipe.manifest.file;
  if (file) return parsedRoot(findings, file);
  const entry = recipe.root.child(MANIFEST_PATH);
  let help = 'check the folder that holds the package.json, or start a recipe with "recipe-check init"';
  if (recipe.root.child("project.json"))
    help = 'a "project.json" belongs to another tool; if that is farmslot, check it with the kind "farmslot"';
  if (recipe.root.child("template.yaml")) help = 'it is a template; check it with the kind "template"';
  if (entry && entry.isLink) help = "it is a link that does not lead to a file in this folder";
  findings.add(MISSING, Span.ofPath(MANIFEST_PATH), `this is not ${what}: there is no package.json`).help(help);
  return null;
}

export function checkManifest(recipe: Recipe, findings: Findings): void {
  const root = parsedManifest(recipe, "a Pi recipe", findings);
  if (!root) return;
  if (root.isMapping && !root.has("pi")) {
    let help = 'it is a plain npm package; a recipe has "pi" and at least one agent';
    if (recipe.hasFolder("agents")) help = 'add "pi": {"agents": ["agents/*.yaml"]}';
    if (root.has("Pi") || root.has("PI")) help = 'write the key in lower case, as "pi"';
    findings.add(PI_MISSING, root, 'this is not a Pi recipe: package.json has no "pi"').help(help);
    return;
  }
  new Walker(findings, recipe.options.recipeConfig ? null : root.get("recipeCheck")).check(root, MANIFEST);
  const pi = recipe.manifest.pi;
  if (!pi) return;
  if (pi.items.length === 0 && recipe.hostDoes(REFUSES_EMPTY_PI)) {
    findings
      .add(PI_MISSING, pi, 'edition 0.13 refuses an empty "pi"')
      .help('write "pi": {"agents": ["agents/*.yaml"]}');
  }
  const description = root.get("description");
  if (!description || !description.isText) {
    findings
      .add(NO_DESCRIPTION, description ? placeOf(description) : root, "the recipe has no description")
      .help('add a "description" that says what it is for');
  }
}
