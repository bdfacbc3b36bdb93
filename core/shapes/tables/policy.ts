// What a caller demands of recipes. It is no file of a recipe, so a fault in it is a refusal, not a diagnostic.

import { anyString, choice, field, listOf, mapping, mappingOf, oneOf, texts } from "../build";
import { TABLES, table } from "../codes";
import { Shape } from "../shape";

function lists(key: string, description: string): Shape {
  return field(
    key,
    description,
    mapping([
      field("allow", "patterns for all that is allowed; everything, when left out", texts()).mistakenAs("include only"),
      field("deny", "patterns for what is forbidden, even if allowed", texts()).mistakenAs("exclude forbid block"),
    ]),
  );
}

function level(): Shape {
  return choice("off warning error");
}

function levels(): Shape {
  const entry = mapping([
    field("level", "what the warning becomes", level()).required(),
    field("paths", "patterns for the files and folders where it does; all, when left out", texts()),
  ]);
  return mappingOf(oneOf([level(), listOf(entry)]));
}

export const POLICY = table(
  "policy",
  mapping([
    field("$schema", "for editors", anyString()),
    lists("providers", "the providers of models, fallbacks and judges"),
    lists("models", "models, fallbacks and judges' models, as provider/model-id"),
    lists("tools", "the tools that agents may have"),
    lists("mcp", "the MCP tools that agents may have, as server or server.tool"),
    lists("dependencies", "the packages that a host may have to install"),
    field(
      "extensions",
      'whether a recipe may bring code of its own; "allowed" trusts it to keep to the lists',
      choice("allowed forbidden"),
    ),
    field(
      "judges",
      "whether a recipe needs a judge, or the names of those that it needs",
      oneOf([choice("optional required"), texts()]),
    ),
    field("hostTools", "the tools that the host adds; any other tool that nothing provides is then an error", texts()),
    field("rules", "the level of single warnings, by code", levels()),
  ]).code("config.invalid"),
);
// The field reference is of the files of a recipe.
TABLES.pop();
