// What `diff` prints for real pairs of recipes must be short enough to read. Patches of prompts are not counted.
// Usage: tsx scripts/compare/diff-length.ts RECIPES [--print], where RECIPES is a folder of snapshots.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { run } from "../setup/cli.js";
import { inTemporaryFolder, writeSnapshot } from "../setup/files.js";

const MAX_LINES = 100;

const [recipes, print] = process.argv.slice(2);
if (!recipes) {
  console.error("usage: tsx scripts/compare/diff-length.ts RECIPES [--print]");
  process.exit(2);
}
const names = readdirSync(recipes).map((file) => file.replace(/\.json$/, ""));
/** Earlier commits are named `NAME@COMMIT`, and the templates were made from each other. */
const isOlder = (old: string, now: string): boolean =>
  old.startsWith(`${now}@`) || (old < now && [old, now].every((name) => name.startsWith("template-")));

const lengths = inTemporaryFolder((root) => {
  // The worst case: each file whose text the snapshots leave out has changed.
  for (const name of names) {
    const standIn = (path: string): string =>
      /\.[cm]?[jt]s$/.test(path) ? `export default function () {} // ${name}\n` : JSON.stringify({ name });
    writeSnapshot(join(root, name), JSON.parse(readFileSync(join(recipes, `${name}.json`), "utf8")), standIn);
  }
  const pairs = names.flatMap((old) => names.filter((now) => isOlder(old, now)).map((now) => [old, now]));
  return pairs.flatMap((pair) => {
    const { status, stdout } = run(root, ["diff", ...pair]);
    const lines = stdout.split("\n").filter((line) => line !== "" && !line.startsWith("  |"));
    console.log(`${pair.join(" to ")}: ${lines.length} lines; ${print ? `\n${lines.join("\n")}\n` : lines.at(-1)}`);
    return status === 0 ? [lines.length] : [];
  });
});
process.exitCode = lengths.length > 0 && Math.max(...lengths) <= MAX_LINES ? 0 : 1;
