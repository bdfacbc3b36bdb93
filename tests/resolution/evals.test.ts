import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe, checkRecipeFiles, evalsOfFiles, loadEvals } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, folderWith, MANIFEST, run } from "../support.js";

const BASE = {
  "package.json": '{"name": "demo", "pi": {"evals": {}}}',
  "agents/agent.yaml": AGENT,
  ".recipeignore": "evals/\n",
};
const judge = (name, more = "ai: {model: openai/gpt-5}") => ({
  [`judges/${name}.yaml`]: `name: ${name}\ninstructions: Fine?\n${more}\n`,
});
const row = (id) => ({ schema_version: 2, name: id, case: id, input: { prompt: "Grüß 🙂" } });
const caseFile = (id, more = "") => ({ [`evals/cases/${id}.md`]: `---\nid: ${id}\n${more}---\nText.\n` });
const suite = (name) => ({ ...caseFile(name), [`evals/vitest/${name}.eval.jsonl`]: JSON.stringify(row(name)) });
const evalsOf = (files, options = { edition: "latest" }) => evalsOfFiles(snapshotOf({ ...BASE, ...files }), options);

test("rows read the same with a byte-order mark, CRLF and blank lines, and keep their lines", () => {
  const text = `\ufeff${JSON.stringify(row("a"))}\r\n\r\n \r\n${JSON.stringify(row("b"))}\r\n`;
  const { suites, cases } = evalsOf({
    ...caseFile("a", "title: One\n"),
    ...caseFile("b", "check: later\n"),
    "evals/vitest/s.eval.jsonl": text,
  });
  expect(suites[0].rows).toEqual([
    { line: 1, row: row("a") },
    { line: 4, row: row("b") },
  ]);
  expect(cases).toMatchObject([
    { id: "a", title: "One", check: "code", approval: "none" },
    { id: "b", check: "later" },
  ]);
});

test("a suite's judges are those of its script, else the one of its name, else all", () => {
  const { suites } = evalsOf({
    ...judge("kind"),
    ...judge("polite"),
    ...suite("kind"),
    ...suite("other"),
    ...suite("scripted"),
    ...caseFile("task"),
    "evals/vitest/scripted.eval.ts": 'recipeJudge("../../judges/polite.yaml"); recipeJudge("gone");',
    "evals/vitest/alone.eval.ts": "",
    "evals/harbor/task/task.toml": "[verifier]\n",
  });
  expect(suites).toMatchObject([
    { name: "kind", kind: "rows", judges: ["kind"] },
    { name: "other", judges: ["kind", "polite"] },
    { name: "scripted", judges: ["polite"], unknownJudges: ["gone"], script: "evals/vitest/scripted.eval.ts" },
    { name: "alone", kind: "script", rows: [] },
    { name: "task", kind: "harbor", case: "task" },
  ]);
});

test("without pi.evals the usual folders are read, and a bad row names its line", () => {
  const files = { ...BASE, "package.json": MANIFEST, ...suite("a") };
  expect(loadEvals(folderWith(files), { edition: "0.27" })).toMatchObject({
    declared: false,
    suites: [{ rows: [{ line: 1 }] }],
  });
  expect(() => evalsOf({ ...files, "evals/vitest/a.eval.jsonl": "\n\n{nope}" })).toThrow("a.eval.jsonl:3:");
  const wide = Buffer.from(`\ufeff${JSON.stringify(row("a"))}`, "utf16le");
  expect(() => loadEvals(folderWith({ ...files, "evals/vitest/a.eval.jsonl": wide }))).toThrow("save it as UTF-8");
});

