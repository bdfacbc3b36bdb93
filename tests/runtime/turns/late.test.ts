import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { scriptedModel } from "../../../runtime/test-utils/scripted-model.js";
import { open, recipeWith } from "../support.js";
import { eventually } from "../wires/support/loopback.js";

test.each([
  ["sendUserMessage", (pi) => pi.sendUserMessage("Go on.")],
  ["sendMessage", (pi) => pi.sendMessage({ customType: "more", content: "Go on." }, { triggerTurn: true })],
])("what an extension starts from a timer with %s counts against the prompt that led to it", async (_, send) => {
  const [model, errors] = [scriptedModel(() => "Done."), []];
  let timers = 0;
  const again = (pi) =>
    pi.on("agent_end", () => {
      timers++;
      setTimeout(() => send(pi) ?? timers--, 5);
    });
  const { prompt } = await open(recipeWith({ agent: { tools: [] } }), {
    modelOverride: model,
    limits: { requests: 3 },
    extensionFactories: [again],
    onDiagnostics: (found) => errors.push(...found),
  });
  for (const total of [3, 6]) {
    await prompt("Go.");
    await eventually(() => expect([model.requests.length, timers]).toEqual([total, 0]));
    await sleep(50);
    await eventually(() => expect([model.requests.length, timers]).toEqual([total, 0]));
  }
});

test("an abort ends what a recipe's extension goes on starting from a timer", async () => {
  const source = `export default (pi) => pi.on("agent_end", () => void setTimeout(() => pi.sendUserMessage("Go on."), 5));`;
  const model = scriptedModel(() => "Done.");
  const { prompt, session } = await open(recipeWith({ agent: { tools: [] } }, { "extensions/a.ts": source }), {
    modelOverride: model,
  });
  await prompt("Go.");
  await eventually(() => expect(model.requests.length).toBeGreaterThan(2));
  await session.abort();
  const sent = model.requests.length;
  await sleep(200);
  expect(model.requests).toHaveLength(sent);
});
