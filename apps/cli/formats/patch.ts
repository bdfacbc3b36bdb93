import { type StructuredPatchHunk, structuredPatch } from "diff";
import type { Rewritten } from "../../../bindings/shared/types.js";
import { spelledOut, visible } from "../../shared/text.js";
import { displayPath, type Recipe } from "../recipes/recipe.js";
import { stdout } from "../terminal/output.js";
import { isGarbled, maskedLines, secretsByPath } from "./masking.js";

/** Text between the marks that a fix may add or move. */
const WORD = /[^\s"',[\]{}:=@/\\]+/g;

/** Prints a unified diff of a rewrite that the recipe's last operation gave, with credentials masked. */
export function printPatch(recipe: Recipe, { before, after, files }: Rewritten): void {
  const { bold, cyan, red, green } = stdout.colours;
  const [oldSecrets, newSecrets] = [secretsByPath(before), secretsByPath(after)];
  // A fix can make a value look like a credential, or cease to. What either side hides, the other must not give away.
  const hidden = new Set<string>();
  const patches = files.map(({ path, content }) => {
    const original = recipe.text(path) ?? "";
    const oldLines = maskedLines(original, oldSecrets.get(path));
    const newLines = maskedLines(content, newSecrets.get(path));
    const { hunks } = structuredPatch("", "", original, content, "", "", { context: 3 });
    return { path, hunks: hunks.map((hunk) => ({ ...hunk, lines: maskHunk(hunk, oldLines, newLines, hidden) })) };
  });
  const mask = (word: string): string => (hidden.has(word) ? "*".repeat(word.length) : word);
  const paint = (line: string): string => {
    const colour = line.startsWith("-") ? red : line.startsWith("+") ? green : undefined;
    return colour ? colour(shown(line.slice(0, 1) + line.slice(1).replace(WORD, mask))) : shown(line);
  };
  for (const { path, hunks } of patches) {
    const name = visible(displayPath(recipe, path));
    const body = hunks.flatMap((hunk) => [
      cyan(`@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`),
      ...hunk.lines.map(paint),
    ]);
    stdout.line([bold(`--- a/${name}`), bold(`+++ b/${name}`), ...body].join("\n"));
  }
}

function range(start: number, length: number): string {
  return `${length === 0 ? start - 1 : start},${length}`;
}

/**
 * The hunk's lines, taken from the masked texts. An unchanged line is masked if either Report asks for it. The words
 * that a changed line loses are added to `hidden`.
 */
function maskHunk(hunk: StructuredPatchHunk, oldLines: string[], newLines: string[], hidden: Set<string>): string[] {
  let [oldIndex, newIndex] = [hunk.oldStart - 1, hunk.newStart - 1];
  return hunk.lines.map((line) => {
    const sign = line.slice(0, 1);
    if (sign === "\\") return line;
    if (sign === " ") {
      const [old = "", rewritten = ""] = [oldLines[oldIndex++], newLines[newIndex++]];
      const characters = [...rewritten];
      return sign + [...old].map((character, at) => (character === characters[at] ? character : "*")).join("");
    }
    const masked = (sign === "-" ? oldLines[oldIndex++] : newLines[newIndex++]) ?? "";
    const kept = new Set(masked.match(WORD));
    for (const word of line.slice(1).match(WORD) ?? []) if (!kept.has(word)) hidden.add(word);
    return sign + masked;
  });
}

/** Tabs and a line's own CR are harmless, and a patch needs them to apply. */
function shown(line: string): string {
  if (isGarbled(line)) return line.slice(0, 1).padEnd(line.length, "*");
  return line.replace(/[^\t\r]+|\r(?!$)/g, visible).replace(/^(\s*)::/, `$1${spelledOut(":")}:`);
}
