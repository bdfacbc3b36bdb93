// Whatever is wrong with a file, its reader gives a result or a RecipeError. The core's fuzzer covers a recipe's files.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the variables of binding files

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadEvals } from "recipe-check";
import { expect, onTestFinished, test } from "vitest";
import * as evals from "../../runtime/evals.js";
import { checkMcpBindings } from "../../runtime/mcp/selection.js";
import { resolveRecipe } from "../../runtime/recipe.js";
import { createRecipeSession, readConversation, runChain, runGraph, runParallel } from "../../runtime/session.js";
import { scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { fuzzReader } from "../../scripts/fuzz/readers.js";
import { evalRecipeFiles, JUDGE_PATH, judgeFile } from "../../scripts/setup/evals.js";
import { writeFiles } from "../../scripts/setup/files.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { shop } from "./conversations/support.js";
import { folderWith, recipeWith } from "./support.js";
import { billingServer } from "./turns/support.js";

const fixture = (path) => readFileSync(join(import.meta.dirname, path), "utf8");
const SESSION = fixture("conversations/version-1.jsonl");

/** `read` gets a folder with the files. */
async function expectNoCrash(files, read, trials = sampleSize(100, 5000)) {
  const folder = folderWith();
  const outcome = await fuzzReader(files, trials, (damaged) => {
    writeFiles(folder, damaged);
    return read(folder);
  });
  expect(outcome.crashes).toEqual([]);
  expect(Math.min(outcome.read, outcome.refused)).toBeGreaterThan(0);
}

test("the conversations that judge reads, as events, as a platform's export and as a session", () => {
  const timestamp = "2026-01-31T12:00:00Z";
  const events = [
    { type: "message", role: "user", content: "Cancel 7.", timestamp },
    { type: "tool_call", id: "1", name: "cancel", arguments: { id: 7 } },
    { type: "tool_result", tool_call_id: "1", name: "cancel", error: { type: "ToolError", message: "No." } },
  ];
  const exported = [
    { role: "user", content: "Cancel 7.", timestamp },
    { role: "assistant", content: "Yes.", tool_calls: [{ id: "1", name: "cancel", args: '{"id": 7}' }] },
    { role: "tool", tool_call_id: "1", ok: true, content: "{}" },
  ];
  const rows = [
    { custom_id: "a", trajectory: events, system_instructions: "Help.", feedback_events: [{ name: "thumbs_up" }] },
    { conversation_id: "b", expected: "pass", trajectory: exported },
    { custom_id: "c", session_file: "session.jsonl" },
  ];
  const on = [{ event: "tool", match: { name: "/^cancel/", "args.id": 7 } }];
  const recipe = folderWith({ ...evalRecipeFiles([{ case: "a" }]), [JUDGE_PATH]: judgeFile(undefined, { on }) });
  const [judge] = loadEvals(recipe).judges;
  const files = { "rows.jsonl": rows.map((row) => JSON.stringify(row)).join("\n"), "session.jsonl": SESSION };
  return expectNoCrash(files, (folder) => {
    for (const stored of evals.readConversations([join(folder, "session.jsonl"), join(folder, "rows.jsonl")])) {
      const conversation = evals.readConversation(stored.read());
      evals.sequenceHash(conversation);
      evals.matchConversation(judge.on, conversation);
    }
  });
});

test("the verdicts that judge has stored", async () => {
  const { options } = await billingServer(() => ({ text: '{"reasoning": "Fine.", "verdict": "pass"}' }));
  const recipe = folderWith({ ...evalRecipeFiles([{ case: "a" }]), [JUDGE_PATH]: judgeFile() });
  const panel = await evals.JudgePanel.open(loadEvals(recipe).judges, options);
  onTestFinished(() => panel.dispose());
  const row = { custom_id: "a", trajectory: [{ type: "message", role: "user", content: "Hello" }] };
  const conversations = evals.readConversations([{ name: "in", content: Buffer.from(JSON.stringify(row)) }]);
  const first = folderWith();
  await evals.judgeConversations(panel, conversations, { out: first });
  const files = { "results.jsonl": readFileSync(join(first, "results.jsonl"), "utf8") };
  await expectNoCrash(files, (out) => evals.judgeConversations(panel, conversations, { out, maxRequests: 0 }));
});

test("a stored conversation, as data", () =>
  expectNoCrash({ "talk.jsonl": SESSION }, (folder) => readConversation(join(folder, "talk.jsonl"))));

test("a stored conversation, in a session that goes on with it", () => {
  const { recipeDir, options } = shop();
  const open = async (folder) => {
    const given = { ...options, sessionFile: join(folder, "talk.jsonl"), modelOverride: scriptedModel([]) };
    const handle = await createRecipeSession({ recipeDir, ...given, env: {} });
    try {
      handle.pending();
      handle.runs.list();
    } finally {
      await handle.dispose();
    }
  };
  return expectNoCrash({ "talk.jsonl": SESSION }, open, sampleSize(20, 1500));
});

test("a stored run of evals", () => {
  const files = Object.fromEntries(
    ["run.json", "results.jsonl"].map((name) => [name, fixture(`evals/fixtures/run-1/${name}`)]),
  );
  return expectNoCrash(files, (folder) => {
    const run = evals.StoredRun.open(folder);
    try {
      run.report();
      run.evidence("c1", "new", "new", ["fail"]);
    } finally {
      run.close();
    }
  });
});

test("MCP bindings", () => {
  const servers = [
    { id: "web", url: "http://127.0.0.1/${PART}", headers: { Authorization: "Bearer ${TOKEN}" } },
    { id: "local", command: process.execPath, args: ["--token", "${TOKEN:-none}"], env: { PART: "${PART}" }, cwd: "." },
    { id: "login", url: "http://127.0.0.1/mcp", auth: "oauth", oauth: { clientId: "me", scope: "read" } },
  ];
  const mcp = { servers: Object.fromEntries(servers.map(({ id }) => [id, { include: ["*"] }])) };
  const declared = servers.map(({ id }) => ({ id, required: id !== "login", tools: { include: ["*"] } }));
  const recipe = resolveRecipe({ recipeDir: recipeWith({ agent: { mcp } }, {}, { mcp: { servers: declared } }) });
  return expectNoCrash({ "mcp.json": JSON.stringify({ servers }) }, (cwd) =>
    checkMcpBindings({ recipe, cwd, env: { PART: "mcp", TOKEN: "a-token" }, bindingsPath: "mcp.json" }),
  );
});

test.each([runChain, runParallel, runGraph])("the tasks of %o", async (run) => {
  const tasks = [
    { id: "a", name: "kid", prompt: "Begin.", label: "First", timeoutMs: 60_000 },
    { id: "b", name: "kid", prompt: "Go on from {a} {previous}.", dependsOn: run === runGraph ? ["a"] : [] },
  ];
  const controller = { start: async () => ({ agent_run_id: "1" }), wait: async () => ({ status: "completed" }) };
  const outcome = await fuzzReader({ "tasks.json": JSON.stringify(tasks) }, sampleSize(100, 5000), (files) => {
    let given: unknown;
    try {
      given = JSON.parse(String(files["tasks.json"]));
    } catch {}
    return run(controller, given, { agents: ["kid"] });
  });
  expect([outcome.crashes, outcome.read > 0]).toEqual([[], true]);
});
