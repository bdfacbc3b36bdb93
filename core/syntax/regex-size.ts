// What the parts of a pattern compile to, in bytes. The figures are measured and rounded down, and a part that cannot
// be told counts as small, so that a sum above the limit is certain.

import { isLetter } from "../base/chars";
import { words } from "../base/wording";

/** Rust's `regex` crate refuses a larger program. */
export const MAX_SIZE: f64 = 10 * 1024 * 1024;
/** For each byte of a character. */
export const BYTE_SIZE: f64 = 32;
const ASCII_CLASS_SIZE: f64 = 72;
/** A class with a range such as `а-я`, or with the customary `一-龥`. */
const SCRIPT_SIZE: f64 = 128;
const IDEOGRAPHS_SIZE: f64 = 340;
/** A dot, or any other class that leaves out only a few characters. */
export const DOT_SIZE: f64 = 960;
/** For each copy that a repetition may leave out. */
export const OPTION_SIZE: f64 = 40;

/** Each class, its size and that of its complement, in hundreds. */
const CLASS_SIZES = words(
  "\\w 499.5 463 \\d 51 126 \\s 6 19 c 429 509 cf 17 47 cn 424 509 l 427 427 lc 95 113 ll 275 312 lm 49 107 " +
    "lo 341 367 lu 264 301 m 187 271 mc 103 159 mn 193 288 n 97 204 nd 51 126 nl 11 31 no 50 109 p 119 228 " +
    "pd 13 36 pe 34 59 po 112 215 ps 36 60 s 158 213 sc 17 47 sk 20 44 sm 39 69 so 131 169 alphabetic 470 444 " +
    "han 36 36 latin 28 49 greek 22 39 cyrillic 12 29 arabic 35 47 emoji 76 102 uppercase 270 307 " +
    "lowercase 281 319",
);
/** Without case, these are all the letters that have one. */
const CASED = words("ll lu lowercase uppercase");
/** Classes that fill few of each other's gaps, so that a union is about as large as its largest. */
const INDEPENDENT = words("\\w \\d \\s l m n nd p s z zs han");
const UNION_SHARE: f64 = 0.93;

/** `name` is as `RegexReader.className` has it. */
export function classSize(name: string, isComplement: bool, ignoresCase: bool): f64 {
  const index = CLASS_SIZES.indexOf(ignoresCase && CASED.includes(name) ? "lc" : name);
  return index < 0 || index % 3 !== 0 ? BYTE_SIZE : 100 * parseFloat(CLASS_SIZES[index + 1 + i32(isComplement)]);
}

export function charSize(char: i32, ignoresCase: bool): f64 {
  if (char < 0x80) return ignoresCase && isLetter(char) ? ASCII_CLASS_SIZE : BYTE_SIZE;
  return BYTE_SIZE * (char < 0x800 ? 2 : char < 0x10000 ? 3 : 4);
}

/** The members of a class in brackets. */
export class ClassSize {
  /** A wide range may close the gaps that make the others large. */
  private isUnknown: bool = false;
  private largest: f64 = 0;
  private largestComplement: f64 = 0;
  private classes: i32 = 0;
  private areIndependent: bool = true;
  private isExact: bool = true;
  private rangeSize: f64 = ASCII_CLASS_SIZE;
  private hasSeveral: bool = false;
  private firstChar: i32 = -1;

  addClass(name: string, isComplement: bool, ignoresCase: bool): void {
    this.largest = max(this.largest, classSize(name, isComplement, ignoresCase));
    this.largestComplement = max(this.largestComplement, classSize(name, !isComplement, ignoresCase));
    if (isComplement || !INDEPENDENT.includes(name)) this.areIndependent = false;
    if (this.classes++ > 0 && !name.startsWith("\\")) this.isExact = false;
  }

  addRange(first: i32, last: i32): void {
    if (this.firstChar < 0) this.firstChar = first;
    if (first !== this.firstChar || last !== first) this.hasSeveral = true;
    if (last < 0x80) return;
    this.isExact = false;
    const isIdeographs = first >= 0x4e00 && last <= 0x9fff;
    if (last - first > 0x80 && !isIdeographs) this.isUnknown = true;
    if (first === 0x4e00 && last === 0x9fa5) this.rangeSize = IDEOGRAPHS_SIZE;
    else if (last > first) this.rangeSize = max(this.rangeSize, SCRIPT_SIZE);
  }

  total(isNegated: bool): f64 {
    if (this.isUnknown || (this.classes > 1 && !this.areIndependent)) return BYTE_SIZE;
    if (this.classes === 0 && isNegated) return DOT_SIZE + (this.rangeSize === IDEOGRAPHS_SIZE ? IDEOGRAPHS_SIZE : 0);
    if (this.classes === 0) return this.hasSeveral ? this.rangeSize : BYTE_SIZE;
    const size = isNegated ? this.largestComplement : this.largest;
    // Beside a small class, even a few characters close a fair share of the gaps.
    if (size < 20_000 && (this.firstChar >= 0 || this.classes > 1)) return size * (this.isExact ? 0.85 : 0.5);
    return this.isExact ? size * (this.firstChar >= 0 ? 0.995 : 1) : size * UNION_SHARE;
  }
}

/** The branches of an alternation, of which the crate joins those that it can. */
export class BranchSizes {
  private sum: f64 = 0;
  private largest: f64 = 0;
  private lead: f64 = -1;
  private shareLead: bool = true;
  private areClasses: bool = true;
  private wideBranches: i32 = 0;

  /** `lead` is the size of the branch's first character or class. */
  add(size: f64, lead: f64): void {
    if (this.lead >= 0 && lead !== this.lead) this.shareLead = false;
    if (size !== lead || size === 0) this.areClasses = false;
    if (size > 4 * BYTE_SIZE) this.wideBranches++;
    this.lead = lead;
    this.sum += size;
    this.largest = max(this.largest, size);
  }

  get total(): f64 {
    if (this.areClasses && this.sum > this.largest) return this.wideBranches > 1 ? BYTE_SIZE : this.largest * 0.85;
    return this.shareLead ? this.largest : this.sum;
  }
}
