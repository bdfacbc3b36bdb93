// Runs in the benchmark's page.

import { createChecker, type Snapshot } from "recipe-check/browser";
import { parse } from "yaml";
import { sideBySide } from "./timing.js";

/** A page's compilers take seconds to settle, on both sides. */
const ROUNDS = 100;

const checker = await createChecker();

/** The texts that hold YAML or JSON: whole files, and the front matter of Markdown. */
function documentsOf({ files }: Snapshot): string[] {
  return files.flatMap(({ path, content }) => {
    if (content == null) return [];
    return /\.(ya?ml|json)$/.test(path) ? [content] : (/^---\n(.*?)\n---/s.exec(content)?.slice(1) ?? []);
  });
}

function measure(snapshot: Snapshot, path: string): readonly number[] {
  const documents = documentsOf(snapshot);
  const caret = { path, line: 1, column: 3 };
  if (!checker.complete(snapshot, caret) || !checker.hover(snapshot, caret)) throw new Error("the caret is on no key");
  return sideBySide(
    [
      () => documents.map((text) => parse(text)),
      () => checker.checkRecipeFiles(snapshot),
      () => checker.complete(snapshot, caret),
      () => checker.hover(snapshot, caret),
    ],
    ROUNDS,
  );
}

Object.assign(globalThis, { measure });