test("a judge's model has the form of an agent's, as its edition's host takes it", () => {
  const llm = judge(
    "a",
    "llm: {model: m, request: {max_tokens: 9, reasoning_effort: none}, transport: {max_retries: 2}}",
  );
  const [latest, older] = ["latest", "0.27"].map(
    (edition) => evalsOf({ ...llm, "package.json": MANIFEST }, { edition }).judges[0],
  );
  expect(latest.modelConfig).toEqual({ name: "openai/m", thinkingLevel: "off", streamOptions: { maxTokens: 9 } });
  expect(older.modelConfig.streamOptions).toEqual({
    temperature: 0,
    maxTokens: 9,
    timeoutMs: 60000,
    maxRetries: 2,
    maxRetryDelayMs: 5000,
  });
  const text =
    "\ufeff# Grüß\r\nname: a\r\ninstructions: Fine?\r\nai: {model: a/b, fallbacks: [c/d], options: {max_tokens: 5}}\r\n";
  expect(evalsOf({ "judges/a.yaml": text }).judges[0]).toMatchObject({
    definitionHash: createHash("sha256").update(text).digest("hex"),
    modelConfig: { name: "a/b", fallbacks: ["c/d"], streamOptions: { maxTokens: 5 } },
    on: [],
  });
});

test("faulty labels are refused, also where the recipe has turned their warning off", () => {
  const manifest = '{"name": "demo", "pi": {}, "recipeCheck": {"rules": {"judge.calibration_invalid": "off"}}}';
  const files = { ...judge("a"), "package.json": manifest, "judges/a.eval.jsonl": '\n{"expected": "pass"}' };
  expect(evalsOf(files).report.diagnostics).toEqual([]);
  expect(() => evalsOf(files, { calibration: true })).toThrow("judges/a.eval.jsonl:2:");
});

test("approve records an approval that the check accepts, and keeps the rest of the file", () => {
  const text = "---\r\nid: a # mine\r\napproved_by:\r\ntitle: |\r\n  One\r\n---\r\nText.\r\n";
  const folder = folderWith({ ...BASE, ...suite("a"), "evals/cases/a.md": text });
  const approve = (id) => run(folder, ["approve", "--case", id, "--by", 'Ann: "A"']);
  expect(approve("a")).toMatchObject({ status: 0, stdout: "Approved evals/cases/a.md.\n" });
  expect(checkRecipe(folder).diagnostics.filter(({ code }) => code.startsWith("pi.evals"))).toEqual([]);
  expect(readFileSync(join(folder, "evals/cases/a.md"), "utf8")).toMatch(
    /^---\r\nid: a # mine\r\napproved_by: "Ann: \\"A\\""\r\ntitle: \|\r\n {2}One\r\n(approved_\w+: ".*"\r\n){3}---\r\nText\.\r\n$/,
  );
  expect(approve("b")).toMatchObject({ status: 2, stderr: expect.stringContaining('no case "b"') });
});

function compiles(body) {
  return ["v", "u"].some((flag) => {
    try {
      return new RegExp(body, flag);
    } catch {
      return false;
    }
  });
}

function isWarnedOf(body) {
  const on = `on: [{event: message, match: {text: ${JSON.stringify(`/${body}/`)}}}]\nai: {model: openai/gpt-5}`;
  const codes = checkRecipeFiles(snapshotOf({ ...BASE, ...judge("a", on) })).diagnostics.map(({ code }) => code);
  expect(codes).not.toContain("judge.on.regex_invalid");
  return codes.includes("judge.on.regex_rust_only");
}

test("a regex of Rust's draws a warning just when JavaScript refuses it", () => {
  const bodies =
    String.raw`^refund(s|ed)?$ a| () (?:a)+ a** a+? ^* \b+ } ] \/\.\} \- \# \" \_ \<a\> \Aa a\z \B \b{start} (?i)a (?U)a (?P<y>a)
    (?<y>a) (?<b.c>d) a{2,}? a{2}{3} [\w-]+ [^]] [a-] [-a] [\-\#] [\_] [a[bc]] [a-z&&[^m]] [[a-z]&&[^m]] [\d--4] [\w--\d--a] [\w--a&&b] [a~~b]x{1}{2}
    \x41 \u00e9 \u{1F600} \U0001F600 \x{41} \a \pL \p{Lu} \p{lu} \p{Greek} \p{sc=Han} \p{Script=Greek} \p{gc!=Nd} \p{Alphabetic} [😀-😎]`.split(
      /\s+/,
    );
  expect(bodies.filter(isWarnedOf)).toEqual(bodies.filter((body) => !compiles(body)));
  // These compile in both, with two meanings.
  expect(["[[:alpha:]]", "[a~~b]"].every(isWarnedOf)).toBe(true);
});
