// Takes the values of parameters that are named like a secret out of all that a run leaves behind.

import { ARCHIVES_IN_BASE64, changeArchive, isArchiveInBase64 } from "./archives.js";
import { base64Forms, escapedForms, replaceBase64 } from "./encodings.js";
import { isRecord, mapValues } from "./values.js";

const SECRET_NAME = /auth|pass|token|secret|seed|credential|mnemonic|cookie|(api|private|access)[-_]?key/i;
const REDACTED = "<redacted>";
/** The credentials of an HTTP header follow it, in Base64. */
const BASIC = "Basic ";
const MAX_NESTED_ARCHIVES = 8;

/** A shorter value turns up by chance in a field's name and in binary data, which hiding it would only spoil. */
const isDistinctive = (form: string): boolean => form.length >= 6;

type Cover = (found: string) => string;
const redacted: Cover = () => REDACTED;
const starred: Cover = (found) => "*".repeat(found.length);

/** The longest first. A regex would not do: it has a limit, and its error would show the secret. */
function hide(text: string, forms: string[], cover = redacted): string {
  const [form, ...others] = forms.filter((each) => text.includes(each)).sort((a, b) => b.length - a.length);
  if (form === undefined) return text;
  const pieces = text.split(form).map((piece) => hide(piece, others, cover));
  return pieces.join(cover(form));
}

export class Secrets {
  readonly #forms = new Set<string>();
  readonly #inBase64 = new Set<string>();
  /** Data that has none of these needs no search for Base64. A line break cannot split both ends of a form. */
  readonly #signsOfBase64 = new Set([BASIC, ...ARCHIVES_IN_BASE64]);

  /** Gives the values without the secret ones, and adds the JSON pointer of each of those to `paths`. */
  learn(value: unknown, paths: string[] = [], at = ""): unknown {
    const inner = (each: unknown, key: string | number): unknown => {
      const path = `${at}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
      if (!SECRET_NAME.test(String(key))) return this.learn(each, paths, path);
      paths.push(path);
      this.#add(each);
      return REDACTED;
    };
    return Array.isArray(value) ? value.map(inner) : isRecord(value) ? mapValues(value, inner) : value;
  }

  #add(value: unknown): void {
    if (typeof value === "object" && value !== null) for (const each of Object.values(value)) this.#add(each);
    const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
    if (text === "" || this.#forms.has(text)) return;
    // A key of many lines may be printed with other line ends, indented, or in part.
    const lines = text.split("\n").map((line) => line.trim());
    for (const form of [text, ...lines.filter(isDistinctive)].flatMap(escapedForms)) this.#forms.add(form);
    for (const form of escapedForms(text).filter(isDistinctive).flatMap(base64Forms)) {
      this.#inBase64.add(form);
      this.#signsOfBase64.add(form.slice(0, 4)).add(form.slice(-4));
    }
  }

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  text(text: string): string {
    return this.isEmpty ? text : hide(this.#hideBase64(text, redacted, 0), [...this.#forms]);
  }

  value<Value>(value: Value): Value {
    if (this.isEmpty || value === REDACTED) return value;
    if (typeof value === "string") return this.text(value) as Value;
    if (typeof value === "number" && this.#forms.has(String(value))) return REDACTED as Value;
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as Value;
    if (!isRecord(value)) return value;
    const distinctive = [...this.#forms].filter(isDistinctive);
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [hide(key, distinctive), this.value(each)]),
    ) as Value;
  }

  /** Gives the same buffer if it holds no secret, and throws if that cannot be told. Binary data keeps its length. */
  bytes(bytes: Buffer, depth = 0): Buffer {
    if (depth > MAX_NESTED_ARCHIVES) throw new Error("its archives nest too deep");
    const repacked = changeArchive(bytes, (part) => this.bytes(part, depth + 1));
    if (repacked) return repacked;
    const isBinary = bytes.includes(0);
    const found = [...this.#forms].filter((form) => (!isBinary || isDistinctive(form)) && bytes.includes(form));
    if (found.length === 0 && !this.#mayHaveBase64(bytes)) return bytes;
    // Latin-1 gives each byte one character, so the other bytes stay as they are.
    const [text, cover] = [bytes.toString("latin1"), isBinary ? starred : redacted];
    const forms = found.map((form) => Buffer.from(form).toString("latin1"));
    const hidden = hide(this.#hideBase64(text, cover, depth), forms, cover);
    return hidden === text ? bytes : Buffer.from(hidden, "latin1");
  }

  #mayHaveBase64(data: string | Buffer): boolean {
    return [...this.#signsOfBase64].some((sign) => data.includes(sign));
  }

  #hideBase64(text: string, cover: Cover, depth: number): string {
    if (!this.#mayHaveBase64(text)) return text;
    const forms = [...this.#inBase64];
    return replaceBase64(text, (written, joined, at) => {
      if (forms.some((form) => joined.includes(form))) return cover(written);
      if (!text.endsWith(BASIC, at) && !isArchiveInBase64(joined)) return written;
      const decoded = Buffer.from(joined, "base64");
      try {
        return this.bytes(decoded, depth + 1) === decoded ? written : cover(written);
      } catch {
        return cover(written);
      }
    });
  }
}
