import { ChangeSet, EditorState } from "@codemirror/state";
import fc from "fast-check";
import { expect, test } from "vitest";
import { FileText } from "../../bindings/browser/codemirror/file-text.js";

const SETTINGS = { seed: 6, numRuns: 500, endOnFailure: true };
const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 20 });
const documentOf = (text) => EditorState.create({ doc: text }).doc;

test("each character is found in CodeMirror's document by the core's line and column, and back", () => {
  const property = fc.property(textOf("a", "é", "😀", "\ufeff", "\n", "\r\n", "\r"), (text) => {
    const file = new FileText(text);
    const document = documentOf(text);
    expect(file.document).toBe(document.toString());
    for (const [row, characters] of text.split("\n").entries()) {
      for (const [index, character] of [...characters].entries()) {
        if (character === "\r") continue;
        const start = { line: row + 1, column: index + 1 };
        const { from, to } = file.rangeOf({ ...start, end_line: row + 1, end_column: index + 2 });
        expect(document.sliceString(from, to)).toBe(character);
        expect(file.positionAt(from)).toEqual(start);
      }
    }
  });
  fc.assert(property, SETTINGS);
});

test("a CRLF file is still one after any change", () => {
  const text = textOf("a", "b", "\r\n");
  const property = fc.property(text, text, fc.nat(), fc.nat(), (before, insert, a, b) => {
    const document = documentOf(before);
    const [from, to] = [a, b].map((at) => at % (document.length + 1)).sort((x, y) => x - y);
    const changes = ChangeSet.of(
      [
        { from: 0, insert: "\n" },
        { from, to, insert },
      ],
      document.length,
    );
    const expected = changes.apply(document).toString().replaceAll("\n", "\r\n");
    expect(new FileText(before).changed(changes, "\r\n").text).toBe(expected);
  });
  fc.assert(property, SETTINGS);
});

test("lines that a change does not touch keep their own breaks", () => {
  const changes = ChangeSet.of({ from: 3, insert: "x\n" }, 7);
  expect(new FileText("a\r\nb\nc\rd").changed(changes, "\r\n").text).toBe("a\r\nbx\r\n\nc\rd");
});
