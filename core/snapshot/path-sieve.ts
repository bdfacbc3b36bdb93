import { Char } from "../base/chars";
import { Source } from "./source";

const WORDS = 128;

/**
 * Knows which runs of three characters some paths hold. Most lines of an ignore file spell one that none of a recipe's
 * paths has, and then need not be made into rules.
 */
export class PathSieve {
  private readonly bits: StaticArray<u32> = new StaticArray<u32>(WORDS);

  add(path: string): void {
    for (let at = 0, run: u32 = 0; at < path.length; at++) {
      run = extended(run, path.charCodeAt(at));
      const bit = bitOf(run);
      this.bits[bit >> 5] |= u32(1) << (bit & 31);
    }
  }

  /** False only if the rule on this line matches none of the paths, and none of their folders. */
  mayMatch(source: Source, start: i32, end: i32): bool {
    for (let at = start, run: u32 = 0, length = 0; at < end; at++) {
      const char = source.at(at);
      if (char === Char.OpenBracket || char === Char.Backslash) break;
      const isMark = char === Char.Star || char === Char.Question || char === Char.Slash || char === Char.Bang;
      length = isMark || char >= 0x80 ? 0 : length + 1;
      run = extended(run, char);
      const bit = bitOf(run);
      if (length >= 3 && (this.bits[bit >> 5] & (u32(1) << (bit & 31))) === 0) return false;
    }
    return true;
  }
}

function extended(run: u32, char: i32): u32 {
  return ((run << 8) | (char & 0xff)) & 0xffffff;
}

/** Twelve bits, for the 4,096 of the table. */
function bitOf(run: u32): i32 {
  return i32((run * 0x2c1b3c6d) >>> 20);
}
