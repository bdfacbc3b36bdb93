// Text in the cells of a terminal. It has been through `visible`.

import { eastAsianWidth } from "get-east-asian-width";

const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}\u1160-\u11ff]/u;

export function widthOf(text: string): number {
  let width = 0;
  for (const character of text)
    width += character < "\u0300" ? 1 : ZERO_WIDTH.test(character) ? 0 : eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

export function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

/** The width of the widest text up to a limit, so that one long text does not push all the others. */
export function columnWidth(texts: readonly string[], limit: number): number {
  return texts.map(widthOf).reduce((most, width) => (width > limit ? most : Math.max(most, width)), 0);
}

/** Joins the words with spaces, in lines that fit the room as far as each word does. */
export function wrapped(words: readonly string[], room: number): string[] {
  const lines: string[] = [];
  let left = 0;
  for (const word of words) {
    const width = widthOf(word);
    const fits = width < left;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
    left = fits ? left - width - 1 : room - width;
  }
  return lines;
}
