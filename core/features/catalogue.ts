import { EDITION_NAMES, EDITIONS, Edition } from "../base/editions";
import { JsonWriter } from "../base/json-writer";
import { PROFILE_NAMES } from "../base/profiles";
import { words } from "../base/wording";
import { CATALOGUE, Rule } from "../diagnostics/rule";
import { FILE_KINDS, Syntax } from "../model/files/file-kinds";
import { codeOf, editionsOf, Problem, TABLES, Table } from "../shapes/codes";
import { describeShape } from "../shapes/describe";
import { Shape, Type } from "../shapes/shape";
import { Request } from "./operation";

/** In the order of `Severity` and of `Problem`. */
const SEVERITIES = words("off warning error");
const PROBLEMS = words("invalid missing unknown repeat format rival");

/** Answer: `{rules, fields}`, every code and every field of every table. */
export function catalogue(_request: Request, json: JsonWriter): void {
  const rules = CATALOGUE.values();
  json.object().key("rules").array();
  for (let i = 0; i < rules.length; i++) writeRule(json, rules[i]);
  json.endArray().key("fields").array();
  for (let i = 0; i < TABLES.length; i++) writeFields(json, TABLES[i], "", TABLES[i].root, Edition.All);
  json.endArray().endObject();
}

function writeRule(json: JsonWriter, rule: Rule): void {
  json.object().field("code", rule.code).field("summary", rule.summary).field("basis", rule.basis);
  json.key("fromTable").boolean(rule.isFromTable);
  if (rule.softenedWhen !== "") json.field("softenedWhen", rule.softenedWhen);
  json.key("severity").object();
  for (let i = 0; i < EDITIONS.length; i++) {
    json.key(EDITION_NAMES[i]).object();
    for (let profile = 0; profile < PROFILE_NAMES.length; profile++) {
      json.field(PROFILE_NAMES[profile], SEVERITIES[rule.severity(EDITIONS[i], profile)]);
    }
    json.endObject();
  }
  json.endObject().endObject();
}

function writeEditions(json: JsonWriter, key: string, editions: Edition): void {
  json.key(key).array();
  for (let i = 0; i < EDITIONS.length; i++) if (editions & EDITIONS[i]) json.string(EDITION_NAMES[i]);
  json.endArray();
}

function writeFields(json: JsonWriter, table: Table, path: string, shape: Shape, outer: Edition): void {
  const editions = shape.editions & outer;
  if (editions === Edition.None) return;
  json.object().field("table", table.name).field("path", path).field("description", shape.description);
  json.key("isNamed").boolean(shape.key !== "");
  json.field("accepts", describeShape(shape, editions, isJson(table)));
  const format = shape.format ? shape.format : shape.keyFormat;
  if (format) json.field(shape.format ? "format" : "keyFormat", format.description);
  if (shape.fallback !== "") json.field("default", shape.fallback);
  if (shape.rival !== "") json.field("rival", shape.rival);
  if (shape.alternative !== "") json.field("alternative", shape.alternative);
  writeEditions(json, "editions", editions);
  writeEditions(json, "requiredIn", shape.requiredIn & editions);
  json.key("codes").object();
  for (let problem = Problem.Invalid; problem <= Problem.Rival; problem++) {
    if (editionsOf(shape, problem) & editions) json.field(PROBLEMS[problem], codeOf(shape, problem));
  }
  json.endObject().endObject();

  const prefix = path === "" ? "" : `${path}.`;
  for (let i = 0; i < shape.fields.length; i++) {
    const field = shape.fields[i];
    writeFields(json, table, field.key === "" ? path + tagOf(field) : prefix + field.key, field, editions);
  }
  const item = shape.item;
  if (item && item.type !== Type.Any) {
    writeFields(json, table, shape.type === Type.List ? `${path}[]` : `${prefix}*`, item, editions);
  }
}

function isJson(table: Table): bool {
  for (let i = 0; i < FILE_KINDS.length; i++)
    if (FILE_KINDS[i].table === table.root) return FILE_KINDS[i].syntax === Syntax.Json;
  return false;
}

/** Tells a variant from its fellows, as in `suites[](git)`. */
function tagOf(variant: Shape): string {
  const tag = variant.field(variant.tag, Edition.All);
  return tag && tag.requiredIn ? `(${tag.choices.join("|")})` : "";
}
