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
