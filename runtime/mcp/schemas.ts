// A server's input schema in a form that can be used. What cannot be used is loosened, and left to the server to judge.

import { unescape as percentDecoded } from "node:querystring";
import { validateToolArguments } from "@earendil-works/pi-ai";
import { isMcpInputSchemaDeclarable, normalizeMcpInputSchema } from "@earendil-works/pi-mcp";
import { Value } from "typebox/value";
import { isRecord, rounded } from "./json.js";
import { digestOf } from "./names.js";

export type Schema = Record<string, unknown>;

/** Writing out references can double a schema at each step, so no more are followed past this size. */
const MOST_PARTS = 5000;
const DATA_KEYWORDS = new Set(["const", "default", "enum", "examples"]);
const NAMED_SCHEMAS = new Set(["properties", "patternProperties", "dependentSchemas"]);
const TYPES = new Set<unknown>(["object", "array", "string", "number", "integer", "boolean", "null"]);

/** Another dialect may compile without the flag `u`, and then mean something else: `\Z` is the letter. */
function isPattern(source: unknown): boolean {
  try {
    return typeof source === "string" && Boolean(new RegExp(source, "u"));
  } catch {
    return false;
  }
}

const isNumber = (value: unknown): boolean => typeof value === "number";

/** A keyword that fails its test here becomes a remark in the description. */
const USABLE = new Map<string, (value: unknown, schema: Schema) => boolean>([
  ["pattern", isPattern],
  ["patternProperties", (value) => isRecord(value) && Object.keys(value).every(isPattern)],
  ["additionalProperties", (_, { patternProperties }) => Object.keys(patternProperties ?? {}).every(isPattern)],
  ["properties", isRecord],
  ["type", (value) => [value].flat().every((type) => TYPES.has(type))],
  ["required", Array.isArray],
  ["exclusiveMinimum", isNumber],
  ["exclusiveMaximum", isNumber],
  ["oneOf", (_, { anyOf }) => anyOf === undefined],
]);

/**
 * These always become remarks. Servers read a `format` more loosely than validators do, and most of the others would
 * refuse more once a part of the schema is loosened or renamed.
 */
const REMARKS = new Set(
  "format not if then else unevaluatedProperties propertyNames dependentRequired dependencies $dynamicRef $recursiveRef".split(
    " ",
  ),
);

function remarked(schema: Schema, remark: string): Schema {
  return { ...schema, description: [schema.description, remark].filter(Boolean).join(" ") };
}

function target(root: Schema, reference: string): Schema | undefined {
  let found: unknown = /^#(\/|$)/.test(reference) ? root : undefined;
  for (const step of reference.split("/").slice(1)) {
    const name = percentDecoded(step).replaceAll("~1", "/").replaceAll("~0", "~");
    found =
      typeof found === "object" && found !== null && Object.hasOwn(found, name) ? (found as Schema)[name] : undefined;
  }
  return isRecord(found) ? found : undefined;
}

/** Providers refuse a choice at the top of a schema, or show the model none of its parameters. */
function flattened({ anyOf, allOf, ...own }: Schema): Schema {
  const [choices = [], parts = []] = [anyOf, allOf].map((list) => [list].flat().filter(isRecord).map(flattened));
  const forms = new Map<string, Schema[]>();
  for (const [name, form] of [...choices, ...parts].flatMap(propertiesOf))
    forms.set(name, [...(forms.get(name) ?? []), form]);
  if (choices.length + parts.length === 0) return own;
  const lifted = [...forms].map(([name, all]) => [name, all.length === 1 ? all[0] : { anyOf: all }]);
  const required = [...new Set([own, ...parts].flatMap((part) => part.required ?? []))];
  const flat = { ...own, properties: Object.fromEntries([...lifted, ...propertiesOf(own)]), required };
  const listed = choices.map((choice) => JSON.stringify(choice.required ?? propertiesOf(choice).map(([name]) => name)));
  return listed.length > 0 ? remarked(flat, `(Give the parameters of one of: ${listed.join(", ")}.)`) : flat;
}

