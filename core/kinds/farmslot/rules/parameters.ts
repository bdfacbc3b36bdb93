// Parameter schemas, and whether values fit them.

import { Edition } from "../../../base/editions";
import { nearest } from "../../../base/suggest";
import { quote, quotedSeries } from "../../../base/wording";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { rule, tableRule } from "../../../diagnostics/rule";
import { canonical } from "../../../model/resolved/differences";
import { Value } from "../../../model/resolved/value";
import { NodeIndex, NodeIndexes } from "../../../rules/node-index";
import { nameOf } from "../../../shapes/describe";
import { Walker } from "../../../shapes/walker";
import { Span } from "../../../snapshot/source";
import { findJsRegexFault } from "../../../syntax/js-regex";
import { Kind, listHas, listItems, mappingValues, Node, textItems, trimmedTexts } from "../../../syntax/node";
import { hasTemplate } from "../model/expressions";
import { PROPERTY_TABLE, ROOT_SCHEMA, SCHEMA_INVALID } from "../tables";

const MISFIT = rule(
  "farmslot.parameter_invalid",
  ERROR,
  "A parameter is missing, is not declared, or does not fit its schema.",
  "farmslot checks each action's and each call's parameters before it runs any.",
).softened("the schema may come from a library outside these files");

function refuse(span: Span, message: string, findings: Findings): Diagnostic {
  return findings.add(tableRule(SCHEMA_INVALID), span, message);
}

/** An adapter's schema adds to its action's, so it `isOpen`. */
export function checkRootSchema(schema: Node | null, isOpen: bool, findings: Findings): void {
  if (!schema || !schema.isMapping) return;
  checkSchema(schema, findings);
  const type = schema.get("type");
  const others = schema.get("additionalProperties");
  if (type && type.text !== "object")
    refuse(type, 'the "type" of a parameter schema must be "object"', findings).help(
      'put the parameters under "properties"',
    );
  if (!isOpen && (!others || others.isTrue))
    refuse(others ? others : schema, 'a parameter schema must have "additionalProperties": false', findings).help(
      "declare each parameter",
    );
  for (let i = 0; i < schema.items.length; i++) {
    const key = schema.items[i].name;
    if (!ROOT_SCHEMA.field(key, Edition.All) && PROPERTY_TABLE.field(key, Edition.All))
      refuse(schema.items[i].key!, `${quote(key)} belongs in a parameter, not at the top of a schema`, findings).help(
        "move or remove it",
      );
  }
}

function checkSchema(schema: Node, findings: Findings): void {
  new Walker(findings).check(schema, PROPERTY_TABLE);
  const properties = mappingValues(schema.get("properties"));
  for (let i = 0; i < properties.length && !findings.isFull; i++) checkSchema(properties[i], findings);
  const items = schema.mapping("items");
  if (items) checkSchema(items, findings);
  else if (hasType(schema, "array") && !schema.has("items"))
    refuse(schema, 'an array needs "items"', findings).help("say what its items are");

  const declared = NodeIndex.of(schema.get("properties"));
  const required = textItems(schema.get("required"));
  for (let i = 0; i < required.length; i++) {
    if (!declared.has(required[i].text))
      refuse(required[i], `${quote(required[i].text)} is not among the "properties"`, findings)
        .help("declare it")
        .suggest(required[i], nearest(required[i].text, declared.names));
  }
  const choices = listItems(schema.get("enum"));
  const seen = new Set<string>();
  for (let i = 0; i < choices.length; i++) {
    const choice = canonical(Value.written(choices[i]));
    if (seen.has(choice)) refuse(choices[i], '"enum" has this value twice', findings).help("keep one of them");
    else if (!fitsType(choices[i], schema))
      refuse(choices[i], "this value is not of the parameter's type", findings).help("change one of them");
    seen.add(choice);
  }
  const pattern = schema.textAt("pattern");
  const fault = pattern ? findJsRegexFault(pattern.text) : null;
  if (fault !== null) refuse(pattern!, `this is no regex: ${fault}`, findings).help("correct it");
  const fallback = schema.get("default");
  const problem = fallback ? misfitOf(fallback, schema, false) : null;
  if (problem !== null) refuse(fallback!, `the default ${problem}`, findings).help("change it, or the schema");
}

function hasType(schema: Node, name: string): bool {
  const type = schema.get("type");
  return type !== null && (type.text === name || listHas(type, name));
}

function fitsType(value: Node, schema: Node): bool {
  if (!schema.has("type")) return true;
  if (value.kind === Kind.Number)
    return hasType(schema, "number") || (value.number === floor(value.number) && hasType(schema, "integer"));
  if (value.isNull) return false;
  return hasType(schema, value.isString ? "string" : value.isList ? "array" : value.isMapping ? "object" : "boolean");
}

function bound(schema: Node, key: string): f64 {
  const limit = schema.get(key);
  return limit && limit.kind === Kind.Number ? limit.number : NaN;
}

function identityOf(value: Node): string {
  return value.isList || value.isMapping ? canonical(Value.written(value)) : value.asKey;
}

