// Takes known secrets out of text. The core finds those that only look like one.

import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";

const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|(?:^|_)(?:PAT|PASS))(?:_|$)/i;
const URL_PASSWORD = /^\w[\w+.-]*:\/\/[^/:@]*:([^/@]+)@/;
const PLAIN_WORD = /^(\p{Lu}?\p{Ll}{0,15}|\p{Lu}{1,15}|\p{Lo}+|\p{L}?\d{1,4})$/u;
/** A shorter value, such as `true`, would be found in ordinary text. */
const SHORTEST = 8;
/** A shorter key of an object is taken for a field's name, even if it equals a weak password. */
const SHORTEST_KEY = 20;
const CUT = "…";

/** A server may repeat a secret inside a URL or inside JSON, where some also escape a slash. */
function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, encodeURIComponent(secret.toWellFormed()), inJson, inJson.replaceAll("/", "\\/")];
}

export const REDACTED = "[redacted]";

export class Masker {
  /** All values as they were given, also those that are too short to be masked. */
  readonly values = new Set<string>();
  #secrets: string[] = [];

  constructor(values: Iterable<string>) {
    this.add(values);
  }

  add(values: Iterable<string>): void {
    const known = this.values.size;
    for (const value of values) if (value) this.values.add(value);
    if (this.values.size === known) return;
    // Streamed text is shown line by line, and a private key has many.
    const lines = [...this.values].flatMap((value) => value.split(/\r?\n/)).filter(({ length }) => length >= SHORTEST);
    this.#secrets = [...new Set(lines.flatMap(spellingsOf))].sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    const masked = this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
    if (this.#secrets.length === 0 || !masked.includes(CUT)) return masked;
    const parts = masked.split(CUT);
    return parts.map((part, index) => (index < parts.length - 1 ? this.#maskEnd(part) : part)).join(CUT);
  }

  /** A message that shortens a quotation may have cut it in the middle of a secret. */
  #maskEnd(text: string): string {
    let first = text.length;
    for (const secret of this.#secrets) {
      const opening = secret.slice(0, SHORTEST);
      let at = text.indexOf(opening, text.length - secret.length);
      while (at >= 0 && !secret.startsWith(text.slice(at))) at = text.indexOf(opening, at + 1);
      if (at >= 0) first = Math.min(first, at);
    }
    return first < text.length ? text.slice(0, first) + REDACTED : text;
  }

  /** A copy of JSON data, with each of its texts and long keys masked. */
  data<Data>(data: Data): Data {
    const maskKey = (key: string): string => (key.length < SHORTEST_KEY ? key : this.text(key));
    const mask = (_: string, value: unknown): unknown => {
      if (typeof value === "string") return this.text(value);
      if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
      if (Object.keys(value).every((key) => maskKey(key) === key)) return value;
      return Object.fromEntries(Object.entries(value).map(([key, member]) => [maskKey(key), member]));
    };
    return JSON.parse(JSON.stringify(data, this.#secrets.length > 0 ? mask : undefined));
  }
}

export function isNamedLikeSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** As in "denied by manager" or "reports/2024/q1.pdf". */
export function isPlainWords(text: string): boolean {
  return text.split(/[ _./,-]/).every((word) => PLAIN_WORD.test(word));
}

/** Whatever words its name has, the variable only says where a secret is or what it is called, or is a key of another kind. */
export function isHarmless(name: string, value: string): boolean {
  if (URL_PASSWORD.test(value)) return false;
  if (/(AUTH|TOKEN)_(URL|URI|ENDPOINT)$/i.test(name)) return /^https?:[^?#@]*$/.test(value);
  if (/_(NAME|PREFIX|LENGTH|TYPE|TTL)$|(PROJECT|CACHE|OBJECT|PARTITION)_KEY$/i.test(name)) return isPlainWords(value);
  return isAbsolute(value) && existsSync(value);
}

/** The values of the variables that are named like a secret, and the passwords in URLs. */
export function secretsIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).map(([name, value = ""]) =>
    isNamedLikeSecret(name) && !isHarmless(name, value) ? value.trim() : (URL_PASSWORD.exec(value)?.[1] ?? ""),
  );
}
