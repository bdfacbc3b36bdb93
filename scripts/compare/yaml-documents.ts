// Generators of YAML texts, sound and broken, for comparing the core's parser with the host's.

import fc from "fast-check";
import { stringify } from "yaml";

export const AGENT = `# The lead agent
name: reviewer
description: Reviews pull requests, and says what to mend
from: base
ai:
  model: anthropic/claude-sonnet-4-5 # pinned
  thinking_level: off
  temperature: 0.2
tools:
  - read
  - "bash"
skills: [research, 'style guide']
mcp:
  servers:
    github: {include: ["*"], exclude: []}
system_instructions:
  mode: append
  content: |
    Read the diff first.

      Then: the tests.
`;

const JUDGE = `---
defaults: &shared
  retries: 3
  url: https://example.com/a#b
questions:
- id: tone
  prompt: >-
    Was the answer
    polite?
  options: *shared
- id: "facts"
  prompt: Was it
    right?
  match:
    - [a, b]
    - { text: "x\\ty",
        limit: 0x1F }
`;

const SCALARS = [
  ..."a b name null Null ~ true FALSE tRue off yes << 0 -0 +12 007 0o17 0o8 0x1F 0x 1. .5 -.5e3 1e 1_0".split(" "),
  ...".inf -.INF .nan -.nan 2031-12-31 12:30 é 😀 a:b a#b - ? : --- ... * @ % ' \" \\".split(" "),
  ...["", " a", "a ", "a: b", "a #b", "two\nlines", "end\n", "\n\nlead\n\n", "a\n  b\nc", "\ttab", "\x07\u2028"],
  "several words that are long enough to be folded over more than one line",
];

const PIECES = [
  ...":-?,[]{}#&*!|>'\"%@`\\~. \n\t\u00a0",
  ...["a", "b", "1", "a: ", "b: ", ": ", "- ", "? ", ", ", " #c", "# c\n"],
  ...["&x ", "*x", "*x ", "!t ", "!!str ", "!!int "],
  ...["\n", "\n", "\n ", "\n  ", "\n    ", "\n\n", "  ", "\r\n", "|\n", ">-\n", "|+\n", "|2\n", "---\n", "...\n"],
  ...['"q"', "'s'", "[]", "{}", "\\n", "\\u00e9", "\n#c\n", "\n\t"],
];

const scalar = fc.oneof(fc.constantFrom(...SCALARS), fc.constantFrom(null, true, 7, -1.5));
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom(...SCALARS), tie("value"), { maxKeys: 3, noNullPrototype: true }),
    // The same object twice is written as an anchor and an alias.
    fc.array(scalar, { maxLength: 2 }).map((shared) => ({ first: shared, second: shared })),
  ),
}));

const layout = fc.record({
  indent: fc.integer({ min: 1, max: 4 }),
  indentSeq: fc.boolean(),
  lineWidth: fc.constantFrom(20, 80),
  minContentWidth: fc.constant(5),
  directives: fc.constantFrom(null, true),
  collectionStyle: fc.constantFrom("any", "block", "flow"),
  defaultStringType: fc.constantFrom("PLAIN", "QUOTE_SINGLE", "QUOTE_DOUBLE", "BLOCK_LITERAL", "BLOCK_FOLDED"),
});

/** Random values, written in every style. */
export const written = fc
  .tuple(value, layout, fc.constantFrom("\n", "\n", "\r\n"))
  .map(([data, options, newline]) => stringify(data, options).replaceAll("\n", newline));

export const recipeFiles = fc.constantFrom(AGENT, JUDGE, AGENT.replaceAll("\n", "\r\n"), `\ufeff${AGENT}`);

const piece = fc.constantFrom(...PIECES);

/** Short runs of YAML's marks in any order. */
export const scrambled = fc.array(piece, { minLength: 1, maxLength: 10 }).map((pieces) => pieces.join(""));

/** Texts with up to three typos each: a few characters removed, a piece put in, or both. */
export function mutated(texts: fc.Arbitrary<string>): fc.Arbitrary<string> {
  const typo = fc.tuple(fc.noBias(fc.nat()), fc.nat(3), fc.oneof(fc.constant(""), piece, piece));
  return fc.tuple(texts, fc.array(typo, { minLength: 1, maxLength: 3 })).map(([text, typos]) => {
    const characters = [...text];
    for (const [position, removed, inserted] of typos) {
      characters.splice(position % (characters.length + 1), removed, inserted);
    }
    return characters.join("");
  });
}
