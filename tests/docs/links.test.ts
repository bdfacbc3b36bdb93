import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "../support.js";

const PAGES = [
  ...readdirSync(join(ROOT, "docs")).filter((name) => name.endsWith(".md")),
  ...["README", "CONTRIBUTING", "CHANGELOG"].map((name) => `../${name}.md`),
];
const proseOf = (file) => readFileSync(file, "utf8").replace(/^(`{3,}).*?^\1$/gms, "");

function anchorsOf(file) {
  const headings = proseOf(file).match(/(?<=^#+ ).*/gm);
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );
}

test.each(PAGES)("each link of %s leads to a file, and to a heading in it", (page) => {
  const file = join(ROOT, "docs", page);
  const dead = [
    ...proseOf(file)
      .replace(/`.*?`/g, "")
      .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
  ].filter(([, path, anchor]) => {
    const target = path ? join(dirname(file), path) : file;
    return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
  });
  expect(dead.map(([link]) => link)).toEqual([]);
});

test("the README links to every page", () => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  expect(PAGES.filter((page) => !page.startsWith("..") && !readme.includes(`(docs/${page})`))).toEqual([]);
});
