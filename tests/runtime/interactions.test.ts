import { describe, expect, test, vi } from "vitest";
import { askUser, askUserApproval, askUserQuestion } from "../../runtime/interactions.js";
import { play, recipeWith, toolExtension } from "./support.js";

/** A user who gives these replies, one for each dialog. */
function user(...replies) {
  const reply = vi.fn(async () => replies.shift());
  return { select: reply, input: reply };
}
const asking = (ui, rest = {}) => ({ toolCallId: "1", ctx: { hasUI: Boolean(ui), ui }, env: {}, ...rest });
const options = ["Red", { label: "Blue", value: "#00f" }];

test.each([
  [{}, [" Green "], { type: "answered", answer: "Green" }],
  [{}, [" "], { type: "declined" }],
  [{ options }, ["Blue"], { type: "answered", answer: "#00f" }],
  [{ options }, ["Other", "Green"], { type: "answered", answer: "Green" }],
  [{ options }, [undefined], { type: "declined" }],
  [
    { options, selection: "multiple" },
    ["[ ] Blue", "[ ] Red", "[x] Red", "Done"],
    { type: "answered", answers: ["#00f"] },
  ],
  [{ options, selection: "multiple" }, ["[ ] Red", "Other", "Green"], { type: "answered", answers: ["Red", "Green"] }],
  [{ options, selection: "multiple" }, ["[ ] Red", undefined], { type: "declined" }],
])("a question %j, with the replies %j", async (request, replies, outcome) => {
  const result = await askUserQuestion({ question: "Which?", ...request }, asking(user(...replies)));
  expect(result).toMatchObject({
    outcome,
    details: { interrupt: { reason: "input_required", message: "Which?", outcome } },
  });
});

test.each([
  [["Approve"], { type: "approved" }, "The user approved."],
  [["Request changes", "Less."], { type: "revision_requested", feedback: "Less." }, "wants changes: Less."],
  [[undefined], { type: "declined" }, "no approval"],
  [["Anything else"], { type: "declined" }, "no approval"],
])("an approval with the replies %j", async (replies, outcome, text) => {
  const ui = user(...replies);
  const result = await askUserApproval(
    { title: "Plan", body: "Do it.", sections: [{ title: "Risks", items: ["None"] }] },
    asking(ui),
  );
  expect(result).toMatchObject({ outcome, content: [{ text: expect.stringContaining(text) }] });
  expect(ui.select.mock.calls[0][0]).toBe("Plan\n\nDo it.\n\nRisks:\n- None");
});

test.each([
  [{}, "confirmation", "unavailable"],
  [{ PI_INTERRUPT_RESUME: "1" }, "confirmation", "awaiting_user"],
  [{ PI_ASK_USER_AUTO_APPROVE: "1" }, "tool_call", "approved"],
  [{ PI_ASK_USER_AUTO_APPROVE: "1" }, "input_required", "declined"],
  [{ PI_ASK_USER_AUTO_APPROVE: "false" }, "confirmation", "unavailable"],
])("with no user and %j, a %s is %s", async (env, reason, type) => {
  expect((await askUser({ reason, message: "Well?" }, asking(undefined, { env }))).outcome).toEqual({ type });
});

test("an extension's own dialog comes first, and an abort ends the waiting", async () => {
  const own = await askUserApproval({}, asking(user(), { interactive: async () => ({ type: "approved" }) }));
  expect(own.outcome.type).toBe("approved");
  const controller = new AbortController();
  const waiting = askUserApproval({}, asking({ select: () => new Promise(() => {}) }, { signal: controller.signal }));
  controller.abort(new Error("Stop."));
  await expect(waiting).rejects.toThrow("Stop.");
});

describe("a child's request for approval", () => {
  const prelude = 'import { askUserApproval } from "@introspection-ai/recipes/interactions";';
  const files = {
    "extensions/a.ts": toolExtension(
      "ask",
      "(await askUserApproval({}, { toolCallId, ctx, signal })).outcome.type",
      prelude,
    ),
  };
  const outcomes = async (options) => {
    const recipeDir = recipeWith({ agent: { tools: ["ask"], subagents: ["kid"] }, kid: { tools: ["ask"] } }, files);
    const agent = [{ tool: "ask" }, { tool: "agent", args: { name: "kid", prompt: "Ask.", wait: true } }, "Done."];
    return (await play(recipeDir, { agent, kid: [{ tool: "ask" }, "Done."] }, options)).results
      .slice(0, 2)
      .map((text) => JSON.parse(text));
  };

  test("goes to the root's user", async () => {
    expect(await outcomes({ uiContext: user("Approve", "Request changes") })).toEqual([
      "approved",
      "revision_requested",
    ]);
  });

  test("is unavailable without one, whatever the root's flags", async () => {
    expect(await outcomes({})).toEqual(["unavailable", "unavailable"]);
    expect(await outcomes({ env: { PI_ASK_USER_AUTO_APPROVE: "1" } })).toEqual(["approved", "unavailable"]);
    const unpaused = { env: { PI_INTERRUPT_RESUME: "1" }, pause: false };
    expect(await outcomes(unpaused)).toEqual(["awaiting_user", "unavailable"]);
  });
});
