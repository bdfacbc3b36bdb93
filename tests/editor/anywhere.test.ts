import fc from "fast-check";
import { expect, test } from "vitest";
import { TextPositions } from "../../bindings/shared/positions.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, editor, RECIPE } from "./caret.js";

const FILES = {
  [AGENT]: `name: agent # 😀
from: base
ai: &a {options: {temperature: 1}}
session: *a
tools: {include: ["*", lookup]}
skills:
  - 'research'
mcp:
  servers:
    linear: {include: [list_issues]}
description: |
  Text
`,
  "judges/tone.yaml": "name: tone\r\non:\r\n- event: tool\r\nllm: {model: x}\r\n",
  "package.json": JSON.stringify(JSON.parse(RECIPE["package.json"])),
};
const PIECES = [..."\"'[]{}:,#-?*&|\\ \t\n\r😀\ufeff", "\r\n", "- ", ": ", "\n  ", ""];
const mutation = fc.tuple(fc.nat(), fc.nat(6), fc.constantFrom(...PIECES));

function isWithin(text, { line, column, end_line, end_column }) {
  const lines = text.split("\n");
  const exists = (row, at) => row >= 1 && row <= lines.length && at >= 1 && at <= [...lines[row - 1]].length + 1;
  return exists(line, column) && exists(end_line, end_column) && (line < end_line || column <= end_column);
}

test("every caret in a damaged file gets answers with sound spans", () => {
  let answers = 0;
  const property = fc.property(
    fc.constantFrom(...Object.keys(FILES)),
    fc.array(mutation, { maxLength: 5 }),
    fc.constantFrom("auto", "0.13"),
    (path, mutations, edition) => {
      const characters = [...FILES[path]];
      for (const [where, removed, piece] of mutations) characters.splice(where % characters.length, removed, piece);
      const text = characters.join("");
      const files = { ...RECIPE, ...FILES, [path]: text };
      const snapshot = snapshotOf(files);
      const positions = new TextPositions(text);
      for (let offset = 0; offset <= text.length; offset++) {
        const caret = { path, ...positions.positionAt(offset) };
        const completion = editor.complete(snapshot, caret, { edition });
        const hover = editor.hover(snapshot, caret, { edition });
        const places = editor.definition(snapshot, caret, { edition });
        if (hover) places.push({ path, span: hover.span });
        if (completion) {
          places.push({ path, span: completion.span });
          expect([completion.span.line, completion.span.end_line]).toEqual([caret.line, caret.line]);
        }
        expect(places.filter((place) => !isWithin(files[place.path], place.span))).toEqual([]);
        answers += places.length;
      }
    },
  );
  fc.assert(property, { seed: 6, numRuns: 50, endOnFailure: true });
  expect(answers).toBeGreaterThan(2000);
});

test("positions count code points, and only LF ends a line", () => {
  const positions = new TextPositions("a😀b\r\nc\rd\n");
  expect(positions.rangeOf({ line: 1, column: 3, end_line: 2, end_column: 3 })).toEqual({ from: 3, to: 8 });
  expect(positions.positionAt(3)).toEqual({ line: 1, column: 3 });
  expect(positions.positionAt(10)).toEqual({ line: 3, column: 1 });
  expect(positions.offsetOf({ line: 2, column: 99 })).toBe(9);
  expect(positions.offsetOf({ line: 9, column: 1 })).toBe(10);
});
