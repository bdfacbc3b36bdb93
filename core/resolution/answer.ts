import { MAX_ANSWER_BYTES } from "../limits";
import { compareSpans } from "../report/findings";
import { writePlace } from "../report/places";
import { Report } from "../report/report";
import { findTokens, findUrlCredentials } from "../rules/secrets";
import { Source, Span } from "../snapshot/source";
import { Node, Style, trimmedTexts } from "../syntax/node";
import { writeNode } from "../syntax/node-json";
import { ByteBuffer } from "../text/byte-buffer";
import { JsonWriter } from "../text/json-writer";
import { MASK } from "../text/tokens";

const FIRST_SURROGATE = 0xd800;

/** The JSON that shows a recipe's values. All of the author's text goes through it, and loses its credentials. */
export class Answer {
  readonly json: JsonWriter = new JsonWriter();
  /** Why there is no answer after all. */
  problem: string | null = null;
  isMasked: bool = false;
  /** While set, the places that values come from are gathered here, by field. */
  origins: Map<string, Span> | null = null;

  constructor(readonly report: Report) {
    // Prompts are long, and one dash or curly quote would make the host decode all of them on its slow path.
    this.json.escapesBelow = FIRST_SURROGATE;
  }

  /** Ask in each loop whose output is not bounded by the input. */
  get isOpen(): bool {
    if (this.json.out.length > MAX_ANSWER_BYTES) this.fail(`the answer would be over ${MAX_ANSWER_BYTES >> 20} MiB`);
    return this.problem === null;
  }

  fail(problem: string): void {
    if (this.problem === null) this.problem = problem;
  }

  trace(field: string, origin: Span | null): void {
    const origins = this.origins;
    if (origins && origin) origins.set(field, origin);
  }

  writeOrigins(origins: Map<string, Span>): void {
    const fields = origins.keys();
    this.json.object();
    for (let i = 0; i < fields.length; i++)
      writePlace(this.json.key(fields[i]).object(), origins.get(fields[i])).endObject();
    this.json.endObject();
  }

  /** A scalar's text. */
  text(node: Node): string {
    const secrets = this.secretsIn(node.source, node.textStart, node.textEnd);
    if (secrets.length === 0) return node.text;
    if (node.style === Style.Verbatim) return this.mask(node.source, node.textStart, node.textEnd, secrets);
    // Decoding has moved the secrets, so they are looked for again. If one is not found, nothing is shown.
    const decoded = Source.of("", node.text);
    const found = credentialsIn(decoded);
    const isWhole = secrets[0].start <= node.textStart && secrets[0].end >= node.textEnd;
    const hidden = isWhole || found.length < secrets.length ? [decoded.span(0, decoded.length)] : found;
    return this.mask(decoded, 0, decoded.length, hidden);
  }

  fileText(source: Source): string {
    const secrets = this.secretsIn(source, 0, source.length);
    return secrets.length === 0 ? source.text : this.mask(source, 0, source.length, secrets);
  }

  /** A name is masked for its look alone: the tools of a server called "hockey" are no keys. */
  name(name: string): string {
    if (this.report.secrets.length === 0) return name;
    const source = Source.of("", name);
    return this.mask(source, 0, source.length, credentialsIn(source));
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

  /** Any value, as written. */
  writeValue(node: Node): void {
    const json = this.json;
    if (node.isMapping) {
      json.object();
      for (let i = 0; i < node.items.length && this.isOpen; i++) {
        json.key(this.name(node.items[i].name));
        this.writeValue(node.items[i]);
      }
      json.endObject();
    } else if (node.isList) {
      json.array();
      for (let i = 0; i < node.items.length && this.isOpen; i++) this.writeValue(node.items[i]);
      json.endArray();
    } else if (this.report.holdsSecret(node.source.span(node.textStart, node.textEnd))) json.string(this.text(node));
    else writeNode(json, node);
  }

  writeField(key: string, node: Node | null): void {
    if (!node) return;
    this.json.key(key);
    this.writeValue(node);
  }

  private secretsIn(source: Source, start: i32, end: i32): Span[] {
    const secrets = this.report.secrets;
    const span = source.span(start, end);
    const first = this.report.firstSecretFrom(span);
    let last = first;
    while (last < secrets.length && secrets[last].overlaps(span)) last++;
    return secrets.slice(first, last);
  }

  private mask(source: Source, start: i32, end: i32, secrets: Span[]): string {
    const out = new ByteBuffer(end - start + 16);
    let at = start;
    for (let i = 0; i < secrets.length; i++) {
      if (secrets[i].start > at) out.bytes(source.addressOf(at), source.addressOf(secrets[i].start));
      if (i === 0 || secrets[i].start >= at) out.text(MASK);
      at = max(at, secrets[i].end);
      this.isMasked = true;
    }
    if (at < end) out.bytes(source.addressOf(at), source.addressOf(end));
    return out.toString();
  }
}

function credentialsIn(source: Source): Span[] {
  return findTokens(source).concat(findUrlCredentials(source)).sort(compareSpans);
}

/** Each once, in the order of first use. */
export function distinct(names: string[]): string[] {
  if (names.length < 2) return names;
  const seen = new Set<string>();
  for (let i = 0; i < names.length; i++) seen.add(names[i]);
  return seen.values();
}
