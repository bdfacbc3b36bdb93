// What a node takes from the recipe's parameters and from other nodes, by a template or by its "source".

import { nearest } from "../../../base/suggest";
import { quote, quotedSeries } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { didYouMean } from "../../../rules/near-miss";
import { NodeIndexes } from "../../../rules/node-index";
import { Node, textItems } from "../../../syntax/node";
import { argumentOf, assertionOf, coreActionOf, groupOf, jsonPathsOf, typeWantedOf } from "../model/core-actions";
import { hasTemplate, jsonPathKeys, referencesIn, templatesIn } from "../model/expressions";
import { MUST_FAIL } from "./core-actions";
import { Paths } from "./paths";

const MALFORMED = rule(
  "farmslot.template_malformed",
  ERROR,
  'A template that begins "{{params." or "{{outputs." is not well formed.',
  "A path is keys joined by dots, with [n] for an index and no spaces.",
);
const UNKNOWN = rule(
  "farmslot.template_unknown",
  ERROR,
  "A template names a parameter that the recipe does not declare.",
  "It can never have a value, so farmslot refuses every run.",
);
const OPTIONAL = rule(
  "farmslot.template_optional",
  WARNING,
  "A template names a parameter that is not required and has no default.",
  "farmslot refuses a run that leaves it out, even if the node would not run.",
);
const NO_OUTPUT = rule(
  "farmslot.output_unknown",
  ERROR,
  'A "source" or a template names a node that is not there or has not run by then, or a field that its output lacks.',
  "The node fails whenever it runs.",
).softened("a JSON path names the field, which then reads as absent");

/** An assertion with a path reads a field of the output instead. */
function readsStream(step: Node): bool {
  const assertion = assertionOf(step);
  if (!assertion) return argumentOf(step, "contains") !== null || argumentOf(step, "match") !== null;
  const path = argumentOf(assertion, "path");
  return assertion.isMapping && !groupOf(assertion) && (!path || path.text === "$");
}

/** The types that a schema allows; none if it does not say. */
function typesIn(schema: Node | null): string[] {
  const type = schema ? schema.get("type") : null;
  if (type && type.isText) return [type.text];
  return textItems(type).map<string>((item: Node): string => item.text);
}

/** The type that a field of a node's output always has, if it has one. */
function typesOfOutput(node: Node, keys: string[]): string[] {
  const action = coreActionOf(node);
  if (action && keys.length === 1) return ["object"];
  const index = action && keys.length === 2 ? action.outputs.indexOf(keys[1]) : -1;
  return index >= 0 && action!.outputTypes[index] !== "" ? [action!.outputTypes[index]] : [];
}

export class Reads {
  private readonly indexes: NodeIndexes = new NodeIndexes();
  private readonly warned: Set<Node> = new Set<Node>();

  constructor(
    private readonly schema: Node | null,
    private readonly paths: Paths,
    private readonly findings: Findings,
  ) {}

  check(step: Node): void {
    const values = templatesIn(step, []);
    for (let i = 0; i < values.length; i++) this.checkTemplates(values[i], step);
    const action = coreActionOf(step);
    const source = action && action.required.includes("source") ? argumentOf(step, "source") : null;
    const earlier = source && source.isText && !hasTemplate(source) ? this.earlier(source.text, source, step) : null;
    if (!earlier) return;
    const stream = step.textAt("stream");
    if (action!.name === "assert_exit_code") this.checkField(earlier, "exitCode", source!, false);
    else if (action!.name === "assert_output" && readsStream(step) && !(stream && hasTemplate(stream)))
      this.checkField(earlier, stream ? stream.text : "stdout", stream ? stream : source!, false);
    const paths = jsonPathsOf(step);
    for (let i = 0; i < paths.length; i++) {
      const keys = !hasTemplate(paths[i]) ? jsonPathKeys(paths[i].text) : null;
      if (keys && keys.length > 0) this.checkField(earlier, keys[0], paths[i], true);
    }
  }

