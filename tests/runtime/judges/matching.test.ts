import { expect, test } from "vitest";
import { meanRate } from "../../../runtime/evals/statistics.js";
import { eventsOfMessages, readConversation } from "../../../runtime/judges/conversation.js";
import { matchConversation, matchesFields } from "../../../runtime/judges/matching.js";
import { classifierTranscriptOf, transcriptOf } from "../../../runtime/judges/prompt.js";
import { cohensKappa, wilson } from "../../../runtime/judges/statistics.js";
import { readVerdict } from "../../../runtime/judges/verdict.js";
import { IS_FULL } from "../../../scripts/setup/sample.js";

const said = (content) => ({ type: "message", role: "user", content });
const call = (id, name, args, content) => [
  { type: "tool_call", id, name, arguments: args },
  ...(content === undefined ? [] : [{ type: "tool_result", tool_call_id: id, content }]),
];
const conversation = {
  trajectory: [
    said("A REFUND, please"),
    ...call("1", "refund", { amount: 41 }, "Done"),
    ...call("2", "read", {}, "x".repeat(5000)),
    ...call("3", "wipe", {}),
  ],
};
const tool = (match, options) => matchConversation([{ event: "tool", match }], conversation, options);

test("a miss names the field, and what stood there", () => {
  expect(tool({ name: "refund", "args.amount": 42 })).toEqual({
    holds: false,
    why: 'no tool call with name: "refund" has args.amount: 42 (the last has 41)',
  });
  expect(matchConversation([{ event: "message", match: { text: "refund" } }], conversation).holds).toBe(true);
  expect(matchesFields({ "args.a.b": ["x", "/^y/"] }, { args: { a: [{ b: "yes" }] } })).toBe(true);
  expect(matchesFields({ constructor: "/./" }, {})).toBe(false);
});

test("a gate cannot read a long result or see an unanswered call, and a grader can", () => {
  expect(() => tool({ name: "read", result: "/x/" })).toThrow("4096 bytes");
  expect(tool({ name: "wipe" }).holds).toBe(false);
  expect(
    [{ name: "read", result: "/x/" }, { name: "wipe" }].map((match) => tool(match, { whole: true }).holds),
  ).toEqual([true, true]);
});

test.runIf(IS_FULL)("a regex that would not end is a fault", () => {
  const matcher = { event: "message", match: { text: "/^(a+)+$/" } };
  expect(() => matchConversation([matcher], { trajectory: [said(`${"a".repeat(60)}!`)] })).toThrow("took over");
});

test("Pi's messages lose their reasoning, and a repeated call id gets a number", () => {
  const asks = {
    role: "assistant",
    content: [
      { type: "thinking", thinking: "Hm." },
      { type: "toolCall", id: "c", name: "t", arguments: {} },
    ],
  };
  const gives = (isError) => ({
    role: "toolResult",
    toolCallId: "c",
    isError,
    content: [{ type: "text", text: "[1]" }],
  });
  const trajectory = eventsOfMessages([{ role: "user", content: "Hi" }, asks, gives(false), asks, gives(true)], {
    idPrefix: "r:",
  });
  expect(readConversation({ trajectory }).trajectory).toMatchObject([
    said("Hi"),
    { id: "r:c" },
    { tool_call_id: "r:c", name: "t", content: [1] },
    { id: "r:c#2" },
    { tool_call_id: "r:c#2", error: { type: "ToolError", message: "[1]" } },
  ]);
});

test("a cut keeps to the budget, splits no character, and is counted", () => {
  const long = { trajectory: [said("🙂".repeat(500))] };
  for (const budget of [300, 301, 302, 303]) {
    const { text, cut } = transcriptOf(long, budget);
    expect([text.length <= budget, text.isWellFormed(), cut > 700]).toEqual([true, true, true]);
  }
  const { text } = classifierTranscriptOf({
    trajectory: [...call("1", "t", {}, "x".repeat(80_000)), ...call("2", "t", {}, `${"y".repeat(500)} failed`)],
  });
  expect([text.includes("x".repeat(151)), text.includes("y".repeat(500))]).toEqual([false, true]);
});

test("a quotation of 60 characters is found at every offset, and one of 59 at none", () => {
  const source = Array.from({ length: 60 }, (_, index) => `w${index}`).join("");
  for (let offset = 0; offset < 65; offset++) {
    const read = (length) =>
      readVerdict(
        JSON.stringify({ verdict: "pass", reasoning: `${"-".repeat(offset)}${source.slice(7, 7 + length)}-` }),
        source,
      );
    expect(read(59).verdict).toBe("pass");
    expect(() => read(60)).toThrow("quotes");
  }
});

test("the statistics give the textbooks' values", () => {
  expect(wilson(81, 263)).toEqual({ value: 81 / 263, low: expect.closeTo(0.2553, 4), high: expect.closeTo(0.3662, 4) });
  expect(wilson(0, 20)).toEqual({ value: 0, low: 0, high: expect.closeTo(0.1611, 4) });
  expect([meanRate([1, 0.5, 0.5, 0]), wilson(0, 0)]).toEqual([wilson(2, 4), null]);
  expect(
    cohensKappa([
      [20, 5],
      [10, 15],
    ]),
  ).toBeCloseTo(0.4);
  expect([
    cohensKappa([
      [3, 0],
      [0, 0],
    ]),
    cohensKappa([[0]]),
  ]).toEqual([null, null]);
});
