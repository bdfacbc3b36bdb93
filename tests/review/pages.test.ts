// Runs the examples of the pages on review and templates. A block after a line "`PATH`:" is that file, and a console block is a run.

import { readFileSync } from "node:fs";
import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { folderWith, ROOT, run } from "../support.js";

const read = (page) => readFileSync(`${ROOT}docs/${page}`, "utf8");

test.each(["policy.md", "diff.md", "templates.md"])("the commands of %s print what it shows", (page) => {
  const files = [...read(page).matchAll(/^`(\S+)`:\n\n```\w+\n(.*?)^```$/gms)].map(([, path, text]) => [path, text]);
  // The folder "new" is a copy of "old", but for the files that the page shows.
  const copies = files.map(([path, text]) => [path.replace(/^old\//, "new/"), text]);
  const root = folderWith(Object.fromEntries([...copies, ...files]));
  const runs = [...read(page).matchAll(/^```console\n\$ recipe-check (.*?)\n(.*?)^```$/gms)];
  expect(runs.length).toBeGreaterThan(0);
  for (const [, args, printed] of runs) expect(run(root, args.split(" ")).stdout).toBe(printed);
});

test("the page's levels are a sound policy", () => {
  const [, policy] = /^```yaml\n(rules:.*?)^```$/ms.exec(read("policy.md"));
  expect(() => checkRecipeFiles({ files: [] }, { policy })).not.toThrow();
});
