import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { AGENT, mutated, recipeFiles, scrambled } from "../../scripts/compare/yaml-documents.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const probe = await loadProbe("yaml");

function mend(text, edits) {
  let bytes = Buffer.from(text);
  for (const { start, end, text: inserted } of edits.toReversed()) {
    bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(inserted), bytes.subarray(end)]);
  }
  return bytes.toString();
}

/** The text, with the span between « and ». */
function marked(text, start, end) {
  return mend(text, [
    { start, end: start, text: "«" },
    { start: end, end, text: "»" },
  ]);
}

const unmarked = (text) => text.replace(/[«»]/g, "");

test.each([
  ["ai:\n«\t»model: x", "tab"],
  ["a: [\n«\t»b\n]", "tab"],
  ["a: |\n  x\n«\t»y", "tab"],
  ["description: Use when«:» writing", 'cannot hold ": "'],
  ["description: A long text,\n  use when«:» writing", 'cannot hold ": "'],
  ['a: "open«»\nb: "c"', "quote is not closed"],
  ["a: [b, c«»\nd: 1", '"[" is not closed'],
  ["a: {b: c«]»", '"{" is not closed'],
  ["a: 'it'«s so'»", "after the closing quote"],
  ["a: [WIP] «notes»", "after the closing bracket"],
  ['a: ["b" «"»c"]', "comma"],
  ["a: [b,«,» c]", "no item"],
  ["a: 1\n«'a'»: 2", 'key "a" is written twice'],
  ["a:\n    b: 1\n  «c»: 2", "indentation"],
  ["a: 1\n «b»: 2", "indentation"],
  ["a: «@»me", 'start with "@"'],
  ["a: «`»code`", 'start with "`"'],
  ["a: «%»d", 'start with "%"'],
  ["include: [«*»]", 'start with "*"'],
  ["- «*.md»", 'start with "*"'],
  ["a: «*nowhere»", "no anchor"],
  ["a: &a [«*a»]", "inside the value"],
  ['a: "C:«\\d»ir"', "escape"],
  ["a: 1\n«---»\nb: 2", "second YAML document"],
  ["a: 1\nb:«\u00a0»2", "non-breaking space"],
  ["a: 1\n«<<<<<<<» HEAD\nb: 2\n=======\nb: 3\n>>>>>>> topic", "merge conflict"],
  ["a: 1«\r»b: 2", "carriage return"],
  ["a: 1\nb«:»2", "space after it"],
  ["«ai»\n  model: x", 'expected "key: value"'],
  ["a:\n  - b\n  «-»c", "dash needs a space"],
  ["a:\n  - b\n  «c»", 'has no "- "'],
  ["a: «-» b", "list cannot start"],
  ["a: > «text»", "same line"],
  ["a:\n«#»old\n  text\nb: 1", "comment"],
])("%j names its cause", (expected, cause) => {
  const text = unmarked(expected);
  const { fault } = probe(text).document;
  expect(fault.message).toContain(cause);
  expect(fault.help).not.toBe("");
  expect(marked(text, fault.start, fault.end)).toBe(expected);
});

test.each(["«a»: 1\nb: 2\na: 3", "a: «[»b,\n  c\nd: 1", "a: «'»b\nc: 1"])("%j shows the other place", (expected) => {
  const text = unmarked(expected);
  expect(marked(text, ...probe(text).related)).toBe(expected);
});

test.each([
  ["d: Use when: writing notes\r\ne: 1", { d: "Use when: writing notes", e: 1 }, true],
  ['d: Say "it\'s so": C:\\dir', { d: 'Say "it\'s so": C:\\dir' }, true],
  ["d: Use when: item #3", { d: "Use when: item" }, false],
  ["model: name: x", { model: "name: x" }, false],
  ["d: @me: hello", { d: "@me: hello" }, false],
  ["d: `ls` lists", { d: "`ls` lists" }, true],
  ["include: [a, *]", { include: ["a", "*"] }, true],
  ["- *", ["*"], true],
  ["d: *word", { d: "*word" }, false],
  ["d: [WIP] notes", { d: "[WIP] notes" }, false],
  ["a:\n\tb:\n\t\tc: 1\n\td: 2", { a: { b: { c: 1 }, d: 2 } }, false],
  ["a:\n\tb: |\n\t\tall:\n\t\t\tcc\n\tc: 1", { a: { b: "all:\n\tcc\n", c: 1 } }, false],
  ["a: 1\nb:\u00a02", { a: 1, b: 2 }, false],
  ["a: 1\nb:2", { a: 1, b: 2 }, false],
  ["\ufeff- a", ["a"], true],
])("%j is mended", (text, value, safe) => {
  const answer = probe(text);
  expect(parse(mend(text, answer.document.fault.fix))).toEqual(value);
  expect(answer.safe).toBe(safe);
});

test("a value that goes on in the next line is not quoted in part", () => {
  expect(probe("d: Use when: writing\n  long notes").document.fault.fix).toBeUndefined();
});

test("a fault lies within the text, and its fix makes it go away", () => {
  fc.assert(
    fc.property(fc.oneof(mutated(recipeFiles), scrambled), (text) => {
      const { fault } = probe(text).document;
      if (!fault) return;
      expect(0 <= fault.start && fault.start <= fault.end && fault.end <= Buffer.byteLength(text)).toBe(true);
      if (!fault.fix) return;
      const next = probe(mend(text, fault.fix)).document.fault;
      expect(next?.message === fault.message && next.start <= fault.start).toBe(false);
    }),
    { seed: 3, numRuns: sampleSize(1000, 5000), endOnFailure: true },
  );
});

test.each(["key: hunter2: x", 'key: "hunter2\\q"', "key: *hunter2", "key: @hunter2", "a: 1\nhunter2", "a: [hunter2"])(
  "%j does not repeat the value",
  (text) => {
    expect(JSON.stringify(probe(text).document.fault)).not.toContain("hunter2");
  },
);

test.each([
  ["ai:\n  mod\n  temperature: 1", { ai: { mod: null, temperature: 1 } }],
  ["name: a\nski", { name: "a", ski: null }],
  ["skills: [res", { skills: ["res"] }],
  ['skills: [a, "re\nname: b', { skills: ["a", "re"], name: "b" }],
  ["tools:\n  - \nai: {mo", { tools: [null], ai: { mo: null } }],
  ["ai:\n\tname: inner", { ai: null }],
  ["&all\n  a: 1\nb: *all", { a: 1, b: { a: 1 } }],
])("half-typed %j is still read", (text, value) => {
  expect(probe(text).document.value).toEqual(value);
});

test.each([
  "oops",
  "- item",
  "x: a: b",
  'x: "open',
  "x: [open",
  "[open",
  "{open",
  "\tx: 1",
  "   x: 1",
  "=======",
  "---",
  "]",
])("the other top-level keys survive the line %j anywhere", (bad) => {
  const lines = AGENT.split("\n");
  for (let at = 0; at < lines.length; at++) {
    const text = lines.toSpliced(at, 0, bad).join("\n");
    const { value } = probe(text).document;
    expect(Object.keys(value), text).toEqual(expect.arrayContaining(Object.keys(parse(AGENT))));
    expect(value.name, text).toMatch(/^reviewer/);
  }
});
