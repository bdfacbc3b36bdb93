import { JsonWriter } from "../../base/json-writer";
import { MAX_ANSWER_BYTES } from "../../base/limits";
import { Form, joinProse, Value } from "../../model/resolved/value";
import { Source } from "../../snapshot/source";
import { Node, trimmedTexts } from "../../syntax/node";
import { writeNode } from "../../syntax/node-json";
import { Mask } from "./mask";

/** Writes a recipe's values as JSON. All of the author's text goes through it. */
export class ValueWriter {
  /** Why there is no answer after all. */
  problem: string | null = null;

  constructor(
    readonly json: JsonWriter,
    /** Null for true values. */
    readonly mask: Mask | null,
  ) {}

  /** Ask in each loop whose output is not bounded by the input. */
  get isOpen(): bool {
    if (this.json.out.length > MAX_ANSWER_BYTES) this.fail(`the answer would be over ${MAX_ANSWER_BYTES >> 20} MiB`);
    return this.problem === null;
  }

  fail(problem: string): void {
    if (this.problem === null) this.problem = problem;
  }

  /** A scalar's text. */
  text(node: Node): string {
    return this.mask ? this.mask!.text(node) : node.text;
  }

  fileText(source: Source): string {
    return this.mask ? this.mask!.stretch(source.span(0, source.length)) : source.text;
  }

  name(name: string): string {
    return this.mask ? this.mask!.name(name) : name;
  }

  writeNames(key: string, names: string[]): void {
    this.json.key(key).array();
    for (let i = 0; i < names.length && this.isOpen; i++) this.json.string(this.name(names[i]));
    this.json.endArray();
  }

  /** A list of names as written, if there is one. */
  writeList(key: string, list: Node | null): void {
    if (list) this.writeNames(key, trimmedTexts(list));
  }

  /** A key with a resolved value, if there is one. */
  writeField(key: string, value: Value | null): void {
    if (!value) return;
    this.json.key(key);
    this.writeValue(value);
  }

  /** The fields of a group, into an open object. */
  writeFields(group: Value): void {
    const fields = group.items;
    for (let i = 0; i < fields.length && this.isOpen; i++) this.writeField(this.name(fields[i].key), fields[i]);
  }

  writeValue(value: Value): void {
    const json = this.json;
    if (value.form === Form.Written) this.writeWritten(value.node!);
    else if (value.form === Form.Name) json.string(this.name(value.text));
    else if (value.form === Form.Default) json.raw(value.text);
    else if (value.form === Form.Prose) {
      const parts: string[] = [];
      for (let i = 0; i < value.items.length; i++) parts.push(this.text(value.items[i].node!).trim());
      json.string(joinProse(parts));
    } else if (value.form === Form.List) {
      json.array();
      for (let i = 0; i < value.items.length && this.isOpen; i++) this.writeValue(value.items[i]);
      json.endArray();
    } else {
      json.object();
      this.writeFields(value);
      json.endObject();
    }
  }

  private writeWritten(node: Node): void {
    const json = this.json;
    if (node.isMapping) {
      json.object();
      for (let i = 0; i < node.items.length && this.isOpen; i++) {
        json.key(this.name(node.items[i].name));
        this.writeWritten(node.items[i]);
      }
      json.endObject();
    } else if (node.isList) {
      json.array();
      for (let i = 0; i < node.items.length && this.isOpen; i++) this.writeWritten(node.items[i]);
      json.endArray();
    } else if (this.mask && this.mask!.covers(node)) json.string(this.text(node));
    else writeNode(json, node);
  }
}
