// JSON whose numbers keep their digits. A double rounds an id such as 1234567890123456789, so such a number travels as
// `JSON.rawJSON`, which `JSON.stringify` writes as it was read.

import { randomUUID } from "node:crypto";

interface Exact {
  rawJSON: string;
}

export const { rawJSON: exact, isRawJSON: isExact } = JSON as unknown as {
  rawJSON(digits: string): Exact;
  isRawJSON(value: unknown): value is Exact;
};

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !isExact(value);

/** A copy of JSON data with each leaf, and perhaps each key, replaced. */
export function mapLeaves<Data>(
  data: Data,
  leaf: (value: unknown, name: string) => unknown,
  key: (name: string) => string = (name) => name,
): Data {
  const map = (value: unknown, under = ""): unknown => {
    if (Array.isArray(value)) return value.map((item) => map(item, under));
    if (!isRecord(value)) return leaf(value, under);
    return Object.fromEntries(Object.entries(value).map(([name, inner]) => [key(name), map(inner, name)]));
  };
  return map(data) as Data;
}

/** For readers that know only doubles. */
export const rounded = <Data>(data: Data): Data =>
  mapLeaves(data, (value) => (isExact(value) ? Number(value.rawJSON) : value));

/** For data that is cloned or stored, since `structuredClone` loses an exact number. */
export const digitsAsText = <Data>(data: Data): Data =>
  mapLeaves(data, (leaf) => (isExact(leaf) ? leaf.rawJSON : leaf));

const MAY_ROUND = /[\d.]{16}|\de[+-]?\d{3}/i;
/** A line with an event's id, an escape, what begins or ends a string, and a number that may be rounded. */
const LANDMARKS = /^id:.*|\\.|["\n]|-?(?:[\d.]{16,}(?:e[+-]?\d+)?|[\d.]{1,15}e[+-]?\d{3,})/gim;
const MARK = `number-${randomUUID()}:`;

/** Turns each number that `JSON.parse` would round into a marked string. The text may be lines of an event stream. */
function mark(text: string): string {
  if (!MAY_ROUND.test(text)) return text;
  let inString = false;
  return text.replace(LANDMARKS, (found) => {
    if (found === '"' || found === "\n") inString = found === '"' && !inString;
    const isRounded = !inString && /^-?(?:0|[1-9]\d*)(?:\.\d+)?(?:e[+-]?\d+)?$/i.test(found);
    return isRounded && String(Number(found)) !== found ? `"${MARK}${found}"` : found;
  });
}

export const unmarked = <Data>(data: Data): Data =>
  mapLeaves(data, (value) =>
    typeof value === "string" && value.startsWith(MARK) ? exact(value.slice(MARK.length)) : value,
  );

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    const marked = mark(text);
    return marked === text ? JSON.parse(text) : unmarked(JSON.parse(marked));
  } catch {
    return undefined;
  }
}

/** Marks the numbers of a server's output, a line at a time, before Pi's transports parse it. */
export class NumberMarker {
  /** As Latin-1, which gives back any bytes. */
  #line = "";

  constructor(private readonly longestLine: number) {}

  take(bytes: Uint8Array): Buffer {
    const text = Buffer.from(bytes).toString("latin1");
    const isTooLong = this.#line.length > this.longestLine;
    const end = isTooLong ? text.length : Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1;
    this.#line += text.slice(0, end);
    const whole = end > 0 ? this.rest() : Buffer.alloc(0);
    this.#line += text.slice(end);
    return whole;
  }

  rest(): Buffer {
    const line = this.#line;
    this.#line = "";
    return Buffer.from(mark(line), "latin1");
  }
}
