// JavaScript's white space beyond ASCII.

import { Source } from "../../snapshot/source";

/** The first byte of U+2028 and U+2029, which end a line. */
export const SEPARATOR_LEAD = 0xe2;

function threeBytes(source: Source, at: i32): i32 {
  return (source.at(at) << 16) | (source.at(at + 1) << 8) | source.at(at + 2);
}

export function isLineSeparator(source: Source, at: i32): bool {
  return (threeBytes(source, at) | 1) === 0xe280a9;
}

/** The length of the white space beyond ASCII at an offset, or 0. A byte-order mark is such a space. */
export function wideSpace(source: Source, at: i32): i32 {
  if (source.at(at) === 0xc2 && source.at(at + 1) === 0xa0) return 2;
  const bytes = threeBytes(source, at);
  const isSpace = <u32>(bytes - 0xe28080) <= 10 || bytes === 0xe280af || bytes === 0xe2819f || bytes === 0xe38080;
  return isSpace || bytes === 0xe19a80 || bytes === 0xefbbbf || isLineSeparator(source, at) ? 3 : 0;
}
