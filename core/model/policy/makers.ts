// Who makes a model, whichever provider serves it.

import { Char, code, isDigit } from "../../base/chars";
import { PI_PROVIDERS } from "../../base/host-facts";
import { MAKERS } from "../../base/model-facts";
import { wordsIn } from "../../base/name-words";
import { findChar, lowerAscii } from "../../base/strings";
import { words } from "../../base/wording";

const COLUMN_END = code("|");

class Maker {
  constructor(readonly names: string[]) {}

  /** Its name that is also a provider of Pi, or else its first. */
  get name(): string {
    const index = this.names.findIndex((name: string): bool => PI_PROVIDERS.has(name));
    return this.names[max(index, 0)];
  }
}

/** The table `MAKERS`, read on first use, since few policies need it. */
export class Makers {
  private tables: Map<string, Maker>[] = [];

  get byName(): Map<string, Maker> {
    return this.table(0);
  }

  /** By the word that their models start with, such as "claude". */
  get byFamily(): Map<string, Maker> {
    return this.table(1);
  }

  /** For the providers that serve one maker's models and no others. */
  get byProvider(): Map<string, Maker> {
    return this.table(2);
  }

  private table(column: i32): Map<string, Maker> {
    if (this.tables.length === 0) this.read();
    return this.tables[column];
  }

  private read(): void {
    for (let i = 0; i < 3; i++) this.tables.push(new Map<string, Maker>());
    let maker = new Maker([]);
    for (let at = 0, start = 0, column = 0; at <= MAKERS.length; at++) {
      const char = at < MAKERS.length ? MAKERS.charCodeAt(at) : <i32>Char.LineFeed;
      if (char > Char.Space && char !== COLUMN_END) continue;
      const key = MAKERS.slice(start, at);
      start = at + 1;
      if (key !== "") this.tables[column].set(key, maker);
      if (column === 0) maker.names.push(key);
      if (char === COLUMN_END) column++;
      if (char !== Char.LineFeed) continue;
      maker = new Maker([]);
      column = 0;
    }
  }
}

/** One spelling for "Sonnet-4.6" and "sonnet-4-6", and for "glm-5.3" and "glm-5p3". */
export function foldModel(name: string): string {
  const lower = lowerAscii(name);
  const chars = new Array<i32>(lower.length);
  for (let i = 0; i < lower.length; i++) {
    const char = lower.charCodeAt(i);
    const isPoint = char === code("p") && isDigit(lower.charCodeAt(i - 1)) && isDigit(lower.charCodeAt(i + 1));
    chars[i] = char === Char.Dot || char === Char.Underscore || isPoint ? Char.Minus : char;
  }
  return String.fromCharCodes(chars);
}

/** Fireworks has its own models and others' under this. */
const ACCOUNT = "accounts/fireworks/";

/** What a name of the form provider/model-id says of the model itself. */
export class ModelIdentity {
  readonly provider: string;
  /** Folded, and without a maker, a region or a variant such as ":free". */
  readonly name: string;
  /** More than one for a model that one maker built on another's. */
  readonly makers: Maker[] = [];
  /** If not, it may be anyone's: a router, a code name, or a name that Pi's catalogue does not explain. */
  readonly isKnown: bool;

  constructor(spec: string, table: Makers) {
    const slash = findChar(spec, Char.Slash);
    const provider = spec.slice(0, slash);
    const id = lowerAscii(spec.slice(slash + 1));
    const path = (id.startsWith(ACCOUNT) ? id.slice(id.lastIndexOf("/") + 1) : id).split("/");
    const last = path.pop();
    // Bedrock writes region.maker.model.
    const dotted = last.slice(0, findChar(last, Char.Colon)).split(".");
    let start = 0;
    for (let i = 0; i < dotted.length - 1 && !isDigit(dotted[i + 1].charCodeAt(0)); i++)
      if (table.byName.has(dotted[i])) start = i + 1;
    if (start > 0) path.push(dotted[start - 1]);
    const name = foldModel(dotted.slice(start).join("."));
    this.provider = provider;
    this.name = name;
    this.isKnown = false;

    const isOwn = this.add(table.byProvider, provider);
    let isNamed: bool = false;
    for (let i = 0; i < path.length; i++) isNamed = this.add(table.byName, path[i].slice(i32(path[i].startsWith("~"))));
    const parts = wordsIn(name);
    let hasFamily: bool = false;
    // A short word further on, such as the "k" of "128k", is no family.
    for (let i = 0; i < parts.length && !hasFamily; i++)
      hasFamily = (i === 0 || parts[i].length > 4) && this.add(table.byFamily, parts[i]);
    this.isKnown = isOwn || (path.length > 0 ? isNamed : hasFamily);
  }

  /** Its name, and that name without each ending that only says how or as of when it is served. */
  get spellings(): string[] {
    const parts = this.name.split("-");
    const spellings = [this.name];
    for (let count = endingLength(parts); count > 0; count = endingLength(parts)) {
      parts.length -= count;
      spellings.push(parts.join("-"));
    }
    return spellings;
  }

  private add(table: Map<string, Maker>, key: string): bool {
    if (table.has(key) && !this.makers.includes(table.get(key))) this.makers.push(table.get(key));
    return table.has(key);
  }
}

const SERVICE_WORDS = words("batch fast flex free spot ultrafast us v1");
const MAX_ENDINGS = 32;

/** How many of a name's last parts are a date or a way of serving. */
function endingLength(parts: string[]): i32 {
  const count = parts.length;
  if (count < 2 || count > MAX_ENDINGS) return 0;
  const last = parts[count - 1];
  if (SERVICE_WORDS.includes(last) || (last.length === 8 && last.startsWith("20"))) return 1;
  return count > 3 && parts[count - 3].length === 4 && parts[count - 3].startsWith("20") ? 3 : 0;
}
