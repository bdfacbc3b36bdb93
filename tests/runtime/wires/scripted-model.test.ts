import { expect, test } from "vitest";
import { runRecipe } from "../../../runtime/run.js";
import { scriptedModel } from "../../../runtime/test-utils/index.js";
import { fixture } from "./support/fixtures.js";

const run = (modelOverride, rest = {}) =>
  runRecipe({ ...fixture({ workspaceFiles: { a: "Alpha" } }), modelOverride, prompt: "Go.", ...rest });

test("it needs no credential, and records what it was sent", async () => {
  const reads = ["a", "gone"].map((path) => ({ tool: "read", args: { path } }));
  const model = scriptedModel([{ tools: reads, text: "Reading." }, ({ toolResults }) => `Saw ${toolResults[0].text}`]);
  expect(await run(model)).toMatchObject({ status: "finished", text: "Saw Alpha" });
  expect(model.requests[0]).toMatchObject({
    agent: "agent",
    model: "anthropic/claude-sonnet-4-6",
    systemPrompt: expect.stringContaining("conformance fixture"),
    tools: [{ name: "read" }],
    messages: [{ role: "user" }],
    prompt: "Go.",
    toolResults: [],
    options: { reasoning: "low" },
  });
  expect(model.toolResults).toMatchObject([
    { tool: "read", text: "Alpha", isError: false },
    { tool: "read", isError: true },
  ]);
});

test.each([
  [[], 'no step left for "agent"'],
  [{}, 'no step left for "agent"'],
  [[{ error: "Refused." }], "Refused."],
  [[{ tol: "read" }], "A scripted step must be"],
  [[() => expect(1).toBe(2)], "expected 1 to be 2"],
])("a script that cannot answer fails the run (%#)", async (steps, error) => {
  const result = await run(scriptedModel(steps));
  expect([result.status, String(result.error)]).toEqual(["failed", expect.stringContaining(error)]);
});

test.each([[{ hang: true }], [new Promise(() => {})]])(
  "a step that never answers can be aborted (%#)",
  async (step) => {
    const aborter = new AbortController();
    const model = scriptedModel(() => {
      setImmediate(() => aborter.abort());
      return step;
    });
    expect((await run(model, { signal: aborter.signal })).status).toBe("cancelled");
  },
);

test("anything but a script is refused", () => {
  expect(() => scriptedModel("Done.")).toThrow("takes a list of steps");
});
