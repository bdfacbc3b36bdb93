import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { HtmlRenderer, Parser } from "commonmark";
import { expect, test } from "vitest";
import { folderWith, recipe, run, writeFiles } from "../support.js";
import { commit, git, repositoryWith } from "./repository.js";

const SHELL = "tools: [bash]\n";
const SKILL = {
  ...recipe("a", "tools: [read]\nskills: [draw]\n"),
  "a/skills/draw/SKILL.md": "---\nname: draw\ndescription: Draws.\n---\nDraw.\n",
  "a/skills/draw/logo.png": Buffer.from([0x89, 0xff, 1]),
  "a/skills/draw/run.py": "print(1)\n",
};

test("a revision is compared with the working tree, from any folder of the recipe, and leaves nothing behind", () => {
  const root = repositoryWith({ ...recipe("a", "tools: [read]\n"), ".gitattributes": "* export-ignore\n" });
  writeFiles(root, recipe("a", SHELL));
  const TMPDIR = folderWith();
  const before = git(root, "status", "--porcelain");
  expect(run(join(root, "a"), ["diff", "main"], { env: { TMPDIR } })).toEqual({
    status: 0,
    stdout:
      "agent:\n! +bash  agents/agent.yaml:4\n  -read  main:agents/agent.yaml:4\n\nWidened: 2 changes, 1 widening\n",
    stderr: "",
  });
  expect(run(join(root, "a/agents"), ["diff", "main"]).stdout).toContain("+bash  ../agents/agent.yaml:4");
  expect(run(root, ["diff", "main", "a"]).stdout).toContain("+bash  a/agents/agent.yaml:4");
  expect([readdirSync(TMPDIR), git(root, "status", "--porcelain")]).toEqual([[], before]);
});

test.each([
  [SHELL, [0, 1, 1]],
  ["description: Helps.\n", [0, 0, 1]],
  ["# A comment.\n", [0, 0, 0]],
  ["colour: red\n", [2, 2, 2]],
])("with %j added, the exit codes are %j", (more, codes) => {
  const root = folderWith({ ...recipe("old"), ...recipe("new", more) });
  const flags = [[], ["--fail-on=widening"], ["--fail-on=change"]];
  expect(flags.map((flag) => run(root, ["diff", "old", "new", ...flag]).status)).toEqual(codes);
});

test("changed code is one plain line, on which --fail-on can gate", () => {
  const code = Object.fromEntries([..."abcdefghij"].map((name) => [`new/${name}.js`, ""]));
  const root = folderWith({ ...recipe("old"), ...recipe("new"), ...code });
  expect(run(root, ["diff", "old", "new", "--fail-on=widening"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(
      /^the recipe:\n {2}code changed: \+a.js, .* and 2 more\n\n.*no widening, but code to review\n$/,
    ),
  });
  expect(run(root, ["diff", "old", "new", "--fail-on=code"]).status).toBe(1);
});

test("two revisions of a monorepo", () => {
  const root = repositoryWith({
    ...recipe("same"),
    ...recipe("gone"),
    ...recipe("wider"),
    ...recipe("draft", "x: 1\n"),
  });
  rmSync(join(root, "gone"), { recursive: true });
  commit(root, { ...recipe("wider", SHELL), ...recipe("new") });
  writeFiles(root, recipe("same", SHELL));
  const { status, stdout } = run(root, ["diff", "HEAD^", "HEAD", "-r", "--format=json"]);
  expect(JSON.parse(stdout).map((each) => [each.recipe_dir, each.error ?? each.removed ?? each.widened])).toEqual([
    ["draft", "in the old version, the recipe is invalid"],
    ["gone", true],
    ["new", true],
    ["same", false],
    ["wider", true],
  ]);
  expect(status).toBe(2);
  expect(run(root, ["diff", "HEAD^", "HEAD", "-r", "--path", "!draft"]).status).toBe(0);
  expect(run(root, ["diff", "HEAD^", "--path", "s*", "--path", "gone"]).stdout).toMatch(
    /^gone: the recipe is gone\n\nsame\n\nagent:\n! \+bash/,
  );
});

test("a skill's other files count by their bytes, but for line ends and what git ignores", () => {
  const root = repositoryWith({ ...SKILL, ".gitignore": "*.pyc\n" });
  writeFiles(root, { "a/skills/draw/run.py": "print(1)\r\n", "a/skills/draw/run.pyc": "" });
  expect(run(root, ["diff", "main", "a"]).stdout).toBe("No change in effect\n");
  writeFiles(root, { "a/skills/draw/logo.png": Buffer.from([0x89, 0xfe, 1]) });
  expect(run(root, ["diff", "main", "a"]).stdout).toContain("skill draw/logo.png changed");
});

test.each([
  [[], "needs a folder or a git revision"],
  [["nowhere"], 'no folder or git revision "nowhere"'],
  [["main"], "both a folder and a revision"],
  [["HEAD"], "is not a recipe"],
  [["HEAD", "--path=b"], 'neither version has "b"'],
  [["HEAD", "--path=../a"], "leads out"],
  [["HEAD", "a", "--fail-on=any"], "widening, code or change"],
])("diff %j is refused", (args, why) => {
  const root = repositoryWith({ ...recipe("a"), "main/README.md": "" });
  expect(run(root, ["diff", ...args])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(why) });
});

test("a recipe's text stays text, and its credentials stay masked", () => {
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const hostile = "<img src=x> `[a](b)` @all \x1b[2J ##[error]x";
  const root = folderWith({
    ...recipe("old"),
    ...recipe("new", `description: ${JSON.stringify(hostile)}\ntools: ["::error::x"]\n`),
    "new/SYSTEM.md": `\`\`\`\n${hostile}\n::error::x\n\`\`\`\`\nSee https://me:hunter2secret@example.com/\nAuthorization: Bearer ${token.slice(4)}\n`,
  });
  for (const format of ["pretty", "markdown", "json"]) {
    const { stdout, status } = run(root, ["diff", "old", "new", `--format=${format}`]);
    expect([status, stdout.includes("example.com")]).toEqual([0, true]);
    for (const raw of ["\x1b", "##[", "hunter2secret", token.slice(4)]) expect(stdout).not.toContain(raw);
    expect(stdout).not.toMatch(/^\s*::/m);
    if (format !== "markdown") continue;
    const html = new HtmlRenderer().render(new Parser().parse(stdout));
    expect(html.replace(/<code.*?<\/code>/gs, "")).not.toMatch(/img|href|@all|error/);
  }
});
