import fc from "fast-check";
import { expect, test } from "vitest";
import { mutated, recipeFiles, scrambled, written } from "../../scripts/compare/yaml-documents.js";
import { difference, knownKind } from "../../scripts/compare/yaml-oracle.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const probe = await loadProbe("yaml");
const differenceOn = (text) => difference(text, probe(text).document);

test("generated documents are read as the host reads them", () => {
  fc.assert(
    fc.property(written, (text) => {
      expect(differenceOn(text)).toBeNull();
    }),
    { seed: 1, numRuns: sampleSize(300, 1500), endOnFailure: true },
  );
});

test.each([
  ["mutated recipe files", mutated(recipeFiles)],
  ["mutated documents", mutated(written)],
  ["scrambled marks", scrambled],
])("%s are accepted and refused as by the host, but for a few known kinds", (_name, texts) => {
  const numRuns = sampleSize(500, 2000);
  const differing = fc.sample(texts, { seed: 2, numRuns }).filter(differenceOn);
  expect(differing.filter((text) => !knownKind(text, differenceOn(text)))).toEqual([]);
  expect(differing.length).toBeLessThan(numRuns / 100);
});

const aliases = (name, count) => `[${Array(count).fill(`*${name}`)}]`;

test.each([
  "",
  "# only a comment",
  "[off, yes, No, ~, Null, nULL, TRUE, 0o17, 0o8, 0x1f, -0x1, 007, +1, 1., .5e-1, 1e3, 1_000, .inf, 12:30, 2031-01-02]",
  "base: &b {a: 1}\nheir:\n  <<: *b",
  "[!!str 1, !!int '2', !!float 3, !!float 3.0, !!bool 'true', !!null '', ! 4, !!int x, !<tag:yaml.org,2002:str> 5]",
  "%TAG !t! tag:yaml.org,2002:\n---\n!t!int '7'",
  "!u!int 7",
  "%YAML 1.2\na: 1",
  "%YAML one\n---",
  "a: 1\n...\n# end",
  "!!timestamp 2031-12-31 23:59:59.5 +01:00",
  "!!timestamp soon",
  "!!set {a, b}",
  "!!set {a: 1}",
  "!!omap [a: 1, a: 2]",
  "!!pairs [{a: 1, b: 2}]",
  '"\\0\\a\\e\\v\\N\\_\\L\\P\\ \\x41\\u00e9\\ud83d\\ude00\\U0001F600 \\\n  joined"',
  '"\\U00110000"',
  "a: >+\n  one\n  two\n\n   indented\n  three\n\n\nb: |2-\n    x\n",
  "a: |\n   \n  x",
  "{1: a, 1.0: b}",
  "{1: a, '1': b}",
  "{~: a, null: b}",
  `{${Array.from({ length: 40 }, (_, i) => `k${i}`)}, "k\\x33"}`,
  `${"é".repeat(1024)}: 1`,
  `${"k".repeat(1025)}: 1`,
  `[${"😀".repeat(513)}: 1]`,
  `a: &a x\nb: ${aliases("a", 99)}`,
  `a: &a x\nb: ${aliases("a", 100)}`,
  `a: &a []\nb: ${aliases("a", 200)}`,
  `a: &a x\nb: &b ${aliases("a", 9)}\nc: ${aliases("b", 9)}`,
  `a: &a x\nb: &b ${aliases("a", 9)}\nc: ${aliases("b", 10)}`,
  // The host departs from the specification in these.
  "\ufeff- a",
  "\ufeff  a: 1\n  b: 2",
  "# c\n\ufeffa: 1",
  "a:\n#c\n  text\nb: 1",
  "a:\n# c\n  text\nb: 1",
  "a: {\n  b: 1\n# c\n}",
  "a: [\n  b\n# c\n]",
  "a:\n\t\nb: 1",
  "a: 1\n\t\nb: 1",
  "a: 1\nb\n  : 2",
  "a: [b]: c",
])("case %# agrees with the host", (text) => {
  expect(differenceOn(text), text).toBeNull();
});
