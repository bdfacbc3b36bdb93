// Masks whatever looks like a credential in a conversation. The core does the search.

import { createHash } from "node:crypto";
import { type ConversationEvent, type FoundCredential, findCredentials } from "recipe-check";
import { isPlainWords, REDACTED } from "../masker.js";
import { mapLeaves } from "../mcp/json.js";

/** Names and ids hold a conversation together, and many providers' ids look random. */
const STRUCTURE = new Set(["type", "role", "name", "agent", "id", "tool_call_id", "timestamp"]);
const MASKED = /^\[redacted( \w{4}\])?\]?$/;
const WORD = /[^\s"'`,;()<>]{6,}/g;
/** These also label a table's columns, a decision or a file's place, which a verdict may rest on. */
const AMBIGUOUS_LABEL = /(?:(?<![\w-])(?:headers|(key))|authorization)\\?["'`]?\s*[:=]\s*\\?["'`]?$/i;

function isHarmless(text: string, { start, end }: FoundCredential): boolean {
  const label = AMBIGUOUS_LABEL.exec(text.slice(Math.max(start - 32, 0), start));
  const value = text.slice(start, end);
  return label !== null && isPlainWords(value) && (!label[1] || value.includes("/"));
}

/** An order's id may look like a token. Equal ones get equal marks, so that a judge can still compare them. */
function markOf(secret: string, isRandom: boolean): string {
  return isRandom ? `[redacted ${createHash("sha256").update(secret).digest("hex").slice(0, 4)}]` : REDACTED;
}

/** The text after its key, as the search would meet it in code, so that a key such as `password` counts. */
function labelled(text: string, key: string): string {
  return key ? `${key}: ${['"', "'"].find((quote) => !text.includes(quote)) ?? "`"}${text}` : text;
}

/** A copy of JSON data. A password that was found by its label is also masked where it stands without one. */
export function maskLookalikes<Data>(data: Data): Data {
  const mapTexts = (map: (text: string, key?: string) => string): Data =>
    mapLeaves(
      data,
      (value, key) => {
        if (typeof value !== "string" && typeof value !== "number") return value;
        const mapped = map(String(value), key);
        return mapped === String(value) ? value : mapped;
      },
      map,
    );
  const texts = new Set<string>();
  const copy = mapTexts((text, key = "") => texts.add(labelled(text, key)) && text);
  const answers = findCredentials([...texts]);
  if (answers.every(({ length }) => length === 0)) return copy;

  const found = new Map(
    [...texts].map((text, index) => [text, answers[index]?.filter((span) => !isHarmless(text, span)) ?? []]),
  );
  const marks = new Map<string, string>();
  for (const [text, spans] of found)
    for (const { start, end, isRandom } of spans) {
      const secret = text.slice(start, end);
      // One with no digit may be an ordinary word, as in "authorization: approved".
      if (/\d/.test(secret)) marks.set(secret, markOf(secret, isRandom));
    }
  const maskRepeats = (text: string): string =>
    text.replace(WORD, (word) => marks.get(word) ?? word.replace(/^.*[^.:?!]/, (bare) => marks.get(bare) ?? bare));
  return mapTexts((text, key = "") => {
    const whole = labelled(text, key);
    let [masked, at] = ["", whole.length - text.length];
    for (const { start, end, isRandom } of found.get(whole) as FoundCredential[]) {
      const secret = whole.slice(start, end);
      if (end <= at || MASKED.test(secret)) continue;
      masked += maskRepeats(whole.slice(at, start)) + markOf(secret, isRandom);
      at = end;
    }
    return masked + maskRepeats(whole.slice(at));
  });
}

/** The events keep their names and ids. What goes `along` with them is searched together with them. */
export function maskEvents<Along>(events: readonly ConversationEvent[], along?: Along): [ConversationEvent[], Along] {
  const contents = events.map((event) =>
    Object.fromEntries(Object.entries(event).filter(([key]) => !STRUCTURE.has(key))),
  );
  const [masked, rest] = maskLookalikes([contents, along] as const);
  return [events.map((event, index) => ({ ...event, ...masked[index] })), rest as Along];
}
