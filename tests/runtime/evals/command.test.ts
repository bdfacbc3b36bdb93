import { execFile } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { Parser } from "commonmark";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { renderHtml } from "../../../apps/cli/commands/eval/formats/html.js";
import { renderJunit } from "../../../apps/cli/commands/eval/formats/junit.js";
import { renderMarkdown } from "../../../apps/cli/commands/eval/formats/markdown.js";
import { renderPretty } from "../../../apps/cli/commands/eval/formats/pretty.js";
import { PLAIN } from "../../../apps/cli/terminal/colours.js";
import { StoredRun } from "../../../runtime/evals.js";
import { launchBrowser } from "../../../scripts/setup/browser.js";
import { evalRecipeFiles } from "../../../scripts/setup/evals.js";
import { writeFiles } from "../../../scripts/setup/files.js";
import { IS_FULL } from "../../../scripts/setup/sample.js";
import { repositoryWith } from "../../review/repository.js";
import { cli, start } from "../commands/support.js";
import { folderWith } from "../support.js";
import { keepToLoopback } from "../wires/support/loopback.js";
import { JUDGED, models, recipeOf, recordsIn, rowsOf, says, verdict } from "./support.js";

keepToLoopback();

const local = ({ baseUrl }) => [`--base-url=${baseUrl}`, "--model=small"];
const execute = promisify(execFile);

test("the action's step compares with a revision, and sets the diff beside the broken case", async () => {
  const server = await models({ agent: ({ system }) => ({ text: system.includes("Be brief") ? "bad" : "good" }) });
  const root = repositoryWith(evalRecipeFiles(rowsOf(1, { must: says("good") }), { tools: ["bash"] }));
  writeFiles(root, { "SYSTEM.md": "I am agent.\nBe brief.\n" });
  const { run } = parse(readFileSync("action.yml", "utf8")).runs.steps.find(({ name }) => name === "Eval");
  const summary = join(folderWith(), "summary.md");
  const env = {
    PATH: `${dirname(process.execPath)}:${process.env.PATH}`,
    PI_OFFLINE: "1",
    GITHUB_ACTION_PATH: resolve("."),
    GITHUB_STEP_SUMMARY: summary,
    RECIPE: ".",
    EDITION: "auto",
    OPTIONS: ["--against=HEAD", ...local(server)].join("\n"),
  };
  const { code, stderr } = await execute("bash", ["-eo", "pipefail", "-c", run], { cwd: root, env }).catch((it) => it);
  expect([code, stderr]).toEqual([1, expect.stringContaining("bash can reach all your files and the network")]);
  expect(readFileSync(summary, "utf8")).toMatch(
    /\*\*Worse than HEAD\*\*.*\*\*broken\*\* `c0` 6\/6 → 0\/6.*\+Be brief/s,
  );
});

const PACKAGE_CHANGES = [
  ["another range", { dependencies: { kit: "^2" } }, /of "kit"/],
  ["only another lockfile", {}, /another lockfile/],
  ["an added dependency", { dependencies: { kit: "^1", more: "^1" } }, undefined, "sha512-kit1\nsha512-more1\n"],
  ["an upgrade beside an added dependency", { dependencies: { kit: "^1", more: "^1" } }, /another lockfile/],
  ["a removed dependency", { dependencies: {} }, /of "kit"/],
  ["an upgrade beside that of a tool", { devDependencies: { lint: "^2" } }, /another lockfile/],
].slice(0, IS_FULL ? undefined : 4);

test.each(PACKAGE_CHANGES)(
  "a revision borrows today's packages only if they fit it: %s",
  async (_, change, refusal, lockfile = "sha512-kit2\n") => {
    const server = await models({ agent: () => ({ text: "good" }) });
    const files = evalRecipeFiles(rowsOf(1, { must: says("good") }));
    const packages = { dependencies: { kit: "^1" }, devDependencies: { lint: "^1" } };
    const manifest = (more) => JSON.stringify({ ...JSON.parse(files["package.json"]), ...packages, ...more });
    const ignored = { ".gitignore": "node_modules\n", "node_modules/kit/package.json": "{}" };
    const root = repositoryWith({
      ...files,
      ...ignored,
      "package.json": manifest(),
      "pnpm-lock.yaml": "sha512-kit1\n",
    });
    writeFiles(root, { "package.json": manifest(change), "pnpm-lock.yaml": lockfile });
    const { code, stderr } = await cli(["eval", "--against=HEAD", "--trials=1", ...local(server)], { cwd: root });
    expect([code, stderr]).toEqual([refusal ? 2 : 0, expect.stringMatching(refusal ?? /^Running/)]);
  },
);

