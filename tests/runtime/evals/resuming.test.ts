import fs, { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { StoredRun } from "../../../runtime/evals.js";
import { JUDGE_PATH, judgeFile } from "../../../scripts/setup/evals.js";
import { writeFiles } from "../../../scripts/setup/files.js";
import { sampleOf } from "../../../scripts/setup/sample.js";
import { folderWith } from "../support.js";
import { keepToLoopback } from "../wires/support/loopback.js";
import { JUDGED, models, recipeOf, recordsIn, rowsOf, says } from "./support.js";

keepToLoopback();

const passed = (count) => ({ status: "passed", summary: { trials: count, passed: count } });

test("cut off at any byte, a run pays only for what it had not stored", async () => {
  const [server, recipe, out] = [await models(), recipeOf(rowsOf(2), JUDGED), folderWith()];
  await server.run(recipe, { out });
  const whole = readFileSync(join(out, "results.jsonl"), "latin1");
  const ends = [...whole.matchAll(/\n/g)].flatMap(({ index }) => [index, index + 1]);
  for (const length of [...ends, ...sampleOf([...Array(whole.length).keys()], 700)]) {
    writeFileSync(join(out, "results.jsonl"), whole.slice(0, length), "latin1");
    server.requests.length = 0;
    expect(await server.run(recipe, { out })).toMatchObject({
      status: "passed",
      summary: { passed: 2, usage: { requests: 4 } },
    });
    expect([server.requests.length, recordsIn(out).length]).toEqual([5 - whole.slice(0, length).split("\n").length, 4]);
  }
});

test("after an outage of the judge, only the judge is asked again; so too after an edit of it", async () => {
  const [server, recipe, out] = [await models(), recipeOf(rowsOf(2), JUDGED), folderWith()];
  const { judge } = server.replies;
  server.replies.judge = () => ({ status: 400 });
  expect(await server.run(recipe, { out })).toMatchObject({ status: "incomplete", summary: { errors: 2, failed: 0 } });
  server.replies.judge = judge;
  expect(await server.run(recipe, { out })).toMatchObject(passed(2));
  writeFiles(recipe, { [JUDGE_PATH]: judgeFile("Be strict.") });
  expect(await server.run(recipe, { out })).toMatchObject(passed(2));
  expect([server.asked("agent"), server.asked("judge")]).toEqual([2, 6]);
});

test("a long outage stops the run, and the same call resumes it; a finished run is not reused", async () => {
  let left = 2;
  const server = await models({ agent: () => (left-- > 0 ? { text: "good" } : { status: 503 }) });
  const [recipe, options] = [
    recipeOf(rowsOf(16, { must: says("good") })),
    { runsDir: join(folderWith(), "runs"), concurrency: 1 },
  ];
  const first = await server.run(recipe, options);
  expect(first).toMatchObject({
    stopped: { reason: "outage" },
    summary: { passed: 2, failed: 0, errors: 12, not_run: 2 },
  });
  left = 101;
  expect((await server.run(recipe, { ...options, only: ["c0"] })).folder).not.toBe(first.folder);
  expect([await server.run(recipe, options), left]).toMatchObject([{ ...passed(16), folder: first.folder }, 86]);
  expect((await server.run(recipe, options)).folder).not.toBe(first.folder);
});

test("rate limits slow a run down, and lose no trial", async () => {
  let running = 0;
  const server = await models({
    async agent() {
      if (running >= 2) return { status: 429 };
      running++;
      await new Promise((resolve) => setTimeout(resolve, 20));
      running--;
      return { text: "good" };
    },
  });
  const report = await server.run(recipeOf(rowsOf(8, { must: says("good") })), { concurrency: 4 });
  expect(report).toMatchObject(passed(8));
  expect(report.summary.usage).toMatchObject({ requests: server.requests.length, ...server.bill });
});

test("a cap stops the run within one trial of it, and a higher one resumes it", async () => {
  const [server, recipe, out] = [await models(), recipeOf(rowsOf(6), JUDGED), folderWith()];
  const first = await server.run(recipe, { out, maxCostUsd: 0.5 });
  expect(first).toMatchObject({
    status: "incomplete",
    stopped: { reason: "cost" },
    summary: { passed: 3, not_run: 3 },
  });
  expect(await server.run(recipe, { out, maxRequests: 8 })).toMatchObject({
    stopped: { reason: "requests" },
    summary: { passed: 4 },
  });
  expect([await server.run(recipe, { out, maxCostUsd: 9 }), server.requests.length]).toMatchObject([passed(6), 12]);
});

test("an edit during a run mixes no two versions", async () => {
  const skill = (text) => ({ "skills/s/SKILL.md": `---\nname: s\ndescription: ${text}\n---\nDo.\n` });
  const recipe = recipeOf(rowsOf(3, { must: says("good") }), skill("Old."), { skills: ["s"], tools: ["read"] });
  const edits = [{ "SYSTEM.md": "I am agent. Changed." }, skill("Changed.")];
  const server = await models({ agent: () => writeFiles(recipe, edits.shift()) ?? { text: "good" } });
  const report = await server.run(recipe, { concurrency: 1 });
  expect(report).toMatchObject({ stopped: { reason: "edited" }, summary: { passed: 2, not_run: 1 } });
  expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain("Changed");
});

test.each(["skills/s/notes.md", "lib/helper.js"])("an edit of %s during a run stops it", async (path) => {
  const files = {
    "skills/s/SKILL.md": "---\nname: s\ndescription: Does.\n---\nDo.\n",
    "e.js": 'import "./lib/helper.js"; export default () => {};',
    "lib/helper.js": "",
    [path]: "1",
  };
  const agent = { skills: ["s"], tools: ["read"] };
  const recipe = recipeOf(rowsOf(2, { must: says("good") }), files, agent, { extensions: ["e.js"] });
  const server = await models({ agent: () => writeFiles(recipe, { [path]: "22" }) ?? { text: "good" } });
  expect((await server.run(recipe, { concurrency: 1 })).stopped?.message).toContain(path);
});

test("an unknown price is not zero", async () => {
  const [server, recipe] = [await models(), recipeOf(rowsOf(1), JUDGED)];
  const modelOverride = { ...server.options.modelOverride, cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };
  await expect(server.run(recipe, { modelOverride, maxCostUsd: 1 })).rejects.toMatchObject({
    code: "eval_price_unknown",
  });
  expect((await server.run(recipe, { modelOverride })).summary.cost_usd).toBeNull();
});

test.each([true, false])("a full disk stops the run and miscounts nothing (the reserve helps: %s)", async (helps) => {
  const [server, recipe, out] = [await models(), recipeOf(rowsOf(8), JUDGED), folderWith()];
  const append = fs.appendFileSync;
  let room = 3;
  const full = vi.spyOn(fs, "appendFileSync").mockImplementation((file, line) => {
    if (room-- > 0 || (helps && !fs.existsSync(join(out, "reserve")))) return append(file, line);
    append(file, line.subarray(0, 20));
    throw Object.assign(new Error("ENOSPC: no space left on device"), { code: "ENOSPC" });
  });
  const restore = () => {
    full.mockRestore();
    syncBuiltinESMExports();
  };
  onTestFinished(restore);
  syncBuiltinESMExports();
  const first = await server.run(recipe, { out, concurrency: 3 });
  restore();
  expect(first).toMatchObject({
    status: "incomplete",
    stopped: { reason: "storage" },
    summary: { failed: 0, errors: 0 },
  });
  const unsaved = Number(/again: (\d+)/.exec(first.stopped.message)?.[1] ?? 0);
  expect(unsaved > 0).toBe(!helps);
  expect(await server.run(recipe, { out })).toMatchObject(passed(8));
  expect([server.requests.length, recordsIn(out).length]).toEqual([16 + unsaved, 16]);
});

test("a folder is refused that is in use, holds other files or another version, or is damaged", async () => {
  const [server, recipe, out] = [await models(), recipeOf(rowsOf(1), JUDGED), folderWith()];
  let second = "";
  server.replies.agent = async () => {
    second = await server.run(recipe, { out }).catch(({ code }) => code);
    return { text: "good" };
  };
  await server.run(recipe, { out });
  expect(second).toBe("eval_folder_taken");
  await expect(server.run(recipe, { out: folderWith({ "mine.txt": "" }) })).rejects.toThrow("is not empty");
  await expect(server.run(recipeOf(rowsOf(1), { "SYSTEM.md": "Other." }), { out })).rejects.toThrow(
    "SYSTEM.md differs",
  );
  const damaged = `{"type":\n${readFileSync(join(out, "results.jsonl"))}`;
  writeFiles(out, { "results.jsonl": damaged });
  await expect(server.run(recipe, { out })).rejects.toThrow("results.jsonl:1");
  expect(readFileSync(join(out, "results.jsonl"), "utf8")).toBe(damaged);
  const manifest = readFileSync(join(out, "run.json"), "utf8");
  for (const damage of [
    ['"in":["new"]', '"in":1'],
    ['"trials":1', '"trials":1e12'],
  ]) {
    writeFiles(out, { "run.json": manifest.replace(...damage), "results.jsonl": "" });
    expect(() => StoredRun.open(out)).toThrow("run.json is damaged");
  }
  writeFiles(out, { "run.json": '{"schema_version": 2}' });
  await expect(server.run(recipe, { out })).rejects.toMatchObject({ code: "eval_run_version" });
});

test("a pass is not reused once a linked or a named file has changed, but a log may", async () => {
  const files = { "SYSTEM.md": "I am agent. See prices.csv.", "prices.csv": "1" };
  const [server, recipe, out] = [await models(), recipeOf(rowsOf(1), { ...JUDGED, ...files }), folderWith()];
  const shared = folderWith({ "helper.js": "1" });
  symlinkSync(join(shared, "helper.js"), join(recipe, "helper.js"));
  await server.run(recipe, { out });
  writeFiles(recipe, { "eval.log": "Passed" });
  expect([(await server.run(recipe, { out })).status, server.asked("agent")]).toEqual(["passed", 1]);
  writeFiles(recipe, { "prices.csv": "2" });
  await expect(server.run(recipe, { out })).rejects.toThrow("prices.csv differs");
  writeFiles(recipe, files);
  writeFiles(shared, { "helper.js": "2" });
  await expect(server.run(recipe, { out })).rejects.toThrow("helper.js differs");
});

test("nor after an edit in a linked folder, of a named hidden file, or of a base or a manifest at the root", async () => {
  const files = {
    "SYSTEM.md": "I am agent. See .rules, lib/.template and test/sample.txt.",
    ".rules": "1",
    "test/sample.txt": "1",
    "lib/.template": "1",
    "base.yaml": "name: base\ndescription: A base.\nai: {model: local/small}\n",
    "orders.json": '{"servers": [{"id": "orders"}]}',
  };
  const mcp = { manifests: ["*s.json"], servers: [{ id: "orders", tools: { include: ["*"] } }] };
  const rows = rowsOf(1, { must: says("good") });
  const recipe = recipeOf(rows, files, { from: "base" }, { agents: ["agents/*.yaml", "*.yaml"], mcp });
  const shared = folderWith({ "deep/prices.csv": "1" });
  symlinkSync(shared, join(recipe, "data"));
  symlinkSync(shared, join(shared, "deep/circle"));
  const [server, out] = [await models(), folderWith()];
  await server.run(recipe, { out });
  const outcomes = [];
  const counted = ["data/deep/prices.csv", ".rules", "test/sample.txt", "lib/.template", "base.yaml", "orders.json"];
  for (const path of counted) {
    const text = readFileSync(join(recipe, path), "utf8");
    writeFiles(recipe, { [path]: `${text}\n` });
    outcomes.push(await server.run(recipe, { out }).catch(({ message }) => /\((.*) differs/.exec(message)?.[1]));
    writeFiles(recipe, { [path]: text });
  }
  expect(outcomes.map((each) => each.status ?? each)).toEqual(counted);
  writeFiles(recipe, { "lib/__pycache__/a.pyc": "1", ".unnamed": "1", "tests/a.js": "1" });
  expect([(await server.run(recipe, { out })).status, server.asked("agent")]).toEqual(["passed", 1]);
});

test("a run of format 1 opens whole, also with CRLF, and serves as a baseline", async () => {
  const run = folderWith();
  cpSync(join(import.meta.dirname, "fixtures/run-1"), run, { recursive: true });
  for (const name of ["run.json", "results.jsonl"])
    writeFiles(run, { [name]: `\ufeff${readFileSync(join(run, name), "utf8").replaceAll("\n", "\r\n")}` });
  const stored = StoredRun.open(run);
  onTestFinished(() => stored.close());
  expect(stored.report()).toMatchObject({
    status: "failed",
    summary: { passed: 1, failed: 1, usage: { requests: 4 } },
  });
  expect(stored.evidence("c1", "new", "new", ["fail"])).toMatchObject({
    trajectory: [{ content: "c1" }, { content: "bad" }],
    grades: [
      { name: "must", result: "fail" },
      { name: "sound", result: "fail" },
    ],
  });
  const server = await models();
  const report = await server.run(recipeOf(rowsOf(2, { must: says("good") }), JUDGED), {
    trials: 1,
    model: "local/small",
    against: { run },
  });
  expect([report.comparison.cases.map(({ change }) => change), server.asked("agent")]).toEqual([["same", "up"], 2]);
});
