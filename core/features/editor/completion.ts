// A half-typed word seldom parses as what it is meant to be. So a stand-in takes its place, the file is parsed
// again, and the tables say what may stand where the stand-in has landed.

import { ByteBuffer } from "../../base/byte-buffer";
import { Char } from "../../base/chars";
import { Edition } from "../../base/editions";
import { JsonWriter, jsonString } from "../../base/json-writer";
import { writeSpan } from "../../diagnostics/places";
import { Agent } from "../../model/agents/agent";
import { hasNameAsKey } from "../../model/names/use";
import { SELECTOR } from "../../shapes/formats";
import { Shape, Type } from "../../shapes/shape";
import { Source, Span } from "../../snapshot/source";
import { entryStart, isJsonFile, yamlString } from "../../syntax/editing";
import { Node, Style } from "../../syntax/node";
import { excerpt, Name, namesFor } from "./names";
import { entryAt, Subject } from "./subject";
import { freeKeys, freeValues, warningCodes } from "./vocabulary";
import { wordAt } from "./word";

class Item {
  constructor(
    readonly name: Name,
    readonly text: string,
  ) {}
}

/** Writes `{span, items}`, or null when there is nothing to offer. */
function writeItems(json: JsonWriter, word: Span, items: Item[]): void {
  if (items.length === 0) {
    json.raw("null");
    return;
  }
  writeSpan(json.object().key("span"), word);
  json.key("items").array();
  for (let i = 0; i < items.length; i++) {
    const name = items[i].name;
    json.object().field("label", name.text).field("kind", name.kind);
    json.field("detail", name.detail !== "" ? name.detail : null);
    json.field("text", items[i].text).endObject();
  }
  json.endArray().endObject();
}

/** For a comment that silences warnings. */
export function completeCode(json: JsonWriter, word: Span): void {
  writeItems(
    json,
    word,
    warningCodes().map<Item>((name: Name): Item => new Item(name, name.text)),
  );
}

export class Completion {
  private readonly word: Span;
  private readonly isJson: bool;
  private readonly items: Item[] = [];
  /** The names that are offered, or written already, at the stand-in. */
  private readonly taken: Set<string> = new Set<string>();
  /** What the items being added need before them. */
  private dash: string = "";
  /** The rest of the word's line, trimmed. */
  private readonly rest: string;

  constructor(
    private readonly subject: Subject,
    offset: i32,
  ) {
    const source = subject.document.source;
    const word = wordAt(source, offset);
    this.word = word;
    this.isJson = isJsonFile(word);
    this.rest = source.slice(word.end, source.lineEnd(word.end)).trim();
  }

  write(json: JsonWriter): void {
    this.gather();
    writeItems(json, this.word, this.items);
  }

  private gather(): void {
    const word = this.word;
    const lead = word.source.slice(word.source.lineStart(word.start), word.start).trim();
    const isAlone = !this.isJson && (this.rest === "" || this.rest.startsWith("#"));
    if (!isAlone || (lead !== "" && lead !== "-")) {
      this.tryStandIn(this.isJson ? '"?"' : "x", false);
      return;
    }
    // A word alone in its line may become a key, a value, or a list's next item.
    this.tryStandIn("x: ", true);
    this.dash = "- ";
    if (lead === "") this.tryStandIn("- x: ", true);
  }

  private tryStandIn(standIn: string, mayBeValue: bool): void {
    const word = this.word;
    const source = word.source;
    const out = new ByteBuffer(source.length + 16);
    out.bytes(source.addressOf(0), source.addressOf(word.start));
    out.text(standIn);
    out.bytes(source.addressOf(word.end), source.addressOf(source.length));
    const patched = new Source(source.path, out.start, out.length);
    const offset = word.start + this.dash.length;
    const node = entryAt(this.subject.parse(patched), offset);
    const parent = node.parent;
    this.taken.clear();
    if (!node.key || entryStart(node) !== offset) {
      if (node.start === offset) this.addValues(node);
    } else if (!mayBeValue || !node.isList) {
      // With a list below it, the stand-in has cut that list in two.
      this.addKeys(parent!, node);
      if (mayBeValue && parent!.items.length === 1) this.addValues(parent!);
    }
  }

