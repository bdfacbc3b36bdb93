import { expect, test } from "vitest";
import { loadProbe } from "../probe.js";

const find = await loadProbe("front-matter");

test.each(["", "# Title\n---\na: 1\n---\n", "\n---\na: 1\n---\n", " ---\na: 1\n---\n"])("%j has none", (text) => {
  expect(find(text)).toBeNull();
});

test.each([
  ["---\na: 1\n---\nbody", { a: 1 }, true],
  ["---\r\na: 1\r\n---\r\nbody", { a: 1 }, true],
  ["---\na: 1\n---", { a: 1 }, true],
  ["---\n---\n", null, true],
  ["---\r\n---\r\n", null, true],
  ["---\na: x --- y\nb: |\n  ---\n---\n---\n", { a: "x --- y", b: "---\n" }, true],
  ["--- \na: 1\n---\n", { a: 1 }, false],
  ["---\na: 1\n-----\nb: 2\n---\n", { a: 1 }, false],
  ["---\ra: |\r  x\r  y\r---\rbody", { a: "x\ny\n" }, false],
  ["---name: x\n---\n", { ame: "x" }, false],
])("%j is read as Pi reads it", (text, value, exactFences) => {
  expect(find(text)).toMatchObject({ closed: true, hasBom: false, exactFences });
  expect(find(text).document).toEqual({ value, oddities: 0 });
});

test("a block that is not closed is part of the body", () => {
  expect(find("---\na: 1\n")).toMatchObject({
    closed: false,
    exactFences: false,
    bodyStart: 0,
    document: { value: null },
  });
});

test("offsets are those of the whole file", () => {
  const found = find("\ufeff---\na: b: c\n---\nbody");
  expect(found).toMatchObject({ hasBom: true, bodyStart: 18, document: { fault: { start: 11, end: 12 } } });
});

test("a quote cannot be closed in the body", () => {
  expect(find("---\n'a\n---\n'").document.fault.message).toContain("not closed");
});
