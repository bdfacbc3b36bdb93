import { checkRecipeFiles } from "recipe-check";
import { LiveRecipe } from "recipe-check/codemirror";
import { expect, test, vi } from "vitest";

const PATH = "agents/agent.yaml";
const agent = (level) => `name: agent\nai:\n  model: anthropic/claude-sonnet-4-6\n  thinking_level: ${level}\n`;

/** A worker that answers only when the test says so. */
class HeldWorker extends EventTarget {
  questions = [];

  postMessage(question) {
    this.questions.push(question);
  }

  async answer() {
    const { id, args } = await vi.waitUntil(() => this.questions.shift());
    this.dispatchEvent(new MessageEvent("message", { data: { id, result: checkRecipeFiles(...args) } }));
  }
}

function start(level) {
  const worker = new HeldWorker();
  const files = [
    { path: "package.json", content: '{"name": "demo", "pi": {}}' },
    { path: PATH, content: agent(level) },
  ];
  const recipe = new LiveRecipe({ files }, { worker });
  const check = async () => (await Promise.all([recipe.check(), worker.answer()]))[0];
  return { worker, recipe, check };
}

test("an answer that an edit overtook reaches nobody", async () => {
  const { worker, recipe } = start("hihg");
  const early = recipe.check();
  recipe.write(PATH, agent("hig"));
  recipe.write(PATH, agent("high"));
  const late = recipe.check();
  await worker.answer();
  await worker.answer();
  expect((await early).report.diagnostics).toEqual([]);
  expect(await late).toBe(await early);
  expect(worker.questions).toEqual([]);
});

test("an answer that a change of options overtook reaches nobody", async () => {
  const { worker, recipe } = start("high");
  const checking = recipe.check();
  recipe.options = { profile: "ci" };
  await worker.answer();
  await worker.answer();
  expect((await checking).report.profile).toBe("ci");
});

test("a fix is not applied to text that has changed", async () => {
  const { recipe, check } = start("hihg");
  const stale = await check();
  recipe.write(PATH, `# moved\n${agent("hihg")}`);
  expect(recipe.applyFix(stale.report.diagnostics[0].fix, stale)).toBe(false);
  expect(recipe.text(PATH)).toBe(`# moved\n${agent("hihg")}`);

  const fresh = await check();
  expect(recipe.applyFix(fresh.report.diagnostics[0].fix, fresh)).toBe(true);
  expect(recipe.text(PATH)).toBe(`# moved\n${agent("high")}`);
});

test("a fix makes all its edits, in all its files", async () => {
  const { recipe, check } = start("high");
  const edit = (path, line, column, end_column, text) => ({
    path,
    span: { line, column, end_line: line, end_column },
    text,
  });
  const edits = [edit(PATH, 4, 19, 23, "low"), edit("package.json", 1, 11, 15, "x"), edit(PATH, 1, 1, 1, "# new\n")];
  recipe.applyFix({ title: "", safe: true, edits }, await check());
  expect(recipe.text(PATH)).toBe(`# new\n${agent("low")}`);
  expect(recipe.text("package.json")).toBe('{"name": "x", "pi": {}}');
});

test("a worker that does not load fails the calls that wait, and later ones", async () => {
  const { worker, recipe } = start("high");
  const checking = recipe.check();
  worker.dispatchEvent(new Event("error"));
  await expect(checking).rejects.toThrow("did not load");
  await expect(recipe.check()).rejects.toThrow("did not load");
});