  private addKeys(mapping: Node, entry: Node): void {
    for (let i = 0; i < mapping.items.length; i++)
      if (mapping.items[i] !== entry) this.taken.add(mapping.items[i].name);
    const edition = this.subject.edition;
    const forms = this.subject.formsOf(mapping, false);
    for (let i = 0; i < forms.length; i++) {
      const form = forms[i];
      if (form.type !== Type.Mapping) continue;
      for (let j = 0; j < form.fields.length; j++) {
        const field = form.fields[j];
        if (isOffered(field, form, mapping, edition))
          this.addKey(new Name(field.key, "key", null, field.description), field, mapping);
      }
      const free = form.item;
      const keys = free ? freeKeys(this.subject, mapping) : <Name[]>[];
      for (let j = 0; j < keys.length; j++) this.addKey(keys[j], free!, mapping);
      if (!free || !hasNameAsKey(free) || !(free.editions & edition)) continue;
      const names = namesFor(this.subject, free.role, entry);
      for (let j = 0; j < names.length; j++) this.addKey(names[j], free, mapping);
    }
  }

  private addKey(name: Name, shape: Shape, mapping: Node): void {
    const opensBlock = shape.type === Type.Mapping && mapping.style === Style.Block;
    this.add(name, this.spell(name.text) + (this.rest.startsWith(":") ? "" : opensBlock ? ":" : ": "));
  }

  private addValues(value: Node): void {
    const list = value.parent;
    for (let i = 0; list && list.isList && i < list.items.length; i++) {
      if (list.items[i] !== value && list.items[i].isString) this.taken.add(list.items[i].trimmed);
    }
    const forms = this.subject.formsOf(value, true);
    for (let i = 0; i < forms.length; i++) {
      const form = forms[i];
      if (form.type === Type.Mapping) continue;
      if (form.type === Type.Boolean || (form.key === "suggest" && value.key)) {
        this.add(new Name("true", "value", null, ""), "true");
        this.add(new Name("false", "value", null, ""), "false");
      }
      const names = namesFor(this.subject, this.subject.roleOf(value, form), value).concat(
        freeValues(this.subject, value, form, this.word.raw.replaceAll('"', "")),
      );
      const choices = form.choicesIn(this.subject.edition);
      for (let j = 0; j < choices.length; j++) {
        const isDefault = form.fallback === jsonString(choices[j]);
        names.push(new Name(choices[j], "value", null, isDefault ? "the default" : ""));
      }
      if (form.format === SELECTOR) names.push(new Name("*", "value", null, "every tool"));
      for (let j = 0; j < names.length; j++) {
        if (!isCircular(names[j].agent, this.subject.agent, value.key !== null))
          this.add(names[j], this.spell(names[j].text));
      }
    }
  }

  private add(name: Name, text: string): void {
    // A name that cannot be shown as it is may be a credential.
    if (this.taken.has(name.text) || excerpt(name.text) !== name.text) return;
    this.taken.add(name.text);
    this.items.push(new Item(name, this.dash + text));
  }

  /** A string, in the quotes that the author has begun it with. */
  private spell(text: string): string {
    const word = this.word;
    const first = word.start < word.end ? word.source.at(word.start) : Char.End;
    if (this.isJson || first === Char.DoubleQuote) return jsonString(text);
    return first === Char.SingleQuote && !text.includes("'") ? `'${text}'` : yamlString(text);
  }
}

/** Leaves out what would be a fault, and after 0.13 the older of two ways to say a thing. */
function isOffered(field: Shape, form: Shape, mapping: Node, edition: Edition): bool {
  if (!(field.editions & edition) || field.type === Type.Refused) return false;
  if (field.isDated && edition & Edition.Later) return false;
  for (let i = 0; i < form.fields.length; i++) {
    const other = form.fields[i];
    if ((other.rival === field.key || field.rival === other.key) && mapping.has(other.key)) return false;
  }
  return true;
}

/** An agent does not name itself, nor take as its base one that inherits from it. */
function isCircular(named: Agent | null, own: Agent | null, isBase: bool): bool {
  let at = named;
  while (at && at !== own && isBase) at = at.base;
  return at !== null && at === own;
}
