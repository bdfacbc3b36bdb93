import type { StructuredPatchHunk } from "diff";
import type { Rewritten } from "../../shared/types.js";
import { isGarbled, maskedLines, secretsByPath } from "./masking.js";
import { stdout } from "./output.js";
import { displayPath, type Recipe } from "./recipe.js";
import { spelledOut, visible } from "./text.js";

const WORD = /[^\s"',[\]{}]+/g;

/** Prints a unified diff of a rewrite that the recipe's last operation gave, with credentials masked. */
export async function printDiff(recipe: Recipe, { before, after, files }: Rewritten): Promise<void> {
  const { structuredPatch } = await import("diff");
  const { bold, cyan, red, green } = stdout.colours;
  const [oldSecrets, newSecrets] = [secretsByPath(before), secretsByPath(after)];
  for (const { path, content } of files) {
    const original = recipe.text(path) ?? "";
    const oldLines = maskedLines(original, oldSecrets.get(path));
    const newLines = maskedLines(content, newSecrets.get(path));
    const name = visible(displayPath(recipe, path));
    const out = [bold(`--- a/${name}`), bold(`+++ b/${name}`)];
    for (const hunk of structuredPatch("", "", original, content, "", "", { context: 3 }).hunks) {
      out.push(cyan(`@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`));
      for (const line of maskHunk(hunk, oldLines, newLines).map(shown)) {
        out.push(line.startsWith("-") ? red(line) : line.startsWith("+") ? green(line) : line);
      }
    }
    stdout.line(out.join("\n"));
  }
}

function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

/** The hunk's lines, taken from the masked texts. An unchanged line is masked if either Report asks for it. */
function maskHunk(hunk: StructuredPatchHunk, oldLines: string[], newLines: string[]): string[] {
  let [oldIndex, newIndex] = [hunk.oldStart - 1, hunk.newStart - 1];
  // A fix can show that a value is a credential, by mending its key. The old line must not give it away.
  const hidden = new Set<string>();
  const lines = hunk.lines.map((line) => {
    if (line.startsWith("\\")) return line;
    if (line.startsWith("-")) return `-${oldLines[oldIndex++]}`;
    if (line.startsWith("+")) {
      const masked = newLines[newIndex++] ?? "";
      const kept = new Set(masked.match(WORD));
      for (const word of line.slice(1).match(WORD) ?? []) if (!kept.has(word)) hidden.add(word);
      return `+${masked}`;
    }
    const [old = "", mended = ""] = [oldLines[oldIndex++], newLines[newIndex++]];
    const characters = [...mended];
    return ` ${[...old].map((character, at) => (character === characters[at] ? character : "*")).join("")}`;
  });
  const mask = (word: string): string => (hidden.has(word) ? "*".repeat(word.length) : word);
  return lines.map((line) => (line.startsWith("-") ? `-${line.slice(1).replace(WORD, mask)}` : line));
}

/** Tabs and a line's own CR are harmless, and a patch needs them to apply. */
function shown(line: string): string {
  if (isGarbled(line)) return line.slice(0, 1).padEnd(line.length, "*");
  return line.replace(/[^\t\r]+|\r(?!$)/g, visible).replace(/^(\s*)::/, `$1${spelledOut(":")}:`);
}
