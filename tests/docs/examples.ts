import { readFileSync } from "node:fs";
import { ROOT } from "../../scripts/build/compile.js";

/** Each example of a page, with the `text` block after it. */
export function examplesOf(page) {
  const blocks = [...readFileSync(`${ROOT}docs/${page}`, "utf8").matchAll(/^```(\w+)\n(.*?)^```$/gms)];
  return blocks.flatMap(([, language, code], index) => {
    // A `py` block is a program that a test of its own runs.
    if (["sh", "text", "py"].includes(language)) return [];
    const next = blocks[index + 1];
    if (next?.[1] !== "text") throw new Error(`an example of ${page} does not show what it prints`);
    return [{ language, code, prints: next[2] }];
  });
}
