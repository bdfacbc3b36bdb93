import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const probe = await loadProbe("yaml");
const TOO_DEEP = 1;
const TOO_MANY = 2;

function excerpts(text, spans) {
  return spans.map(([start, end, ...flags]) => [Buffer.from(text).toString("utf8", start, end), ...flags].join(" ⇒ "));
}

test("spans cover quotes, brackets and headers, but no properties, comments or trailing space", () => {
  const text = "é: &x !!seq\n  - 'a'  # c\n  - {b: 1.0}\n\nalias: *x \ntext: |+ # c\n  prose\n\nn: 0x1F\n";
  expect(excerpts(text, probe(text).nodes)).toEqual([
    text.trimEnd(),
    "é",
    "- 'a'  # c\n  - {b: 1.0} ⇒ anchored",
    "'a'",
    "{b: 1.0}",
    "b",
    "1.0",
    "alias",
    "*x ⇒ alias",
    "text",
    "|+ # c\n  prose",
    "n",
    "0x1F ⇒ integer",
  ]);
});

test("a value that is left out has an empty span after its mark", () => {
  expect(probe("a:  # c\nb:\n  - ").nodes).toEqual([
    [0, 14],
    [0, 1],
    [2, 2],
    [8, 9],
    [13, 14],
    [14, 14],
  ]);
});

test("comments are kept in order, and a # in a value is not one", () => {
  const text = "# one\r\na: b#c # two\r\nd: [ # three\n  '# no' ]\ne: | # four\n  # no\n# five";
  expect(excerpts(text, probe(text).comments)).toEqual(["# one", "# two", "# three", "# four", "# five"]);
});

test.each([
  ["a: !important note", 1],
  ["a: !!int many", 1],
  ["%YAML 1.1\n---\na: off", 1],
  ["%YAML 1.2\n---\na: !!str 1", 0],
])("%j is accepted with %i oddities", (text, oddities) => {
  const { document } = probe(text);
  expect(document.fault).toBeUndefined();
  expect(document.oddities).toBe(oddities);
});

const repeated = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join("");

test.each(["[", "{", "{a: ", "[a: ", "[? ", "- ", "? ", "- ? ", "&a [", "!t {"])("100,000 levels of %j", (level) => {
  expect(probe(level.repeat(100_000)).document.fault.kind).toBe(TOO_DEEP);
});

test("nesting may reach the limit, by indentation and through aliases too", () => {
  const indented = (levels) => repeated(levels, (i) => `${" ".repeat(i)}a:\n`);
  const chained = (levels) => `- &a0 []\n${repeated(levels - 2, (i) => `- &a${i + 1} [*a${i}]\n`)}`;
  for (const nest of [indented, chained, (levels) => "[".repeat(levels) + "]".repeat(levels)]) {
    expect(probe(nest(128)).document.fault).toBeUndefined();
    expect(probe(nest(129)).document.fault.kind).toBe(TOO_DEEP);
  }
});

test("alias bombs are refused", () => {
  const bomb = (seed) => `- &a0 ${seed}\n${repeated(30, (i) => `- &a${i + 1} [${`*a${i},`.repeat(9)}]\n`)}`;
  expect(probe(bomb("x")).document.fault.message).toContain("more often than the host allows");
  // The host's own count misses these two.
  expect(probe(bomb("[]")).document.fault.kind).toBe(TOO_MANY);
  expect(probe(`- &a ${"x".repeat(400_000)}\n${"- *a\n".repeat(99)}`).document.fault.kind).toBe(TOO_MANY);
});

test("too many values are refused", () => {
  expect(probe("-\n".repeat(500_001)).document.fault.kind).toBe(TOO_MANY);
});

test("a repeat is found among 100,000 keys", () => {
  expect(probe(`${repeated(100_000, (i) => `k${i}: 1\n`)}k7: 2`).document.fault.message).toContain('"k7"');
});

test.each(['a: "x\n', "a: [x\n", "a: b: c\n", "\ta\n", "x\n\n", "'", ",", "---\n", "! ", "*a ", "# c\n", "%a\n"])(
  "100,000 times %j takes no longer than reading it",
  (piece) => {
    const start = performance.now();
    probe(piece.repeat(100_000));
    probe(`a: [${piece.repeat(100_000)}`);
    expect(performance.now() - start).toBeLessThan(4000);
  },
);

test("any bytes give an answer", () => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from("\n\n  :-[]{}\"'\\&*!|>#")));
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 40, size: "max" }), (bytes) => {
      expect(probe(Uint8Array.from(bytes)).document).toHaveProperty("value");
    }),
    { seed: 4, numRuns: sampleSize(1000, 5000), endOnFailure: true },
  );
});
