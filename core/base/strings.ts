import { areSameBytes } from "./bytes";
import { code } from "./chars";

export function isOneOf(char: i32, chars: string): bool {
  for (let i = 0; i < chars.length; i++) if (chars.charCodeAt(i) === char) return true;
  return false;
}

export function hasAnyOf(text: string, chars: string): bool {
  for (let i = 0; i < chars.length; i++) if (findChar(text, chars.charCodeAt(i)) < text.length) return true;
  return false;
}

/** `toLowerCase` would bring Unicode's case tables into the component. */
export function lowerAscii(text: string): string {
  return withCaseFlipped(text, code("A"));
}

export function upperAscii(text: string): string {
  return withCaseFlipped(text, code("a"));
}

/** Marks the 26 letters from `first` on. */
function lettersAmong(units: v128, first: i32): v128 {
  return i16x8.lt_u(i16x8.sub(units, i16x8.splat(<i16>first)), i16x8.splat(26));
}

function hasLetters(text: string, first: i32): bool {
  for (let at = 0; at < text.length; at += 8) {
    const hits = i16x8.bitmask(lettersAmong(unitsAt(text, at), first));
    if (hits) return at + ctz(hits) < text.length;
  }
  return false;
}

/** Gives the other case to the 26 letters from `first` on. A text with none of them takes no memory. */
function withCaseFlipped(text: string, first: i32): string {
  if (!hasLetters(text, first)) return text;
  // The last store may reach into the free memory after it.
  const flipped = __new(usize(text.length) << 1, idof<string>());
  for (let at = 0; at < text.length; at += 8) {
    const units = unitsAt(text, at);
    v128.store(flipped + (usize(at) << 1), v128.xor(units, v128.and(lettersAmong(units, first), i16x8.splat(0x20))));
  }
  return changetype<string>(flipped);
}

/** The index of the first such character at or after `from`, or the length. */
export function findChar(text: string, char: i32, from: i32 = 0): i32 {
  const length = text.length;
  for (let at = from; at < length; at += 8) {
    const hits = i16x8.bitmask(i16x8.eq(unitsAt(text, at), i16x8.splat(<i16>char)));
    if (hits) return min(at + ctz(hits), length);
  }
  return length;
}

/** How many characters two strings have in common at their start. */
export function sharedLength(a: string, b: string): i32 {
  const shorter = min(a.length, b.length);
  for (let at = 0; at < shorter; at += 8) {
    const differences = i16x8.bitmask(i16x8.ne(unitsAt(a, at), unitsAt(b, at)));
    if (differences) return min(at + ctz(differences), shorter);
  }
  return shorter;
}

/** As `===`, without the calls that it makes. For the lookups that run most often. */
export function isSameText(a: string, b: string): bool {
  const size = usize(a.length) << 1;
  return a.length === b.length && inline.always(areSameBytes(changetype<usize>(a), changetype<usize>(b), size));
}

/** Eight characters; those past the end are whatever follows in memory. */
export function unitsAt(text: string, index: i32): v128 {
  return v128.load(changetype<usize>(text) + ((<usize>index) << 1));
}

/** Each once, in the order of first use. */
export function distinct(names: string[]): string[] {
  if (names.length < 2) return names;
  const seen = new Set<string>();
  for (let i = 0; i < names.length; i++) seen.add(names[i]);
  return seen.values();
}

/** Whether a word stands at an index. */
export function hasAt(text: string, index: i32, word: string): bool {
  for (let i = 0; i < word.length; i++) if (text.charCodeAt(index + i) !== word.charCodeAt(i)) return false;
  return true;
}

export function setOf(names: string[]): Set<string> {
  const set = new Set<string>();
  for (let i = 0; i < names.length; i++) set.add(names[i]);
  return set;
}
