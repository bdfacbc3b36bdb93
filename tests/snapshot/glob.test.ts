import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const probe = await loadProbe("glob");
const ask = (request) => probe(JSON.stringify(request));
const treeOf = (paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const seeded = { seed: 1, numRuns: sampleSize(600, 3000), endOnFailure: true };

const MEANINGS = { "**/": "(.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]" };
const asRegExp = (pattern) => new RegExp(`^${pattern.replace(/\*\*\/?|[*?]/g, (wildcard) => MEANINGS[wildcard])}$`);
const patterns = fc
  .array(fc.constantFrom("a", "b", "-", "/", "*", "?", "**", "**/"), { minLength: 1, maxLength: 8 })
  .map((pieces) => pieces.join(""));
const name = fc.string({ unit: fc.constantFrom("a", "b", "-"), minLength: 1, maxLength: 3 });
const paths = fc.array(
  fc.array(name, { minLength: 1, maxLength: 4 }).map((names) => names.join("/")),
  { minLength: 20, maxLength: 30 },
);

test("a recipe's pattern matches what its regular expression matches", () => {
  const property = fc.property(patterns, paths, (pattern, paths) => {
    expect(ask({ pattern, paths }).matched).toEqual(paths.filter((path) => asRegExp(pattern).test(path)));
  });
  fc.assert(property, seeded);
});

test("expanding finds every matching file and folder, in order", () => {
  const tidy = patterns.filter((pattern) => !/^\/|\/\//.test(pattern));
  const property = fc.property(tidy, paths, (pattern, paths) => {
    const all = paths.flatMap((path) => path.split("/").map((_, end, names) => names.slice(0, end + 1).join("/")));
    const expected = [...new Set(all)].filter((path) => asRegExp(pattern).test(path)).sort();
    expect(ask({ pattern, tree: treeOf(paths) }).found).toEqual(expected);
  });
  fc.assert(property, seeded);
});

test.each([
  ["[ab].md", false, ["[ab].md"], ["a.md"]],
  ["{a,b}", false, ["{a,b}"], ["a"]],
  ["*", false, [".hidden"], ["a/b"]],
  ["??", false, ["😀"], ["é"]],
  ["[a-c]x", true, ["bx"], ["dx", "-x"]],
  ["a[!b]c", true, ["axc"], ["abc", "a/c"]],
  ["[]-]", true, ["]", "-"], ["a"]],
  ["[[:digit:]x]", true, ["7", "x"], ["d"]],
  ["[a", true, ["[a"], ["a"]],
  ["\\*", true, ["*"], ["a"]],
  ["a**b", true, ["axb"], ["a/b"]],
  ["a/**/b", true, ["a/b", "a/x/y/b"], ["a/xb"]],
  ["a/**", true, ["a/x/y"], ["a"]],
])("%s (shell: %s)", (pattern, shell, matching, others) => {
  expect(ask({ pattern, shell: shell || undefined, paths: [...matching, ...others] }).matched).toEqual(matching);
});

test.each([
  ["**/*.md", ["real/a.md"]],
  ["*", ["alias", "real"]],
  ["alias/*.md", ["alias/a.md"]],
  ["alias", ["alias"]],
  ["node_modules/p/**", ["node_modules/p/b.md"]],
  ["absent/*", []],
])("links and skipped folders are entered only along the literal prefix of %s", (pattern, found) => {
  const tree = treeOf(["real/a.md", "node_modules/p/b.md", "node_modules/p/node_modules/c.md", ".git/d.md"]);
  expect(ask({ pattern, tree: { ...tree, alias: { link: "real" } } }).found).toEqual(found);
});

test.each([
  ["**/".repeat(2000), "a/".repeat(60)],
  ["**/a/".repeat(2000), "a/".repeat(60)],
  ["*a".repeat(2000), "a".repeat(4000)],
  ["**a".repeat(2000), "a".repeat(4000)],
])("the work for many wildcards is linear in the path (%#)", (pattern, path) => {
  const { found, steps } = ask({ pattern: `${pattern}b`, tree: treeOf([`${path}c`]) });
  expect(found).toEqual([]);
  expect(steps).toBeLessThan(10 * path.length + 10_000);
});

test("a literal start of a name narrows a large folder", () => {
  const tree = treeOf(Array.from({ length: 5000 }, (_, index) => `agents/${index}.yaml`));
  const { found, steps } = ask({ pattern: "agents/4321*", tree });
  expect(found).toEqual(["agents/4321.yaml"]);
  expect(steps).toBeLessThan(500);
});

test("matching stops at the limit", () => {
  const tree = treeOf(Array.from({ length: 20 }, (_, index) => `${"a".repeat(4000)}${index}`));
  expect(ask({ pattern: `*${"a".repeat(2000)}b`, tree }).stopped).toBe(true);
});
