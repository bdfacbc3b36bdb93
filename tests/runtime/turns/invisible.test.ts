import { expect, test } from "vitest";
import { scriptedModel } from "../../../runtime/test-utils/scripted-model.js";
import { open, recipeWith } from "../support.js";

test.each([
  ["\u200b \u2060", "failed"],
  ["\u200b42", "finished"],
])("a reply of %j has %s", async (reply, status) => {
  const handle = await open(recipeWith({ agent: { tools: [] } }), { modelOverride: scriptedModel([reply]) });
  expect((await handle.prompt("Go.")).status).toBe(status);
});
