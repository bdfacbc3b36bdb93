import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import { describe, expect, test } from "vitest";
import { AGENT, folderWith, MANIFEST, recipe, run } from "../support.js";

const SARIF_SCHEMA = "@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json";
// The schema is draft 4, and uses nothing that later drafts read differently.
const { $schema, id, ...schema } = createRequire(import.meta.url)(SARIF_SCHEMA);
const validateSarif = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

function sarifRun(root, ...args) {
  const log = JSON.parse(run(root, ["--format=sarif", ...args]).stdout);
  expect(validateSarif(log) || validateSarif.errors).toBe(true);
  return log.runs[0];
}

function onGitHub(root, ...args) {
  const file = join(root, "summary.md");
  const { stdout } = run(root, ["--format=github", ...args], { env: { GITHUB_STEP_SUMMARY: file } });
  return { lines: stdout.trimEnd().split("\n"), summary: readFileSync(file, "utf8") };
}

const TYPO = recipe("a b", "descripton: Helps.\n");

test("short has a line for each diagnostic, with a path from the working directory", () => {
  const root = folderWith(TYPO);
  const [first] = run(root, [join(root, "a b"), "--format=short"]).stdout.split("\n");
  expect(first).toBe(
    'a b/agents/agent.yaml:4:1: error[agent.key_unknown]: unknown key "descripton" (did you mean "description"?)',
  );
});

test("SARIF follows the schema, with rule help, fixes and related places", () => {
  const root = folderWith({ ...TYPO, ...recipe("c"), "c/agents/twin.yaml": AGENT, "d/notes.txt": "" });
  const { tool, results } = sarifRun(root, "a b", "c", "d");
  const artifactLocation = { uri: "a%20b/agents/agent.yaml" };
  const region = { startLine: 4, startColumn: 1, endLine: 4, endColumn: 11 };
  const replacements = [{ deletedRegion: region, insertedContent: { text: "description" } }];
  expect(results).toMatchObject([
    {
      level: "error",
      locations: [{ physicalLocation: { artifactLocation, region } }],
      fixes: [{ artifactChanges: [{ artifactLocation, replacements }] }],
    },
    { relatedLocations: [{ id: 1 }] },
    { ruleId: "package.manifest_missing" },
  ]);
  for (const { ruleId, ruleIndex } of results) {
    expect(tool.driver.rules[ruleIndex]).toMatchObject({ id: ruleId, help: { text: expect.stringContaining(ruleId) } });
  }
});

test("SARIF of a sound recipe has no results", () => {
  expect(sarifRun(folderWith(recipe())).results).toEqual([]);
});

test("github writes annotations and a job summary", () => {
  const { lines, summary } = onGitHub(folderWith(TYPO), "a b");
  expect(lines[0]).toBe(
    "::error title=agent.key_unknown,file=a b/agents/agent.yaml,line=4,endLine=4,col=1,endColumn=11::" +
      'a b/agents/agent.yaml:4:1: unknown key "descripton"%0Ahelp: did you mean "description"?',
  );
  expect(summary).toMatch(/^\| error \| <code>a b\/agents.* \| `agent.key_unknown` \| unknown key "descripton"<br>/m);
});

test.each([
  ["github", "file="],
  ["sarif", '"uri": "'],
])("%s gives paths from the workspace that holds the recipe", (format, before) => {
  const root = folderWith(recipe("deep/r", "colour: red\n"));
  const from = (GITHUB_WORKSPACE) => run(join(root, "deep"), ["r", "--format", format], { env: { GITHUB_WORKSPACE } });
  expect(from(root).stdout).toContain(`${before}deep/r/agents/agent.yaml`);
  expect(from(join(root, "deep/r")).stdout).toContain(`${before}agents/agent.yaml`);
  for (const other of [folderWith(), join(root, "gone")]) expect(from(other).stdout).toContain(`${before}r/agents/`);
});

describe("hostile names and values stay text", () => {
  const TEXTS = [
    "::error::x",
    "a\n::error::b",
    "a\r::warning::b",
    "##[error]x",
    "100%0A,line=9",
    "a|b`c",
    "<img src=x>[a](b){0}",
    "\x1b[2J\x1b]0;t\x07",
    "\x9b2J\u202e\u2028",
  ];
  const hostile = () => {
    const files = TEXTS.flatMap((text) => [
      [`${text}/package.json`, MANIFEST],
      [
        `${text}/agents/agent.yaml`,
        `${AGENT}tools: [read, read]\nsystem_instructions:\n  content: |\n    ::error::x\n`,
      ],
      [`${text}/agents/${text}.yaml`, `name: b\nfrom: agent\n${JSON.stringify(text)}: 1\n`],
    ]);
    return folderWith(Object.fromEntries(files));
  };
  const ACTIVE = /[^\n -~\xa0-\u{10ffff}]|[\u202e\u2028]|##\[/u;

  test.each(["--format=pretty", "--format=short", "--format=jsonl", "--format=sarif", "--diff"])("%s", (flag) => {
    const { status, stdout, stderr } = run(hostile(), ["-r", flag]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/<img src=x>|%3Cimg/);
    expect(stdout + stderr).not.toMatch(ACTIVE);
    expect(stdout + stderr).not.toMatch(/^\s*::/m);
  });

  test("JSON gives them back unchanged", () => {
    const root = hostile();
    for (const text of TEXTS) {
      const { stdout } = run(root, [text, "--json"]);
      expect(stdout).not.toMatch(ACTIVE);
      expect(JSON.parse(stdout).recipe_dir).toBe(text);
    }
  });

  test("SARIF encodes paths, and makes no link or placeholder", () => {
    const { results } = sarifRun(hostile(), "-r");
    const paths = results.map((result) =>
      decodeURIComponent(result.locations[0].physicalLocation.artifactLocation.uri),
    );
    expect(paths).toEqual(expect.arrayContaining(TEXTS.map((text) => `${text}/agents/${text}.yaml`)));
    expect(results.map((result) => result.message.text).join()).toContain("\\[a\\](b){{0}}");
  });

  test("github has one command and one table row for each diagnostic", () => {
    const root = hostile();
    const count = sarifRun(root, "-r").results.length;
    const { lines, summary } = onGitHub(root, "-r");
    const commands = lines.filter((line) => line.trimStart().startsWith("::"));
    expect(commands).toHaveLength(count);
    for (const line of commands) expect(line).toMatch(/^::error title=[\w.]+,file=[^,:]+(,\w+=\d+){4}::/);
    expect(lines.join("\n")).toContain("file=100%250A%2Cline=9/");
    expect(lines.join("\n") + summary).not.toMatch(ACTIVE);
    const rows = summary.split("\n").filter((line) => line.startsWith("|"));
    expect(rows.map((row) => row.split("|").length)).toEqual(Array(count + 2).fill(6));
    expect(summary.replace(/<\/?code>|<br>/g, "")).not.toMatch(/[<[]/);
  });

  test("an error line", () => {
    for (const text of TEXTS) {
      const { stderr } = run(folderWith(), [text]);
      expect(stderr).toMatch(/^recipe-check: .*\n$/);
      expect(stderr).not.toMatch(ACTIVE);
    }
  });
});
