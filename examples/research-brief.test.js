// Run with `node --test examples/research-brief.test.js`. It needs no credential, and costs nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runRecipe } from "recipe-check/run";
import { scriptedModel } from "recipe-check/test-utils";

test("/brief asks the question, and the agent can read its skill", async () => {
  const recipeDir = `${import.meta.dirname}/research-brief`;
  const model = scriptedModel([{ tool: "read", args: { path: "skills/cite-sources/SKILL.md" } }, "For food."]);
  const alone = { recipeDir, cwd: recipeDir, runController: null }; // No subagents, and so no MCP server.
  const result = await runRecipe({ ...alone, modelOverride: model, prompt: "/brief Why do bees dance?" });
  assert.match(model.requests[0].prompt, /one-page brief.*Why do bees dance\?/s);
  assert.match(model.toolResults[0].text, /name: cite-sources/);
  assert.equal(result.text, "For food.");
});
