import { isUtf8 } from "node:buffer";
import type { Artifact, TraceEntry } from "./types.js";
import { isRecord, mapValues } from "./values.js";

const SECRET_NAME = /auth|pass|token|secret|seed|credential|mnemonic|cookie|(api|private|access)[-_]?key/i;
const REDACTED = "<redacted>";
/** A shorter value turns up by chance in a field's name and in binary data, which hiding it would only spoil. */
const TELLING_LENGTH = 6;

/** The values of the parameters that are named like a secret. */
export class Secrets {
  readonly #forms = new Set<string>();
  #pattern: RegExp | undefined;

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
    const wellFormed = Buffer.from(text).toString();
    const inQuery = new URLSearchParams({ "": wellFormed }).toString().slice(1);
    for (const form of [text, JSON.stringify(text).slice(1, -1), encodeURIComponent(wellFormed), inQuery])
      this.#forms.add(form);
    this.#pattern = undefined;
  }

  get isEmpty(): boolean {
    return this.#forms.size === 0;
  }

  text(text: string, shortest = 1): string {
    if (this.isEmpty) return text;
    const escaped = (form: string): string => form.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
    const longestFirst = (): string[] => [...this.#forms].sort((a, b) => b.length - a.length);
    this.#pattern ??= new RegExp(longestFirst().map(escaped).join("|"), "g");
    return text.replace(this.#pattern, (found) => (found.length < shortest ? found : REDACTED));
  }

  value<Value>(value: Value): Value {
    if (this.isEmpty) return value;
    if (typeof value === "string") return this.text(value) as Value;
    if (typeof value === "number" && this.#forms.has(String(value))) return REDACTED as Value;
    if (Array.isArray(value)) return value.map((item) => this.value(item)) as Value;
    if (!isRecord(value)) return value;
    const entries = Object.entries(value).map(([key, each]) => [this.text(key, TELLING_LENGTH), this.value(each)]);
    return Object.fromEntries(entries);
  }

  artifact({ type, nodeId, ...rest }: Artifact): Artifact {
    return { ...this.value(rest), type, nodeId };
  }

  /** What the graph or the engine gave an entry stays, so that the trace can still be read. */
  entry(entry: TraceEntry): TraceEntry {
    const { intent, output, error, error_details, observations, phases } = entry;
    const artifacts = entry.artifacts?.map((artifact) => this.artifact(artifact));
    return { ...entry, ...this.value({ intent, output, error, error_details, observations, phases }), artifacts };
  }

  bytes(bytes: Buffer): Buffer {
    if (isUtf8(bytes)) return Buffer.from(this.text(bytes.toString()));
    const copy = Buffer.from(bytes);
    for (const form of this.#forms) {
      const length = Buffer.byteLength(form);
      for (let at = bytes.indexOf(form); at >= 0 && length >= TELLING_LENGTH; at = bytes.indexOf(form, at + length))
        copy.fill("*", at, at + length);
    }
    return copy;
  }
}
