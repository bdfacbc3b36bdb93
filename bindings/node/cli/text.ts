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

export function quoted(text: string): string {
  return `"${visible(text)}"`;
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

/** The choice that a mistyped word most likely means, if one is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  let best: string | undefined;
  let limit = word.length < 6 ? 1 : 2;
  for (const choice of choices) {
    if (Math.abs(choice.length - word.length) > limit) continue;
    const distance = editDistance(word, choice);
    if (distance <= limit) [best, limit] = [choice, distance - 1];
  }
  return best ?? choices.find((choice) => word.length > 2 && choice.startsWith(word));
}

/** Insertions, deletions, replacements and swaps of neighbours each count one. */
function editDistance(a: string, b: string): number {
  const rows: number[][] = [];
  const cell = (i: number, j: number): number => (i === 0 || j === 0 ? i + j : (rows[i - 1]?.[j - 1] ?? 0));
  for (let i = 1; i <= a.length; i++) {
    const row: number[] = [];
    rows.push(row);
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const diagonal = isSwap ? cell(i - 2, j - 2) + 1 : cell(i - 1, j - 1) + Number(a[i - 1] !== b[j - 1]);
      row.push(Math.min(diagonal, cell(i - 1, j) + 1, cell(i, j - 1) + 1));
    }
  }
  return cell(a.length, b.length);
}
