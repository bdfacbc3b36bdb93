// An entry as a line of the file, without the credentials that the session knows.

import type { FileEntry } from "@earendil-works/pi-coding-agent";
import type { Masker } from "../masker.js";
import { isRecord } from "../mcp/json.js";
import { RECORD_TYPE } from "./records.js";

/** A variable such as PROJECT_KEY may hold the recipe's name or a word of the format. Masked here, it would ruin the file. */
const NAMES = new Set(
  "type role customType kind state status reason stopReason recipe agent agent_name ask tool toolName name".split(" "),
);
/** Under these, both keys and values come from a model, a tool or a server, so both are masked. */
const PAYLOADS = new Set(["arguments", "args", "details", "metadata", "display", "tools"]);

export function lineOf(entry: FileEntry, masker: Masker): string {
  const places = new WeakMap<object, "name" | "payload" | undefined>();
  function masked(this: Record<string, unknown>, key: string, value: unknown): unknown {
    const isPayload = PAYLOADS.has(key) || (key === "data" && this.customType !== RECORD_TYPE);
    const isName = NAMES.has(key) && (typeof value === "string" || key === "ask");
    const place = places.get(this) ?? (isPayload ? "payload" : isName ? "name" : undefined);
    if (typeof value === "string") return place === "name" ? value : masker.text(value);
    if (typeof value !== "object" || value === null) return value;
    const { type, thinking } = value as Record<string, unknown>;
    let kept: object = value;
    // A provider refuses a signature over another text.
    if (type === "thinking" && typeof thinking === "string" && masker.text(thinking) !== thinking)
      kept = { type, thinking };
    else if (place === "payload" && isRecord(value) && Object.keys(value).some((name) => masker.text(name) !== name))
      kept = Object.fromEntries(Object.entries(value).map(([name, inner]) => [masker.text(name), inner]));
    places.set(kept, place);
    return kept;
  }
  return `${JSON.stringify(entry, masked)}\n`;
}
