import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { agent, diff, manifest, tuned } from "./diff-support.js";

test.each([
  ["{temperature: 1, timeout_ms: 5}", true],
  ["{top_p: 0.5, tool_choice: auto, store: false}", true],
  ["{sampling_params: {top_k: 5, seed: 1}}", true],
  ["{sampling_params: {top_k: 5, model: other}}", false],
  ["{sampling_params: {timeout_ms: 5}}", false],
  ["{tool_choice: {type: web_search}}", false],
  ["{store: true}", false],
  ["{web_search_options: {}}", false],
  ["{plugins: []}", false],
])("a policy and a diff agree on whether the options %s only tune", (options, onlyTune) => {
  const policy = { tools: { allow: ["read"] } };
  expect(checkRecipeFiles(snapshotOf({ ...manifest(), ...tuned(options) }), { policy }).valid).toBe(onlyTune);
  expect(diff({}, tuned(options))).toMatchObject({ changed: true, widened: !onlyTune });
  expect(diff(tuned(options), agent("agent"))).toMatchObject({ changed: true, widened: !onlyTune });
});
