import { createHash } from "node:crypto";

export type Values = Record<string, unknown>;

export function isRecord(value: unknown): value is Values {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

export function mapValues<From, To>(record: Record<string, From>, map: (value: From, key: string) => To) {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value, key)]));
}

export const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));

export const hashOf = (bytes: string | Uint8Array): string =>
  `sha256:${createHash("sha256").update(bytes).digest("hex")}`;

/** farmslot's digest: of compact JSON with sorted keys. */
export function digestOf(value: unknown): string {
  const sorted = (_key: string, each: unknown): unknown =>
    isRecord(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each;
  return hashOf(JSON.stringify(value, sorted));
}

/** While planning, stands for what depends on a node's output. */
export const NOT_YET_KNOWN = Symbol("not yet known");

export function isSettled(value: unknown): boolean {
  return (
    value !== NOT_YET_KNOWN && (typeof value !== "object" || value === null || Object.values(value).every(isSettled))
  );
}

/** What lies at the end of the keys. Only own values count, so nothing has a "constructor". */
export function lookUp(root: unknown, keys: string[]): unknown {
  let value = root;
  for (const key of keys) {
    if (value === NOT_YET_KNOWN) return NOT_YET_KNOWN;
    const isThere = Array.isArray(value) ? /^\d+$/.test(key) : isRecord(value) && Object.hasOwn(value, key);
    value = isThere ? (value as Values)[key] : undefined;
  }
  return value;
}

/** Refuses to read a stream of which a part is gone, since a wrong conclusion could follow. */
export function lookUpOutput(output: unknown, keys: string[]): unknown {
  const cut = lookUp(output, [...keys.slice(0, -1), "truncated"]);
  if (Array.isArray(cut) && cut.includes(keys.at(-1)))
    throw new Error(`${keys.at(-1)} was too long to keep whole. Send it to a file, and assert on that.`);
  return lookUp(output, keys);
}