test.runIf(IS_FULL)(
  "killed in mid-run, the same command resumes, and no result is lost or doubled",
  {
    timeout: 600_000,
  },
  async () => {
    const kills = 12;
    const recipe = recipeOf(rowsOf(6 * kills), JUDGED);
    const server = await models();
    const args = ["eval", recipe, "--json", "--concurrency=2", ...local(server)];
    const { agent, judge } = server.replies;
    for (let kill = 0; kill < kills; kill++) {
      const { child, done } = start(args);
      let left = 5 + (kill % 4);
      const counting = (reply) => (request) => (--left > 0 ? reply(request) : { hang: child.kill("SIGKILL") || true });
      Object.assign(server.replies, { agent: counting(agent), judge: counting(judge) });
      await done;
    }
    Object.assign(server.replies, { agent, judge });
    const { code, stdout, stderr } = await cli(args);
    const { summary, folder } = JSON.parse(stdout);
    expect([code, stderr]).toEqual([0, expect.stringMatching(/^Resuming/)]);
    expect([summary.passed, recordsIn(folder).length]).toEqual([6 * kills, 12 * kills]);
    // Only the two requests that are under way at a kill are sent again.
    expect(server.requests.length).toBeLessThanOrEqual(14 * kills);
  },
);

test.runIf(IS_FULL)("a new recipe's cases run, its test passes, and its guide leads to the skill", async () => {
  const root = join(folderWith(), "hello");
  expect((await cli(["init", root])).code).toBe(0);
  mkdirSync(join(root, "node_modules"));
  symlinkSync(resolve("."), join(root, "node_modules/recipe-check"), "junction");
  const [, skill] = /read `(.*?)`/.exec(readFileSync(join(root, "AGENTS.md"), "utf8"));
  expect(readFileSync(join(root, skill), "utf8")).toContain("name: recipe-check");
  const server = await models({
    undefined: ({ system }) => (system.startsWith("Pass if") ? verdict("pass") : { text: "notes.md says 8731." }),
  });
  const [tested, evaluated] = await Promise.all([
    execute(process.execPath, ["--test", "--test-reporter=tap"], {
      cwd: root,
      env: { PATH: process.env.PATH, PI_OFFLINE: "1" },
    }),
    cli(["eval", root, ...local(server)]),
  ]);
  expect(tested.stdout).toContain("# pass 1");
  expect(evaluated).toMatchObject({ code: 0, stdout: expect.stringMatching(/Passed: 2 of 2 trials passed\n$/) });
});

test.runIf(IS_FULL)("shards are graded by --judge-model, and their merge tests the pass rate", async () => {
  const server = await models({ agent: ({ prompt }) => ({ text: prompt === "c0" ? "bad" : "good" }) });
  const [recipe, root] = [recipeOf(rowsOf(2), JUDGED), folderWith()];
  const flags = [...local(server), "--judge-model=big", "--min-pass-rate=0.5"];
  const shards = ["1", "2", "3"].map((index) => join(root, index));
  const ran = await Promise.all(
    shards.map((out, at) => cli(["eval", recipe, `--shard=${at + 1}/3`, `--out=${out}`, ...flags])),
  );
  expect([ran.map(({ code }) => code), ran[2].stdout]).toEqual([[0, 0, 0], expect.stringContaining("Nothing to run")]);
  expect(new Set(server.requests.map(({ agent, body }) => `${agent} ${body.model}`))).toEqual(
    new Set(["agent small", "judge big"]),
  );
  expect(await cli(["eval", "--merge", ...shards, `--out=${join(root, "all")}`])).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/needs a pass rate of 50.0%.*Passed: 1 of 2 trials passed\n$/s),
  });
});

test.each([
  [["--shard=3/2"], "--shard takes I/N"],
  [["--merge", "--out=a", "--trials=2"], "--trials has no effect"],
  [["--against=main", "--min-pass-rate=0.9"], "no effect with --against"],
])("eval %j is refused", async (args, message) => {
  expect(await cli(["eval", ...args])).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("what a model or a row says stays text in every report", async () => {
  const odd = '</pre><img src=x><script>document.title="ran"</script> ]]> \x1b[31m\0 `a` [b](c) @d\n::error::e ##[f]';
  const server = await models({ agent: () => ({ text: odd }), judge: () => verdict("fail", odd.slice(0, 55)) });
  const recipe = recipeOf(rowsOf(1, { name: odd, must: says("good") }), JUDGED);
  const report = await server.run(recipe, { out: folderWith() });
  const run = StoredRun.open(report.folder);
  const [html, junit, markdown] = [renderHtml(report, run), renderJunit(report), renderMarkdown(report)];
  run.close();
  for (const text of [html, junit, markdown, renderPretty(report, PLAIN, true)])
    expect(text).not.toMatch(/(?!\n)\p{Cc}|^\s*::|##\[/mu);
  const kinds = new Set();
  for (let walker = new Parser().parse(markdown).walker(), step = walker.next(); step; step = walker.next())
    kinds.add(step.node.type);
  expect([...kinds].filter((kind) => /html|link|image/.test(kind))).toEqual([]);

  expect(html + junit).not.toMatch(/<(img|script)/);
  if (!IS_FULL) return;

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.setContent(html);
  expect(await page.locator("img, script").count()).toBe(0);
  expect(await page.locator(".assistant pre").textContent()).toContain(odd.slice(0, 58));
  const tags = await page.evaluate(
    (xml) => [...new DOMParser().parseFromString(xml, "text/xml").querySelectorAll("*")].map(({ tagName }) => tagName),
    junit,
  );
  expect(tags).toEqual(["testsuites", "testsuite", "testcase", "failure"]);
});
