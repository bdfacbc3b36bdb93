// Makes regexes at random, and compares our verdict on each with that of upstream's checker, which has Rust's crate.
// Usage: tsx scripts/compare/regexes.ts PYTHON [COUNT] [SEED], where PYTHON has introspection-recipe-check installed.

import { fileURLToPath } from "node:url";
import { checkRecipeFiles, type Snapshot } from "recipe-check";
import { exchange } from "../../conformance-tests/surfaces/index.js";
import { Random } from "../fuzz/random.js";

const RUNNER = fileURLToPath(new URL("native-checker.py", import.meta.url));
const CODE = "judge.on.regex_invalid";
const [python = "", count = "600", seed = "1"] = process.argv.slice(2);
const random = new Random(Number(seed));

const list = (parts: TemplateStringsArray) => String.raw(parts).trim().split(/\s+/);
const SYNTAX =
  list`a b z 0 9 _ é 😀 - , : . ^ $ | * + ? ( ) ) [ ] ] { } [^ (?: (?i) (?x) (?-u) (?s: (?P<n> (?<m> (?= (?<! (?#
  {2} {1,3} {2,} {,3} {3,1} && -- ~~ [:alpha:] [:^digit:] \ \\ \/ \. \- \d \s \w \W \b \B \A \z \Z \1 \k \n \e \< \h
  \x41 \xFF \x{1F600} \u00e9 \uD83D \pL \p{Lu} \p{Greek} \P{Nd} \p{Xx} \p{sc=Han} \b{start} #`.concat(" ");
const CLASSES = list`\w \w \w \w \W \d \d \D \s \S \p{L} \p{L} \p{N} \p{P} \p{M} \p{S} \p{Lu} \p{Ll} \P{L} \p{Han} \p{Latin}`;
const MEMBERS = list`a-z A-Z 0-9 _ \- . @ é а-я 一-龥 \x{80}-\x{FFFF}`;

function several(most: number, make: () => string): string[] {
  return Array.from({ length: 1 + random.below(most) }, make);
}

function atom(depth: number): string {
  const kind = random.below(depth > 1 ? 8 : 10);
  if (kind < 3) return random.pick(CLASSES);
  if (kind < 5) return random.pick(["a", "k", "é", ".", " ", "refund"]);
  const member = () => random.pick(random.oneIn(2) ? CLASSES : MEMBERS);
  if (kind < 8) return `[${random.oneIn(5) ? "^" : ""}${several(3, member).join("")}]`;
  const branch = () => several(2, () => atom(depth + 1) + random.pick(["", "", "", "+", "?", "{1,5}"])).join("");
  return `(${random.pick(["", "?:"])}${several(3, branch).join("|")})`;
}

/** A pattern by its repetition count, which is from 30 to 30,000 and evenly spread by its logarithm. */
function repetition(): (factor: number) => string {
  const [operand, least, flags] = [atom(0), random.pick(["", "0,", "1,"]), random.pick(["", "", "i"])];
  const times = 30 * 1000 ** (random.below(1000) / 1000);
  return (factor) => `/^${operand}{${least}${Math.ceil(times * factor)}}$/${flags}`;
}

function snapshotOf(regex: string): Snapshot {
  const judge = {
    name: "j",
    instructions: "x",
    llm: { model: "m" },
    on: [{ event: "message", match: { text: regex } }],
  };
  return { files: [{ path: "judges/j.yaml", content: JSON.stringify(judge) }] };
}

const weRefuse = (regex: string) => checkRecipeFiles(snapshotOf(regex)).diagnostics.some(({ code }) => code === CODE);

/** Unions whose size takes Unicode's tables to tell. */
const UNSIZED = [
  // In brackets: with a complement, a wide range or a part of `\p{L}`; or of small classes only.
  /\[[^\]]*(\\[WDSP]|\\x\{80|\\p\{L[a-z])/,
  /\[(?![^\]]*(\\w|\\p\{L\}))[^\]]*\\[dsp]/,
  // As branches, which the crate may join.
  /\|/,
];

/** Why we may accept what the crate refuses. */
function excuseFor(regex: string, scaled?: (factor: number) => string): string | undefined {
  if (!scaled) return undefined;
  if (weRefuse(scaled(1.25))) return "at most a quarter above the size limit";
  return UNSIZED.some((form) => form.test(regex)) ? "a union of classes whose size we do not know" : undefined;
}

const sizes = Array.from({ length: Number(count) }, repetition);
const trials = [
  ...sizes.map((scaled) => ({ regex: scaled(1), scaled })),
  ...Array.from({ length: 10 * Number(count) }, () => ({
    regex: `/${several(6, () => random.pick(SYNTAX)).join("")}/${random.pick(["", "", "", "i", "u", "ms", "g"])}`,
    scaled: undefined,
  })),
];
const answers = exchange(
  python,
  [RUNNER],
  trials.map(({ regex }) => snapshotOf(regex)),
);

const counts = new Map<string, number>();
for (const [index, { regex, scaled }] of trials.entries()) {
  const [ours, theirs] = [weRefuse(regex), (answers[index] ?? "").includes(CODE)];
  const excuse = theirs && !ours ? excuseFor(regex, scaled) : undefined;
  let outcome = `both ${ours ? "refuse" : "accept"}`;
  if (ours !== theirs) outcome = `only ${ours ? "we refuse" : "upstream refuses"}: ${excuse ?? "unexplained"}`;
  if (ours !== theirs && !excuse) {
    console.log(`${outcome}: ${regex}`);
    process.exitCode = 1;
  }
  const key = `${scaled ? "size" : "syntax"}, ${outcome}`;
  counts.set(key, (counts.get(key) ?? 0) + 1);
}
console.log(`Regexes: ${trials.length}`);
for (const [outcome, total] of [...counts].sort()) console.log(`${String(total).padStart(6)}  ${outcome}`);