/** An object schema with no `$ref`. A reference that leads elsewhere, or back to itself, admits any value of its type. */
function rewrite(root: Schema, rename: (property: string) => string): Schema {
  let parts = 0;
  const named = (keyword: string, schemas: Schema, open: string[]): Schema => {
    const entries = Object.entries(schemas).map(([name, given]) => {
      const schema = isRecord(given) ? (walk(given, open) as Schema) : given === false ? false : {};
      const shown = keyword === "patternProperties" ? name : rename(name);
      return [shown, shown === name || !schema ? schema : remarked(schema, `Stands for ${JSON.stringify(name)}.`)];
    });
    return Object.fromEntries(entries);
  };
  const walk = (value: unknown, open: string[]): unknown => {
    parts++;
    if (Array.isArray(value)) return value.map((item) => walk(item, open));
    if (!isRecord(value)) return value;
    const { $ref, $defs: _defs, definitions: _definitions, ...keywords } = value;
    const own: Schema = {};
    const remarks: string[] = [];
    for (const [key, inner] of Object.entries(keywords)) {
      if (key === "__proto__" || (inner === null && !DATA_KEYWORDS.has(key))) continue;
      if (REMARKS.has(key) || USABLE.get(key)?.(inner, value) === false)
        remarks.push(`(${key}: ${JSON.stringify(inner)})`);
      else if (key === "required") own[key] = (inner as unknown[]).map((name) => rename(String(name)));
      else if (NAMED_SCHEMAS.has(key) && isRecord(inner)) own[key] = named(key, inner, open);
      // Two alternatives that were loosened may both fit.
      else if (key === "oneOf") own.anyOf = walk(inner, open);
      else own[key] = DATA_KEYWORDS.has(key) ? inner : walk(inner, open);
    }
    // OpenAPI's way to allow null.
    if (own.nullable === true && own.type) own.type = [...new Set([own.type, "null"].flat())];
    if (own.nullable === true && Array.isArray(own.enum)) own.enum = [...new Set([...own.enum, null])];
    let base: Schema = {};
    if (typeof $ref === "string") {
      const found = target(root, $ref);
      if (found && !open.includes($ref) && parts < MOST_PARTS) base = walk(found, [...open, $ref]) as Schema;
      else {
        if (TYPES.has(found?.type)) base = { type: found?.type };
        remarks.push(open.includes($ref) ? "(Nests: it has the form of the value that holds it.)" : `($ref: ${$ref})`);
      }
    }
    return remarks.reduce(remarked, { ...base, ...own });
  };
  return normalizeMcpInputSchema({ ...flattened(walk(root, ["#"]) as Schema), type: "object" });
}

/** Pi checks each call against the declared schema, and would fail them all if it could not compile that. */
function compiles(parameters: Schema): boolean {
  try {
    validateToolArguments(
      { name: "", description: "", parameters },
      { type: "toolCall", id: "", name: "", arguments: {} },
    );
    return true;
  } catch (error) {
    return (error as Error).message.startsWith("Validation failed");
  }
}

/** For arguments under the server's own names. */
export const schemaForChecks = (schema: Schema): Schema => rewrite(schema, (name) => name);

/** What the model is shown. A parameter whose name providers refuse gets another, and `originals` leads back. */
export function schemaForModel(schema: Schema): { parameters: Schema; originals: Map<string, string> } {
  const originals = new Map<string, string>();
  const rename = (name: string): string => {
    if (isMcpInputSchemaDeclarable({ properties: { [name]: {} } })) return name;
    const alias = `${name.replace(/[^\w.-]+/g, "").slice(0, 50)}_${digestOf(name, 6)}`;
    originals.set(alias, name);
    return alias;
  };
  const parameters = rewrite(schema, rename);
  if (compiles(parameters)) return { parameters, originals };
  const described = propertiesOf(parameters).map(([name, inner]) => [name, { description: JSON.stringify(inner) }]);
  return { parameters: { type: "object", properties: Object.fromEntries(described) }, originals };
}

/** The first few ways in which a value does not fit, or "" if it does or if the schema cannot tell. */
export function misfit(schema: Schema, given: unknown): string {
  const value = rounded(given);
  try {
    if (Value.Check(schema, value)) return "";
    const errors = Value.Errors(schema, value).slice(0, 3);
    return errors.map(({ instancePath, message }) => `${instancePath} ${message}`.trim()).join("; ") || "does not fit";
  } catch {
    return "";
  }
}

export function propertiesOf(schema: Schema): [string, Schema][] {
  const entries = Object.entries(isRecord(schema.properties) ? schema.properties : {});
  return entries.map(([name, property]) => [name, isRecord(property) ? property : {}]);
}
