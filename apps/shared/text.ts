/** Controls, line separators, marks that reorder text, and what has no width. Joiners stay, as scripts need them. */
const HIDDEN = /[^ -~\xa0-\u{dffff}]|[\xad\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/gu;
/** CI runners take `##[` for a command wherever it stands in a line. */
export const LOG_COMMAND = /(?<=##(?:vso)?)\[/g;
const NAMES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Untrusted text as one line that a terminal or a CI log only displays. Do not start a line with it. */
export function visible(text: string): string {
  return text.replace(HIDDEN, spelledOut).replace(LOG_COMMAND, spelledOut);
}

/** The same for text that starts a line, where GitHub takes `::` for a command. */
export function visibleAtStart(text: string): string {
  return visible(text).replace(/^(\s*)::/, `$1${spelledOut(":")}:`);
}

export function spelledOut(character: string): string {
  return NAMES[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`;
}

/** "1 error", "2 errors". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** Rows of a name and its description, with the descriptions in one column. */
export function table(rows: readonly (readonly [string, string])[]): string {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, description]) => `  ${name.padEnd(width)}  ${description}`).join("\n");
}