  private checkTemplates(value: Node, step: Node): void {
    const references = referencesIn(value.text);
    for (let i = 0; i < references.length && !this.findings.isFull; i++) {
      const reference = references[i];
      if (reference.end < 0)
        this.findings
          .add(
            MALFORMED,
            value,
            `${quote(value.text.slice(reference.start, reference.start + 40))} is not a valid template`,
          )
          .help('write it like "{{params.name}}", with no spaces');
      else {
        const keys = reference.keys;
        const types = reference.isParameter
          ? typesIn(this.checkParameter(keys, value))
          : this.checkOutput(keys, value, step);
        if (reference.start === 0 && reference.end === value.text.length) this.checkType(types, value, step);
      }
    }
  }

  /** A string that is one whole template keeps the type of its value. */
  private checkType(types: string[], value: Node, step: Node): void {
    const wanted = typeWantedOf(value, step);
    if (wanted === "" || types.length === 0 || types.includes(wanted) || types.includes("null")) return;
    const isText = wanted === "string";
    if (!isText && types.includes("integer")) return;
    const demand = `${quote(value.name)} must be ${isText ? "text" : "a number"}`;
    this.findings
      .add(MUST_FAIL, value, `${demand}, but this template has the type ${quotedSeries(types, "or")}`)
      .help(isText ? 'to make a number text, write more beside it, as in "exit {{…}}"' : "name a value that is one");
  }

  /** Gives the types that the value can have; none if they are not known. */
  private checkOutput(keys: string[], value: Node, step: Node): string[] {
    const earlier = this.earlier(keys[0], value, step);
    if (!earlier) return [];
    if (keys.length > 1) this.checkField(earlier, keys[1], value, false);
    return typesOfOutput(earlier, keys);
  }

  /** Gives the schema of the value, if it has one. */
  private checkParameter(keys: string[], value: Node): Node | null {
    let schema = this.schema;
    for (let i = 0; i < keys.length; i++) {
      if (schema && !schema.isMapping) return null;
      const properties = schema ? schema.mapping("properties") : null;
      const declared = this.indexes.get(properties, keys[i]);
      if (!declared) {
        const others = schema ? schema.get("additionalProperties") : null;
        if (i > 0 && !(others && others.isFalse)) return null;
        const meant = properties ? nearest(keys[i], this.indexes.of(properties).names) : null;
        this.findings
          .add(UNKNOWN, value, `the recipe has no parameter ${quote(keys.slice(0, i + 1).join("."))}`)
          .help(didYouMean(meant, 'declare it in "paramsSchema", or correct the name'));
        return null;
      }
      if (i === 0) this.checkAlwaysThere(declared, value);
      schema = declared;
    }
    return schema;
  }

  private checkAlwaysThere(declared: Node, value: Node): void {
    const required = this.schema!.get("required");
    const isRequired = required !== null && this.indexes.of(required).has(declared.name);
    if (isRequired || declared.has("default") || this.warned.has(declared)) return;
    this.warned.add(declared);
    this.findings
      .add(OPTIONAL, value, `a run without the optional parameter ${quote(declared.name)} is refused`)
      .related(declared, "declared here")
      .help('list it in "required", or give it a "default"');
  }

  /** The node of that id, if it may have an output by the time that `step` runs. */
  private earlier(id: string, place: Node, step: Node): Node | null {
    const node = this.paths.node(id);
    if (node && this.paths.mayPrecede(node, step)) return node;
    if (node)
      this.findings
        .add(NO_OUTPUT, place, `${quote(id)} has no output when ${quote(step.name)} runs`)
        .related(node.key!, "that node")
        .help("name a node that runs before this one, or reorder them");
    else
      this.findings
        .add(NO_OUTPUT, place, `the recipe has no node ${quote(id)}`)
        .help(didYouMean(nearest(id, this.paths.ids), "add it, or correct the name"));
    return null;
  }

  private checkField(node: Node, field: string, place: Node, mayBeAbsent: bool): void {
    const action = coreActionOf(node);
    if (!action || action.outputs.includes(field)) return;
    this.findings
      .add(NO_OUTPUT, place, `the output of ${quote(node.name)} has no ${quote(field)}`)
      .help(didYouMean(nearest(field, action.outputs), `it has ${quotedSeries(action.outputs, "and")}`))
      .softenIf(mayBeAbsent);
  }
}
