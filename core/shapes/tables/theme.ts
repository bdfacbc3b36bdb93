import { OPTIONAL_THEME_COLOURS, THEME_COLOURS } from "../../base/host-facts";
import { Releases } from "../../base/releases";
import { words } from "../../base/wording";
import { ERROR } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { anyString, choice, field, integer, mapping, mappingOf, oneOf } from "../build";
import { table } from "../codes";
import { Format } from "../formats";
import { Shape } from "../shape";

export const THEME_INVALID = rule(
  "pi_package.theme_invalid",
  ERROR,
  "A theme lacks its name or a colour, or has a key or a colour that Pi does not know.",
  "Pi drops a theme that does not fit its schema, or in which a colour does not resolve.",
);

/** Text is a colour or a variable's name, which only a rule can tell apart. */
function colour(): Shape {
  return oneOf([anyString(), integer(0, 255)]);
}

function colours(names: string[], isRequired: bool): Shape[] {
  const fields: Shape[] = [];
  for (let i = 0; i < names.length; i++) {
    const shape = field(names[i], "a colour, or the name of a variable", colour());
    fields.push(isRequired ? shape.required() : shape);
  }
  return fields;
}

const NAME = new Format('a name without "/"', "^[^/]+$", (text: string): bool => text !== "" && !text.includes("/"));

export const THEME = table(
  "theme",
  mapping([
    field("$schema", "a JSON Schema for editors", anyString()),
    field("name", "what users choose the theme by", anyString().like(NAME)).required(),
    field("appearance", "the background that the theme is made for", choice("dark light")),
    field("vars", "colours by name, for use in the theme", mappingOf(colour())),
    field(
      "colors",
      'each "#rgb", "#rrggbb", "oklch(…)", "okhsl(…)", a palette index, a variable, or "" for the default',
      mapping(
        colours(THEME_COLOURS.list(Releases.Newer), true).concat(
          colours(OPTIONAL_THEME_COLOURS.list(Releases.Newer), false),
        ),
      ).namesMissingAtOnce(),
    )
      .required()
      .mistakenAs("colours"),
    field("export", "the backgrounds of an HTML export", mapping(colours(words("pageBg cardBg infoBg"), false))),
  ]).code(THEME_INVALID.code),
);
