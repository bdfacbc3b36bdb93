// The keys of Pi's configuration files, from the JSON Schemas that the newest Pi ships.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ensureHost, PI_RELEASES } from "../setup/hosts.js";
import { PI } from "../setup/in-host.js";
import { wrappedLiteral } from "./literal.js";

interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  type?: string;
  description?: string;
  const?: unknown;
  enum?: string[];
  anyOf?: Schema[];
  items?: Schema;
  maxItems?: number;
  properties?: Record<string, Schema>;
  patternProperties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  pattern?: string;
  minLength?: number;
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
}

/** The notation that `readOutline` of core/kinds/pi-project/tables.ts describes. */
type Outline = string | Outline[] | { [key: string]: Outline };

function fileOf(release: string, path: string): string {
  return readFileSync(join(ensureHost(release), "node_modules", PI, path), "utf8");
}

function schemaOf(name: string): Schema {
  return JSON.parse(fileOf(PI_RELEASES[1], `../schemas/${name}.schema.json`));
}

/** The first group of each match. Finding none means that Pi's source has changed its form. */
function allOf(text: string, pattern: RegExp): string[] {
  const found = [...text.matchAll(pattern)].map(([, group]) => group as string);
  if (found.length === 0) throw new Error(`Pi has nothing like ${pattern}`);
  return found;
}

function outline(schema: Schema): Outline {
  const { type, anyOf, const: only } = schema;
  if (schema.$ref) return `# ${schema.$ref.split("/").at(-1)}`;
  if (anyOf) return alternatives(anyOf.map(outline));
  if (schema.enum || typeof only === "string") return `= ${(schema.enum ?? [only]).join(" ")}`;
  if (typeof only === "number") return `integer ${only} ${only}`;
  if (type === "array") return [`list ${schema.maxItems ?? ""}`.trim(), outline(schema.items ?? {})];
  if (type === "object") return fields(schema);
  if (type === "string") return schema.minLength ? "filled" : "string";
  if (type !== "number" && type !== "integer") return type ?? "any";
  if (schema.exclusiveMinimum !== undefined) return `above ${schema.exclusiveMinimum}`;
  return [type, schema.minimum, schema.maximum].join(" ").trim();
}

/** Constants of one type become one choice or one range. */
function alternatives(forms: Outline[]): Outline {
  const take = (prefix: string): string[] =>
    forms.flatMap((form) => (typeof form === "string" && form.startsWith(prefix) ? form.split(" ").slice(1) : []));
  const [choices, bounds] = [take("= "), take("integer ").map(Number)];
  const joined = [
    ...forms.filter((form) => typeof form !== "string" || !/^(=|integer) /.test(form)),
    ...(choices.length > 0 ? [`= ${choices.join(" ")}`] : []),
    ...(bounds.length > 0 ? [`integer ${Math.min(...bounds)} ${Math.max(...bounds)}`] : []),
  ];
  return joined.length === 1 ? (joined[0] as Outline) : ["or", ...joined];
}

function fields({ properties = {}, required = [], patternProperties = {}, additionalProperties }: Schema): Outline {
  const free = Object.values(patternProperties)[0] ?? additionalProperties;
  const named = Object.entries(properties).map(([key, value]) => [key + (required.includes(key) ? "!" : ""), value]);
  const entries = (typeof free === "object" ? [...named, ["*", free]] : named) as [string, Schema][];
  return Object.fromEntries(entries.map(([key, value]) => [key, outline(value)]));
}

function wrapped(text: string): string {
  return `\`${text.replace(/(.{1,110})(,(?=")|$)/g, "$1$2\n").trimEnd()}\``;
}

/** The file's outline under the key "", and beside it those that it refers to. */
function outlines(schema: Schema): string {
  const all = Object.entries({ "": schema, ...schema.$defs }).map(([name, part]) => [name, outline(part)]);
  return wrapped(JSON.stringify(Object.fromEntries(all)));
}

function names(list: string[]): string {
  const text = [...new Set(list)].sort().join(" ");
  return `new HostNames(${wrappedLiteral(text)})`;
}

export function configFactsModule(): string {
  const [older, newer] = PI_RELEASES;
  const settings = schemaOf("settings");
  const properties = Object.entries(settings.properties ?? {});
  const [olderSettings = ""] = allOf(fileOf(older, "core/settings-manager.d.ts"), /interface Settings \{(.*?)\n\}/gs);
  const former = allOf(olderSettings, /^ {4}(\w+)\??:/gm).filter((key) => !settings.properties?.[key]);
  const globalOnly = [
    ...properties.filter(([, { description = "" }]) => /global (setting )?only/i.test(description)).map(([key]) => key),
    ...allOf(fileOf(newer, "main.js"), /getGlobalSettings\(\)\.(\w+)/g),
  ];
  const keybindings = schemaOf("keybindings");
  const keyPattern = keybindings.$defs?.KeybindingValue?.anyOf?.[0]?.pattern ?? "";
  const actions = Object.keys(keybindings.properties ?? {}).filter((key) => key !== "$schema");
  return `// Written by "npm run generate" from Pi ${PI_RELEASES.join(" and ")}. Do not edit.
// biome-ignore-all format: generated

import { HostNames } from "./releases";

export const SETTINGS_OUTLINE = ${outlines(settings)};

/** The settings that only the older release has. */
export const FORMER_SETTINGS = ${names(former)};

/** Those that count only in an agent directory. */
export const GLOBAL_SETTINGS = ${names(globalOnly)};

export const MCP_OUTLINE = ${outlines(schemaOf("mcp"))};

export const MODELS_OUTLINE = ${outlines(schemaOf("models"))};

/** What keybindings.json can bind. */
export const KEY_ACTIONS = ${names(actions)};

/** The earlier names of actions, which Pi still reads. */
export const FORMER_KEY_ACTIONS = ${names(allOf(fileOf(newer, "core/keybindings.js"), /^ {4}(\w+): "(?:tui|app)\./gm))};

/** The keys whose name is longer than one character. */
export const KEY_NAMES = ${names(allOf(keyPattern.slice(keyPattern.indexOf("[a-z0-9]")), /\|(\w{2,})(?=\|)/g))};
`;
}
