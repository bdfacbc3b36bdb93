import type { TraceEntry } from "./types.js";
import { isRecord, mapValues } from "./values.js";

const SECRET_NAME = /auth|pass|token|secret|seed|credential|mnemonic|cookie|(api|private|access)[-_]?key/i;
const REDACTED = "<redacted>";
/** A shorter value turns up by chance in a field's name and in binary data, which hiding it would only spoil. */
const isTelling = (form: string): boolean => form.length >= 6;

const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&#39;" };

/** As programs write a text. Each form may be put into JSON once more, as a message that quotes an output does. */
function formsOf(text: string): string[] {
  const ascii = inJson(text).replace(/[^ -~]/g, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
  const html = text.replace(/[&<>"']/g, (char) => ENTITIES[char] ?? char);
  const inUrl = [encodeURIComponent(Buffer.from(text).toString()), String(new URLSearchParams({ "": text })).slice(1)];
  const forms = [text, inJson(text), ascii, html, html.replaceAll("&#39;", "&#x27;"), ...inUrl];
  return [...forms, ...forms.map(inJson)];
}

/** The longest first. A regex would not do: it has a limit, and its error would show the secret. */
function hide(text: string, forms: string[], cover = (_form: string) => REDACTED): string {
  const [form, ...others] = forms.filter((each) => text.includes(each)).sort((a, b) => b.length - a.length);
  if (form === undefined) return text;
  const pieces = text.split(form).map((piece) => hide(piece, others, cover));
  return pieces.join(cover(form));
}

/** The values of the parameters that are named like a secret. */
export class Secrets {
  readonly #forms = new Set<string>();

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
    for (const form of [text, ...lines.filter(isTelling)].flatMap(formsOf)) this.#forms.add(form);
  }

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  text(text: string): string {
    return hide(text, [...this.#forms]);
  }

  value<Value>(value: Value): Value {
    if (this.isEmpty || value === REDACTED) return value;
    if (typeof value === "string") return this.text(value) as Value;
    if (typeof value === "number" && this.#forms.has(String(value))) return REDACTED as Value;
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as Value;
    if (!isRecord(value)) return value;
    const telling = [...this.#forms].filter(isTelling);
    return Object.fromEntries(
      Object.entries(value).map(([key, each]) => [hide(key, telling), this.value(each)]),
    ) as Value;
  }

  /** What the graph or the engine gave an entry stays, so that the trace can still be read. */
  entry(entry: TraceEntry): TraceEntry {
    const { intent, output, error, error_details, observations, phases } = entry;
    const artifacts = entry.artifacts?.map(({ type, nodeId, ...rest }) => ({ ...this.value(rest), type, nodeId }));
    return { ...entry, ...this.value({ intent, output, error, error_details, observations, phases }), artifacts };
  }

  /** Binary data keeps its length. Latin-1 gives each byte a character, so all others stay as they are. */
  bytes(bytes: Buffer): Buffer {
    const isBinary = bytes.includes(0);
    const found = [...this.#forms].filter((form) => (!isBinary || isTelling(form)) && bytes.includes(form));
    if (found.length === 0) return bytes;
    const forms = found.map((form) => Buffer.from(form).toString("latin1"));
    const cover = (form: string): string => (isBinary ? "*".repeat(form.length) : REDACTED);
    return Buffer.from(hide(bytes.toString("latin1"), forms, cover), "latin1");
  }
}
