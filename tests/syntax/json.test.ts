import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const parse = await loadProbe("json");

// UTF-8 cannot hold them, so the core reads them as U+FFFD. JSON.stringify escapes only the lone ones.
function withoutLoneSurrogates(json) {
  return json.replace(/\\(\\|ud[89a-f]..)/g, (sequence, body) => (body === "\\" ? sequence : "\ufffd"));
}

function expectAgreement(text) {
  let expected: unknown;
  try {
    expected = JSON.parse(text);
  } catch {
    expect(parse(text).fault, text).toBeDefined();
    return;
  }
  const answer = parse(text);
  expect(answer.fault, text).toBeUndefined();
  expect(JSON.stringify(answer.value), text).toBe(withoutLoneSurrogates(JSON.stringify(expected)));
}

test("generated documents equal JSON.parse", () => {
  fc.assert(fc.property(fc.json({ stringUnit: "binary" }), expectAgreement), {
    seed: 1,
    numRuns: sampleSize(400, 2000),
    endOnFailure: true,
  });
});

test("mutated documents are accepted and refused as by JSON.parse", () => {
  const piece = fc.constantFrom(
    ..."{}[]\",:\\/ \n\t\r'0-+.eEu\u00a0\ufeff",
    "",
    "true",
    "\\u00e9",
    "\\ud83d\\ude00",
    "//",
  );
  const mutation = fc.tuple(fc.json({ maxDepth: 2 }), fc.nat(), fc.nat(2), piece);
  fc.assert(
    fc.property(mutation, ([text, position, removed, inserted]) => {
      const at = position % (text.length + 1);
      expectAgreement(text.slice(0, at) + inserted + text.slice(at + removed));
    }),
    { seed: 2, numRuns: sampleSize(4000, 20_000), endOnFailure: true },
  );
});

test.each([
  ['{"a": 1,}', "trailing comma"],
  ["\ufeff{}", "byte-order mark"],
  ["{\n  // note\n}", "comments"],
  ["{\"a\": 'b'}", "single quotes"],
  ['{"a": “b”}', "curly quotes"],
  ["{a: 1}", "double quotes"],
  ['{"a": 1\n "b": 2}', "comma"],
  ['{"a": "c:\\dir"}', "escape"],
  ['{"a": [1}', 'expected "]"'],
  ["", "empty"],
])("%j names its cause", (text, cause) => {
  expect(parse(text).fault.message).toContain(cause);
});

test("the last of two equal keys wins, and is noted", () => {
  expect(parse('{"a": 1, "b": 2, "a": 3}')).toEqual({ value: { b: 2, a: 3 }, oddities: 1 });
});

test("what follows a fault is still read", () => {
  expect(parse('{"a": 1 "b": {"c": [true,]}, "d": "e"}').value).toEqual({ a: 1, b: { c: [true] }, d: "e" });
});
