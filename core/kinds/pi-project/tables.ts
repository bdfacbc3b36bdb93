// Pi's configuration files. Their tables are built from generated outlines when a project has the file, so that no
// other check pays for them at start-up.

import { isUpper, isVisible } from "../../base/chars";
import { KEY_ACTIONS, KEY_NAMES, MCP_OUTLINE, MODELS_OUTLINE, SETTINGS_OUTLINE } from "../../base/config-facts";
import { Edition } from "../../base/editions";
import { distinct, lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { words } from "../../base/wording";
import { ERROR, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { anyString, anything, choice, decimal, flag, integer, listOf, mapping, oneOf } from "../../shapes/build";
import { passingTable } from "../../shapes/codes";
import { Format, NOT_EMPTY } from "../../shapes/formats";
import { Checker, Shape, Type } from "../../shapes/shape";
import { Node } from "../../syntax/node";

export const MALFORMED = rule(
  "pi_project.json_malformed",
  ERROR,
  "settings.json, mcp.json, models.json or keybindings.json does not hold a JSON object.",
  "Pi ignores the whole file. Only models.json may have line comments and trailing commas.",
);

const SETTING_INVALID = rule(
  "pi_project.setting_invalid",
  WARNING,
  "A value in settings.json or keybindings.json is not one that Pi's schema allows.",
  "Pi does not check these values: it ignores one that it cannot use, or fails where it uses it.",
);

export const LIST_INVALID = rule(
  "pi_project.list_invalid",
  ERROR,
  "A list of packages, extensions, skills, prompts or themes in settings.json is not an array of paths.",
  "Pi fails to start, or takes each character of a string for a path, so that a slash makes it search the whole disk.",
);

export const SERVER_INVALID = rule(
  "pi_project.server_invalid",
  ERROR,
  "A server in mcp.json is not one that Pi can start or reach.",
  "Pi reports the server and goes on without it.",
).softened("pi-mcp-adapter, which the user may have installed, takes such a server");

export const MODELS_INVALID = rule(
  "pi_project.models_invalid",
  ERROR,
  "models.json does not fit Pi's schema, or a provider in it lacks what its models need.",
  "One value that does not fit makes Pi drop the whole file, and an incomplete provider is dropped alone.",
);

/** The places of a server's forms among the `fields` of its shape. */
export const enum ServerForm {
  Command,
  Url,
  Override,
}

const LISTS = words("packages extensions skills prompts themes");

export class Outlines {
  constructor(
    /** The generated text, which is JSON. */
    readonly text: string,
    /** Makes the file's table of that text's tree. */
    readonly tableOf: (outlines: Node) => Shape,
  ) {}
}

export const SETTINGS = new Outlines(SETTINGS_OUTLINE, (outlines: Node): Shape => {
  const settings = readOutline(outlines.get("")!, outlines).code(SETTING_INVALID.code);
  for (let i = 0; i < settings.fields.length; i++) {
    const field = settings.fields[i].nullable();
    if (LISTS.includes(field.key)) field.code(LIST_INVALID.code);
    if (field.key.startsWith("default")) field.mistakenAs(lowerAscii(field.key.charAt(7)) + field.key.slice(8));
  }
  return passingTable(settings);
});

export const MCP = new Outlines(MCP_OUTLINE, (outlines: Node): Shape => {
  const file = readOutline(outlines.get("")!, outlines).code(SERVER_INVALID.code);
  const forms = serverForms(file);
  file.field("mcpServers", Edition.All)!.mistakenAs("servers mcp").item!.checkedBy(Checker.Rule);
  for (let i = 0; i < forms.length; i++) forms[i].field("enabled", Edition.All)!.mistakenAs("enable");
  return passingTable(file);
});

export function serverForms(file: Shape): Shape[] {
  return file.field("mcpServers", Edition.All)!.item!.fields;
}

export const MODELS = new Outlines(
  MODELS_OUTLINE,
  (outlines: Node): Shape => passingTable(readOutline(outlines.get("")!, outlines).code(MODELS_INVALID.code)),
);

const MODIFIERS = words("ctrl shift alt super");

/** The modifiers, and last the key, which may be "+" itself. */
function partsOf(binding: string): string[] {
  const keyStart = binding.length < 2 ? 0 : binding.lastIndexOf("+", binding.length - 2) + 1;
  return (keyStart > 0 ? binding.slice(0, keyStart - 1).split("+") : <string[]>[]).concat([binding.slice(keyStart)]);
}

function isBinding(text: string): bool {
  const parts = partsOf(text);
  const key = parts.pop();
  const char = key.charCodeAt(0);
  const isKey = key.length === 1 ? isVisible(char) && !isUpper(char) && key !== '"' : KEY_NAMES.has(key);
  return (
    isKey && distinct(parts).length === parts.length && parts.every((part: string): bool => MODIFIERS.includes(part))
  );
}

function nearestBinding(text: string): string {
  const parts = partsOf(lowerAscii(text)).map<string>((part: string): string => {
    const meant = nearest(part.trim(), MODIFIERS.concat(KEY_NAMES.list()));
    return meant !== null ? meant : part.trim();
  });
  return parts.join("+");
}

const BINDING = new Format('a key such as "pageUp" or "ctrl+shift+x"', "", isBinding, nearestBinding).advise(
  'join "ctrl", "shift", "alt" or "super" and one key with "+"',
);

function bindings(): Shape {
  return oneOf([anyString().like(BINDING), listOf(anyString().like(BINDING))]);
}

export const KEYBINDINGS = new Outlines("", (_outlines: Node): Shape => {
  const actions = KEY_ACTIONS.list().map<Shape>((action: string): Shape => keyed(action, bindings()));
  return passingTable(
    mapping(actions.concat([keyed("$schema", anything())]))
      .others(bindings())
      .code(SETTING_INVALID.code),
  );
});

function keyed(key: string, shape: Shape): Shape {
  shape.key = key;
  return shape;
}

/**
 * An outline is one of these:
 * - a string: a type with its bounds, "=" and the choices, or "#" and the name of another outline;
 * - `["list MAX", item]` or `["or", …]`;
 * - an object of fields, where "!" ends a required key and "*" is any other. Every mapping is open, as Pi has it.
 */
function readOutline(outline: Node, outlines: Node): Shape {
  if (outline.isMapping) return readFields(outline, outlines);
  const terms = words(outline.isList ? outline.items[0].text : outline.text);
  const type = terms[0];
  const first = terms.length > 1 ? parseFloat(terms[1]) : -Infinity;
  const second = terms.length > 2 ? parseFloat(terms[2]) : Infinity;
  if (type === "or") return readAlternatives(outline.items.slice(1), outlines);
  if (type === "list") {
    const list = listOf(readOutline(outline.items[1], outlines));
    return terms.length > 1 ? list.within(0, first) : list;
  }
  if (type === "#") return readOutline(outlines.get(terms[1])!, outlines);
  if (type === "=") return choice(outline.text.slice(2));
  if (type === "string") return anyString();
  if (type === "filled") return anyString().like(NOT_EMPTY);
  if (type === "boolean") return flag();
  if (type === "integer") return integer(first, second);
  if (type === "number") return decimal(first, second);
  return type === "above" ? decimal(first).above(first, Infinity) : anything();
}

function readFields(outline: Node, outlines: Node): Shape {
  const shape = mapping([]).others(anything());
  const fields: Shape[] = [];
  for (let i = 0; i < outline.items.length; i++) {
    const key = outline.items[i].name;
    const field = readOutline(outline.items[i], outlines);
    if (key === "*") shape.others(field);
    else fields.push(key.endsWith("!") ? keyed(key.slice(0, -1), field).required() : keyed(key, field));
  }
  return shape.having(fields);
}

/** Mappings that all have a "type" are told apart by it. */
function readAlternatives(forms: Node[], outlines: Node): Shape {
  const shape = oneOf([]);
  for (let i = 0; i < forms.length; i++) {
    if (forms[i].isString && forms[i].text === "null") shape.nullable();
    else shape.having([readOutline(forms[i], outlines)]);
  }
  const isTagged = shape.fields.every(
    (form: Shape): bool => form.type === Type.Mapping && form.field("type", Edition.All) !== null,
  );
  for (let i = 0; i < shape.fields.length && isTagged; i++) shape.fields[i].taggedBy("type");
  return shape;
}
