import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { anyString, field, listOf, openMapping } from "../build";
import { table } from "../codes";
import { Shape } from "../shape";
import { CONFIG } from "./manifest";

const FIELD_INVALID = rule(
  "pi_package.field_invalid",
  ERROR,
  'In a Pi package, "pi" is not an object, or one of its lists is not an array of strings.',
  "Pi silently ignores the whole field.",
);

const KEY_MISSPELT = rule(
  "pi_package.key_misspelt",
  WARNING,
  'A key of a Pi package\'s "pi" looks like a typo for one that Pi reads.',
  "Pi ignores keys that it does not know.",
);

function entries(key: string): Shape {
  return field(key, `files, folders or globs of ${key}, and "!" exclusions`, listOf(anyString()));
}

export const PI_PACKAGE_BLOCK = openMapping([
  entries("extensions"),
  entries("skills"),
  entries("prompts"),
  entries("themes"),
])
  .typosAre(KEY_MISSPELT)
  .code(FIELD_INVALID.code);

export const PI_PACKAGE = table(
  "pi-package",
  openMapping([
    field("pi", "what Pi loads; without it, the folders of those names", PI_PACKAGE_BLOCK),
    field("recipeCheck", "settings for recipe-check", CONFIG),
  ]).invalid("package.manifest_invalid"),
);
