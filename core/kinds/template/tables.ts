import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { fileKind, Syntax } from "../../model/files/file-kinds";
import { anyString, anything, choice, listOf, mapping } from "../../shapes/build";
import { table } from "../../shapes/codes";
import { Shape } from "../../shapes/shape";

export const INVALID = rule(
  "template.manifest_invalid",
  ERROR,
  "A value of template.yaml has the wrong form, or a variable is declared wrongly.",
  "A template is not rendered unless its manifest is valid.",
);
export const UNKNOWN_KEY = rule(
  "template.key_unknown",
  WARNING,
  "A key of template.yaml is close to a known one.",
  "Unknown keys are ignored, so what a misspelt one says is lost.",
);

/** Not `field`, which would also make `when:` count as a key in the prose of any YAML file. */
function setting(key: string, description: string, shape: Shape): Shape {
  shape.key = key;
  shape.description = description;
  return shape;
}

export const VARIABLE_TYPE = choice("string boolean integer choice");

export const VARIABLE = mapping([
  setting("name", "what placeholders call the variable", anyString()).required(),
  setting("type", "the kind of value that it takes", VARIABLE_TYPE).defaultsTo('"string"'),
  setting("default", "its value when none is given; it may have placeholders for earlier variables", anyString()),
  setting("prompt", "the question that asks for its value", anyString()),
  setting("choices", 'the values that a variable of the type "choice" may have', listOf(anyString())),
  setting("when", "an earlier boolean; while that is false, this variable needs no value", anyString()),
]).others(anything());

export const TEMPLATE_TABLE = table(
  "template",
  mapping([
    setting("version", "the format of this file", choice("1")),
    setting("name", "the template's name", anyString()),
    setting("description", "what the template makes", anyString()),
    setting(
      "variables",
      "the values that fill its placeholders, in the order that they are asked for",
      listOf(VARIABLE),
    ),
  ])
    .others(anything())
    .code(INVALID.code),
);

export const TEMPLATE_PATH = "template.yaml";
export const TEMPLATE_FILE = fileKind(Syntax.Yaml, TEMPLATE_TABLE).mustParse(
  TEMPLATE_PATH,
  "template.manifest_unreadable",
  "template.manifest_malformed",
);
