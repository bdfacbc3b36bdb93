import { Value } from "typebox/value";

export type Schema = Record<string, unknown>;

/** References that each name the next one twice would otherwise fill the memory. */
const MAX_NODES = 100_000;
const DATA_KEYWORDS = new Set(["const", "default", "enum", "examples"]);
const NAMED_SCHEMAS = new Set(["properties", "patternProperties", "dependentSchemas"]);

const isSchema = (value: unknown): value is Schema => typeof value === "object" && value !== null;

function target(root: Schema, reference: string): Schema {
  let found: unknown = reference.startsWith("#/") ? root : undefined;
  for (const step of reference.split("/").slice(1)) {
    const key = decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    found = isSchema(found) && Object.hasOwn(found, key) ? found[key] : undefined;
  }
  if (!isSchema(found)) throw new Error(`its input schema refers to ${reference}, which is not a part of it`);
  return found;
}

/** The schema as providers take it: an object with no `$ref`. Throws why it cannot be had. */
export function schemaForModel(root: Schema): Schema {
  let nodes = 0;
  const inline = (value: unknown, open: string[]): unknown => {
    if (++nodes > MAX_NODES) throw new Error(`its input schema has over ${MAX_NODES} parts once it is written out`);
    if (Array.isArray(value)) return value.map((item) => inline(item, open));
    if (!isSchema(value)) return value;
    const { $ref, $defs: _defs, definitions: _definitions, ...keywords } = value;
    const own = Object.entries(keywords).map(([key, inner]) => {
      if (NAMED_SCHEMAS.has(key) && isSchema(inner))
        return [key, Object.fromEntries(Object.entries(inner).map(([name, schema]) => [name, inline(schema, open)]))];
      return [key, DATA_KEYWORDS.has(key) ? inner : inline(inner, open)];
    });
    if (typeof $ref !== "string") return Object.fromEntries(own);
    if ($ref === "#" || open.includes($ref)) throw new Error(`its input schema is circular at ${$ref}`);
    return { ...(inline(target(root, $ref), [...open, $ref]) as Schema), ...Object.fromEntries(own) };
  };
  const schema = inline(root, []) as Schema;
  if (schema.type !== "object") throw new Error('its input schema is not of the type "object"');
  return schema;
}

export function fits(schema: Schema, value: unknown): boolean {
  return Value.Check(schema, value);
}

/** The first few ways in which a value does not fit, or "" if it does. */
export function misfit(schema: Schema, value: unknown): string {
  if (fits(schema, value)) return "";
  const errors = Value.Errors(schema, value).slice(0, 3);
  return errors.map(({ instancePath, message }) => `${instancePath} ${message}`.trim()).join("; ") || "does not fit";
}

export function propertiesOf(schema: Schema): [string, Schema][] {
  const entries = Object.entries(isSchema(schema.properties) ? schema.properties : {});
  return entries.map(([name, property]) => [name, isSchema(property) ? property : {}]);
}