/** Longer lists of choices are not searched for each value. */
const MAX_CHOICES = 256;

/** What is wrong with a value itself, to follow its name. */
function misfitOf(value: Node, schema: Node, isExact: bool): string | null {
  if (!fitsType(value, schema)) {
    const type = schema.get("type")!;
    return `must be of the type ${type.isList ? quotedSeries(trimmedTexts(type), "or") : quote(type.text)}`;
  }
  const choices = isExact || value.items.length === 0 ? listItems(schema.get("enum")) : <Node[]>[];
  let isListed: bool = choices.length === 0 || (!isExact && choices.length > MAX_CHOICES);
  for (let i = 0; i < choices.length && !isListed; i++)
    isListed = choices[i].kind === value.kind && identityOf(choices[i]) === identityOf(value);
  if (!isListed)
    return `must be ${quotedSeries(
      choices.map<string>((choice: Node): string => choice.text),
      "or",
    )}`;
  if (value.kind === Kind.Number && value.number < bound(schema, "minimum"))
    return `must be at least ${schema.get("minimum")!.text}`;
  if (value.isList && value.items.length < bound(schema, "minItems"))
    return `must have at least ${schema.get("minItems")!.text} items`;
  if (value.isList && value.items.length > bound(schema, "maxItems"))
    return `must have at most ${schema.get("maxItems")!.text} items`;
  return null;
}

/** Holds values against schemas. Many nodes may share one, so each is indexed once. */
export class Fitting {
  /** The schema at hand is surely the one that counts. */
  isSure: bool = true;
  /** For the actions' lists of results. */
  readonly lists: NodeIndexes = new NodeIndexes();
  private readonly properties: Map<Node, NodeIndex> = new Map<Node, NodeIndex>();
  private readonly demands: Map<Node, Node[]> = new Map<Node, Node[]>();

  /** The values that surely do not fit, and the owners that lack one. */
  readonly faulty: Set<Span> = new Set<Span>();
  /** With `isFilled`: each string that has a pattern, followed by that pattern. */
  readonly unmatched: Node[] = [];

  constructor(
    private readonly findings: Findings,
    /** The values are those of a run, where nothing is a template and nothing is passed over. */
    readonly isFilled: bool = false,
  ) {}

  report(span: Span, message: string): Diagnostic {
    if (this.isSure) this.faulty.add(span);
    return this.findings.add(MISFIT, span, message).softenIf(!this.isSure);
  }

  /** With no schema, there are no parameters. `owner` is where a missing one is reported. */
  checkAll(values: Node[], owner: Span, schema: Node | null, isOpen: bool = false): void {
    const declared = schema ? this.propertiesOf(schema) : new NodeIndex();
    const given = new Set<string>();
    for (let i = 0; i < values.length && !this.findings.isFull; i++) {
      const name = values[i].name;
      given.add(name);
      if (declared.has(name)) this.checkOne(values[i], declared.get(name)!);
      else if (!isOpen) {
        const meant = nearest(name, declared.names);
        if (meant !== null) given.add(meant);
        if (meant !== null && this.isSure) this.faulty.add(owner);
        this.report(values[i].key!, `there is no parameter ${quote(name)}`)
          .help("remove it, or declare it")
          .suggest(values[i].key!, meant);
      }
    }
    const demands = schema ? this.demands.get(schema) : <Node[]>[];
    for (let i = 0; i < demands.length && !this.findings.isFull; i++) {
      if (!given.has(demands[i].text))
        this.report(owner, `the parameter ${quote(demands[i].text)} is missing`)
          .related(demands[i], "required here")
          .help("add it");
    }
  }

  private propertiesOf(schema: Node): NodeIndex {
    if (!this.properties.has(schema)) {
      const declared = NodeIndex.of(schema.get("properties"));
      const required = textItems(schema.get("required"));
      const demands: Node[] = [];
      // Defaults apply first, and a name that is not declared is the schema's own fault.
      for (let i = 0; i < required.length; i++)
        if (declared.has(required[i].text) && !declared.get(required[i].text)!.has("default"))
          demands.push(required[i]);
      this.properties.set(schema, declared);
      this.demands.set(schema, demands);
    }
    return this.properties.get(schema);
  }

  private checkOne(value: Node, schema: Node): void {
    if (!this.isFilled && hasTemplate(value)) return;
    const pattern = this.isFilled && value.isString ? schema.get("pattern") : null;
    if (pattern) {
      this.unmatched.push(value);
      this.unmatched.push(pattern);
    }
    const problem = misfitOf(value, schema, this.isFilled);
    const items = schema.get("items");
    const others = schema.get("additionalProperties");
    if (problem !== null)
      this.report(value, `${nameOf(value)} ${problem}`)
        .related(schema, "declared here")
        .help("change the value");
    else if (value.isMapping) this.checkAll(value.items, value, schema, !others || !others.isFalse);
    else for (let i = 0; items && i < value.items.length; i++) this.checkOne(value.items[i], items);
  }
}
