import { valueIn } from "../../base/maps";
import { Shape } from "../../shapes/shape";
import { Node, textItems } from "../../syntax/node";

const BLANK_LINE = "\n\n";
/** A group with more fields gets an index. */
const MAX_SCANNED_FIELDS = 12;
const NO_VALUES: Value[] = [];

export const enum Form {
  /** `node`, of any kind, as it is written. */
  Written,
  /** `text`: a name, a path or a choice. */
  Name,
  /** `text` is JSON: a table's default. */
  Default,
  /** Its `items` are written texts that follow each other. */
  Prose,
  List,
  /** Its `items` have keys. */
  Group,
}

/** A value after inheritance, with where it comes from. JSON, hovers and comparisons all walk trees of these. */
export class Value {
  /** Its name in its group. */
  key: string = "";
  text: string = "";
  /** The field that it was last written under, where a table has one. */
  shape: Shape | null = null;
  /** Its index in its group. */
  private place: i32 = 0;
  private children: Value[] | null = null;
  private byKey: Map<string, Value> | null = null;

  private constructor(
    readonly form: Form,
    /** What an author wrote; of a group or of prose, the nearest part. Null for a default. */
    public node: Node | null,
  ) {}

  static written(node: Node): Value {
    return new Value(Form.Written, node);
  }

  static named(text: string, node: Node | null = null): Value {
    const value = new Value(Form.Name, node);
    value.text = text;
    return value;
  }

  static byDefault(json: string): Value {
    const value = new Value(Form.Default, null);
    value.text = json;
    return value;
  }

  static prose(node: Node): Value {
    return new Value(Form.Prose, node).add(Value.written(node));
  }

  /** The names of a written list; none if there is no list. */
  static names(list: Node | null): Value {
    return new Value(Form.List, list);
  }

  static list(items: Value[], node: Node | null = null): Value {
    const value = new Value(Form.List, node);
    value.children = items;
    return value;
  }

  static group(node: Node | null = null): Value {
    return new Value(Form.Group, node);
  }

  /** A written list's are made on first use, since many agents may inherit a long one. */
  get items(): Value[] {
    if (!this.children && this.form === Form.List)
      this.children = textItems(this.node).map<Value>((item: Node): Value => Value.named(item.trimmed, item));
    return this.children ? this.children! : NO_VALUES;
  }

  /** The texts of a list's items. */
  get texts(): string[] {
    return this.items.map<string>((item: Value): string => item.text);
  }

  /** A name, a choice or prose as a string. */
  toString(): string {
    if (this.form === Form.Prose) return joinProse(this.items.map<string>((part: Value): string => part.node!.trimmed));
    if (this.form === Form.Default) return this.text.startsWith('"') ? this.text.slice(1, -1) : this.text;
    return this.form === Form.Written ? this.node!.text : this.text;
  }

  add(item: Value): Value {
    if (!this.children) this.children = [];
    this.children!.push(item);
    return this;
  }

  /** A group's field. */
  get(key: string): Value | null {
    const byKey = this.byKey;
    if (byKey) return valueIn(byKey, key);
    const fields = this.form === Form.Group ? this.items : NO_VALUES;
    for (let i = 0; i < fields.length; i++) if (fields[i].key === key) return fields[i];
    return null;
  }

  /** The items of a group's field, if it has that field. */
  itemsOf(key: string): Value[] {
    const field = this.get(key);
    return field ? field.items : NO_VALUES;
  }

  /** Gives a group a field, in the place of one with that key. */
  set(key: string, value: Value): Value {
    const earlier = this.get(key);
    value.key = key;
    value.place = earlier ? earlier.place : this.items.length;
    if (earlier) this.items[value.place] = value;
    else this.add(value);
    if (this.byKey) this.byKey!.set(key, value);
    else if (this.items.length > MAX_SCANNED_FIELDS) this.index();
    return this;
  }

  /** Keeps the fields of a group that pass a test. */
  keep(test: (field: Value) => bool): void {
    const fields = this.items;
    this.children = null;
    this.byKey = null;
    for (let i = 0; i < fields.length; i++) if (test(fields[i])) this.set(fields[i].key, fields[i]);
  }

  private index(): void {
    const byKey = new Map<string, Value>();
    for (let i = 0; i < this.items.length; i++) byKey.set(this.items[i].key, this.items[i]);
    this.byKey = byKey;
  }
}

export function joinProse(parts: string[]): string {
  return parts.join(BLANK_LINE);
}
