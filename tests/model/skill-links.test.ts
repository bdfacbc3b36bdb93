import { createRequire } from "node:module";
import fc from "fast-check";
import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";

const { Parser } = createRequire(import.meta.url)("commonmark");
const HEAD = "---\nname: a\ndescription: d\n---\n";

function check(text: string) {
  return checkRecipeFiles({ files: [{ path: "skills/a/SKILL.md", content: text }] }, { kind: "pi-package" });
}

function deadLinks(text: string) {
  return check(text).diagnostics.map(({ message }) => /(\w+\.md)/.exec(message)?.[1]);
}

function linksOf(body: string) {
  const walker = new Parser().parse(body).walker();
  const targets = new Set<string>();
  for (let step = walker.next(); step; step = walker.next())
    if (step.node.destination) targets.add(step.node.destination);
  return [...targets];
}

test("dead links are those that CommonMark's reference parser finds, whatever ends the lines", () => {
  const inline = [
    "text",
    "[a](N.md)",
    "![a](N.md 'b')",
    "[a]( <N.md> )",
    "`[a](N.md)`",
    "``a`[a](N.md)``",
    "\\[a](N.md)",
  ];
  const line = fc.tuple(
    fc.constantFrom("", "", "- ", "> ", "1. ", "  ", "    ", "\t"),
    fc.oneof(
      fc.constantFrom("", "~~~", "---", "<!-- [a](N.md) -->"),
      fc.array(fc.constantFrom(...inline), { minLength: 1, maxLength: 3 }).map((parts) => parts.join(" ")),
    ),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 8 }), fc.constantFrom("\n", "\r\n", "\r"), (lines, end) => {
      let count = 0;
      const body = lines.map((parts) => parts.join("").replace(/N/g, () => `f${count++}`)).join("\n");
      expect(deadLinks((HEAD + body).replace(/\n/g, end))).toEqual(linksOf(body));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each(["]", "](", "[a](", "[a]:", "`a ``", "<!--", "[a](b.md) ", "`scripts/a.sh` "])(
  "a body of 50,000 times %j is checked whole",
  (piece) => {
    const report = check(`${HEAD}a ${piece.repeat(50_000)}`);
    expect(report.valid).toBe(true);
    expect(report.diagnostics.length).toBeLessThanOrEqual(1);
  },
);
