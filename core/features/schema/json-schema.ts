import { Edition } from "../../base/editions";
import { NAMES_AGENTS_BY_FILE, REFUSES_EMPTY_PI } from "../../base/hosts";
import { JsonWriter } from "../../base/json-writer";
import { Profile } from "../../base/profiles";
import { words } from "../../base/wording";
import { Severity } from "../../diagnostics/level";
import { CATALOGUE } from "../../diagnostics/rule";
import { NOT_BLANK } from "../../shapes/formats";
import { Shape, Type } from "../../shapes/shape";

/** JSON Schema's names for the types from `Type.String` to `Type.Mapping`. */
const TYPE_NAMES = words("string string boolean integer number string array object");

/** A demand on one mapping that a rule makes, not the table, and that a schema can make too. */
class RuleDemand {
  constructor(
    readonly codeStem: string,
    readonly editions: Edition,
    readonly keyword: string,
    readonly value: string,
  ) {}
}

const RULE_DEMANDS: RuleDemand[] = [
  new RuleDemand("agent", Edition.All & ~NAMES_AGENTS_BY_FILE, "required", '["name"]'),
  new RuleDemand("pi", REFUSES_EMPTY_PI, "minProperties", "1"),
  new RuleDemand(
    "judge.on.match",
    Edition.All,
    "patternProperties",
    '{"^(environment|runtime_group)$|(^|[.])pattern_id$":false}',
  ),
];

/** Writes shapes as JSON Schema, draft 7. A demand is left out unless breaking it is an error under every profile. */
export class SchemaWriter {
  constructor(
    private readonly json: JsonWriter,
    private readonly edition: Edition,
  ) {}

  /** Writes a shape's keywords into an open object. */
  keywords(shape: Shape): JsonWriter {
    const json = this.json;
    if (shape.key !== "") json.field("description", shape.description);
    if (shape.fallback !== "") json.key("default").raw(shape.fallback);
    if (shape.type === Type.Any || !this.isError(shape.invalidCode)) return json;
    if (shape.type === Type.Refused) return json.key("not").raw("{}");
    if (shape.type === Type.Variants) return this.variants(shape);

    const type = TYPE_NAMES[shape.type - Type.String];
    if (shape.isNullable) json.key("type").strings([type, "null"]);
    else json.field("type", type);
    this.bounds(shape);
    if (shape.type === Type.Choice) json.key("enum").strings(shape.choicesIn(this.edition));
    else if (shape.type === Type.Mapping) this.mapping(shape);
    else if (shape.type !== Type.List) this.patterns(shape);
    else {
      this.schema("items", shape.item!);
      if (this.demands(shape.uniqueIn, shape.repeatCode)) json.key("uniqueItems").boolean(true);
    }
    return json;
  }

  private schema(key: string, shape: Shape): void {
    this.json.key(key).object();
    this.keywords(shape).endObject();
  }

  private isError(code: string): bool {
    return CATALOGUE.has(code) && CATALOGUE.get(code).severity(this.edition, Profile.Local) === Severity.Error;
  }

  private demands(editions: Edition, code: string): bool {
    return (editions & this.edition) !== 0 && this.isError(code);
  }

  private bounds(shape: Shape): void {
    const type = shape.type;
    const isNumber = type === Type.Integer || type === Type.Number;
    const measure = isNumber ? "imum" : type === Type.List ? "Items" : type === Type.Mapping ? "Properties" : "Length";
    if (isFinite(shape.min))
      this.json.key(shape.isMinExclusive ? "exclusiveMinimum" : `min${measure}`).number(shape.min);
    if (isFinite(shape.max)) this.json.key(`max${measure}`).number(shape.max);
  }

  private patterns(shape: Shape): void {
    const format = shape.format;
    const hasFormat = format !== null && this.demands(shape.formatIn, shape.formatCode);
    if (hasFormat) this.json.field("pattern", format!.pattern);
    if (shape.type !== Type.Text) return;
    if (hasFormat) this.json.key("allOf").array().object().field("pattern", NOT_BLANK.pattern).endObject().endArray();
    else this.json.field("pattern", NOT_BLANK.pattern);
  }

  private variants(shape: Shape): JsonWriter {
    const json = this.json.key("anyOf").array();
    let tag = "";
    let taken: string[] = [];
    for (let i = 0; i < shape.fields.length; i++) {
      const variant = shape.fields[i];
      if (!(variant.editions & this.edition)) continue;
      json.object();
      this.keywords(variant);
      if (variant.tag !== "") {
        tag = variant.tag;
        taken = taken.concat(variant.field(tag, Edition.All)!.choices);
      } else if (tag !== "") {
        // The first variant that fits decides, so a later one must not let in what that one refuses.
        json.key("not").object().key("required").strings([tag]).key("properties").object();
        json.key(tag).object().key("enum").strings(taken).endObject().endObject().endObject();
      }
      json.endObject();
    }
    if (shape.isNullable) json.raw('{"type":"null"}');
    return json.endArray();
  }

  private mapping(shape: Shape): void {
    const json = this.json;
    const required: string[] = [];
    const pairs = new JsonWriter().array();
    json.key("properties").object();
    for (let i = 0; i < shape.fields.length; i++) {
      const field = shape.fields[i];
      if (!(field.editions & this.edition)) continue;
      this.schema(field.key, field);
      if (this.demands(field.requiredIn, field.missingCode)) {
        if (!shape.field(field.alternative, this.edition)) required.push(field.key);
        else pairs.raw(`{"anyOf":[{"required":["${field.key}"]},{"required":["${field.alternative}"]}]}`);
      }
      if (field.rival !== "") pairs.raw(`{"not":{"required":["${field.key}","${field.rival}"]}}`);
    }
    json.endObject();
    if (required.length > 0) json.key("required").strings(required);
    if (pairs.out.length > 1) json.key("allOf").raw(pairs.endArray().toString());
    for (let i = 0; i < RULE_DEMANDS.length; i++) {
      const demand = RULE_DEMANDS[i];
      if (demand.codeStem === shape.codeStem && demand.editions & this.edition)
        json.key(demand.keyword).raw(demand.value);
    }

    const free = shape.item;
    const keys = shape.keyFormat;
    if (free && free.editions & this.edition) {
      if (free.type !== Type.Any) this.schema("additionalProperties", free);
      if (keys && this.isError(shape.formatCode))
        json.key("propertyNames").object().field("pattern", keys.pattern).endObject();
    } else if (this.isError(shape.unknownCode)) json.key("additionalProperties").boolean(false);
  }
}
