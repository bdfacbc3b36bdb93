// template.yaml. Its reader takes any scalar for text, as written, so the walker cannot hold it against its table.

import { Edition } from "../../../base/editions";
import { nearest } from "../../../base/suggest";
import { quote, quotedSeries, series } from "../../../base/wording";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { DataFile } from "../../../model/files/data-file";
import { parsedRoot } from "../../../rules/files/readability";
import { keysOf } from "../../../shapes/match";
import { Span } from "../../../snapshot/source";
import { listItems, mappingValues, Node } from "../../../syntax/node";
import { INVALID, TEMPLATE_TABLE, UNKNOWN_KEY, VARIABLE, VARIABLE_TYPE } from "../tables";

const KEYS = keysOf(TEMPLATE_TABLE, Edition.All);
const VARIABLE_KEYS = keysOf(VARIABLE, Edition.All);
const TYPES = VARIABLE_TYPE.choices;

export class Variable {
  type: string = "string";
  fallback: Node | null = null;
  prompt: Node | null = null;
  choices: string[] = [];
  /** An earlier boolean. While that is false, this needs no value. */
  when: Node | null = null;

  constructor(readonly nameNode: Node) {}

  get name(): string {
    return this.nameNode.text;
  }
}

export class TemplateManifest {
  name: Node | null = null;
  description: Node | null = null;
  /** In order, by name. */
  readonly variables: Map<string, Variable> = new Map<string, Variable>();
  isSound: bool = true;

  constructor(
    file: DataFile,
    private readonly findings: Findings,
  ) {
    const root = parsedRoot(findings, file);
    this.isSound = root !== null;
    if (root && !root.isNull && this.isMapping(root, KEYS)) this.read(root);
  }

  private read(root: Node): void {
    const version = root.get("version");
    if (version && version.text !== "1") this.refuse(version, '"version" must be 1', "there is no other");
    this.name = this.scalar(root.get("name"));
    this.description = this.scalar(root.get("description"));
    const entries = this.list(root.get("variables"));
    for (let i = 0; i < entries.length && !this.findings.isFull; i++)
      if (this.isMapping(entries[i], VARIABLE_KEYS)) this.readVariable(entries[i]);
  }

  private readVariable(entry: Node): void {
    const name = entry.get("name");
    if (!name || name.isNull || name.text === "") {
      this.refuse(entry, "a variable needs a name", 'add "name"');
      return;
    }
    if (!this.scalar(name)) return;
    const variable = new Variable(name);
    const type = entry.get("type");
    if (type && TYPES.includes(type.text)) variable.type = type.text;
    else if (type)
      this.refuse(type, `"type" must be ${quotedSeries(TYPES, "or")}`, "change it").suggest(
        type,
        nearest(type.text, TYPES),
      );
    variable.fallback = this.scalar(entry.get("default"));
    variable.prompt = this.scalar(entry.get("prompt"));
    const choices = this.list(entry.get("choices"));
    for (let i = 0; i < choices.length; i++) {
      if (choices[i].isNull) this.refuse(choices[i], "a choice cannot be null", "put it in quotes");
      else if (this.scalar(choices[i])) variable.choices.push(choices[i].text);
    }
    const given = entry.get("choices");
    if (variable.type === "choice" && (!given || given.isNull || (given.isList && choices.length === 0)))
      this.refuse(type!, "a choice needs something to choose from", 'list the "choices"');
    const when = this.scalar(entry.get("when"));
    variable.when = when;
    if (when && !(this.variables.has(when.text) && this.variables.get(when.text).type === "boolean"))
      this.refuse(when, `${quote(when.text)} is no boolean that comes before this variable`, "declare it first");
    if (!this.variables.has(name.text)) this.variables.set(name.text, variable);
    else this.refuse(name, `another variable is named ${quote(name.text)} too`, "rename one of them");
  }

  private refuse(span: Span, message: string, help: string): Diagnostic {
    this.isSound = false;
    return this.findings.add(INVALID, span, message).help(help);
  }

  private isMapping(node: Node, keys: string[]): bool {
    if (!node.isMapping) this.refuse(node, "this must be a mapping", `its keys are ${series(keys, "and")}`);
    const values = mappingValues(node);
    for (let i = 0; i < values.length && !this.findings.isFull; i++) {
      const meant = !keys.includes(values[i].name) ? nearest(values[i].name, keys) : null;
      if (meant !== null)
        this.findings
          .add(UNKNOWN_KEY, values[i].key!, `${quote(values[i].name)} is ignored`)
          .suggest(values[i].key!, meant);
    }
    return node.isMapping;
  }

  private scalar(node: Node | null): Node | null {
    if (!node || node.isNull) return null;
    if (!node.isList && !node.isMapping) return node;
    this.refuse(node, "this must be text", 'put it in quotes, as YAML reads "{{" as a mapping');
    return null;
  }

  private list(node: Node | null): Node[] {
    if (node && !node.isNull && !node.isList)
      this.refuse(node, `${quote(node.name)} must be a list`, 'begin each item with "- "');
    return listItems(node);
  }
}
