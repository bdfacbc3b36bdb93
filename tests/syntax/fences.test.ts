import { Parser } from "commonmark";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sampleSize } from "../../scripts/setup/sample.js";
import { loadProbe } from "../probe.js";

const findFences = await loadProbe("fences");

function referenceFences(text) {
  const languages = [];
  const walker = new Parser().parse(text).walker();
  for (let step = walker.next(); step; step = walker.next()) {
    if (step.node.type === "code_block" && step.node.info !== null) languages.push(step.node.info.split(/\s/)[0]);
  }
  return languages;
}

test("fenced blocks are those that CommonMark's reference parser finds", () => {
  const prefix = fc.constantFrom(" ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "-", "* ", "1. ", "2) ", "10.  ");
  const content = fc.constantFrom(
    ...["```", "```bash", "``` sh x", "````", "````md", "~~~", "~~~jq `", "```a`b", "``` ", "``"],
    ...["", "", "text", "# title", "---", "***", "===", "<!-- note", "-->", "<!-- note -->"],
  );
  const line = fc.tuple(fc.array(prefix, { maxLength: 2 }), content).map(([lead, text]) => lead.join("") + text);
  fc.assert(
    fc.property(fc.array(line, { maxLength: 10 }), fc.constantFrom("\n", "\r\n"), (lines, newline) => {
      const text = lines.join(newline);
      expect(findFences(text), text).toEqual(referenceFences(text));
    }),
    { seed: 3, numRuns: sampleSize(4000, 20_000), endOnFailure: true },
  );
});
