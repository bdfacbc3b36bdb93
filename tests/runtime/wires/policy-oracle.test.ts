import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { filesOf, grantingDraft, MODELS, SERVER_TOOLS, TOOLS } from "../../../scripts/compare/granting-recipes.js";
import { Random } from "../../../scripts/fuzz/random.js";
import { snapshotOf } from "../../../scripts/setup/files.js";
import { IS_FULL, sampleSize } from "../../../scripts/setup/sample.js";
import { keepToLoopback } from "./support/loopback.js";
import { reachOracle } from "./support/reach.js";

keepToLoopback();

const RECIPES = sampleSize(10, 300);

const isMcp = (tool) => tool === "mcp" || tool.startsWith("mcp_");
const but = (names, name) => names.filter((other) => other !== name);
const noModel = (pattern) => (request) => !request.models.some((model) => pattern.test(model));
const noTool = (isBad) => (request) => !request.tools.some(isBad);

/** Each policy, with what its writer expects of a request. */
const POLICIES = [
  ...["google", "openai", "deepseek", "groq", "openrouter"].map((name) => [
    { providers: { deny: [name] } },
    noModel(RegExp(name === "openai" ? "gpt" : name)),
  ]),
  [{ models: { deny: ["gpt-5*"] } }, noModel(/gpt-5/)],
  [{ models: { deny: ["openai/gpt-oss-120b"] } }, noModel(/gpt-oss-120b/)],
  ...MODELS.map((name) => [
    { models: { allow: but(MODELS, name) } },
    ({ models }) => models.every((model) => but(MODELS, name).includes(model)),
  ]),
  ...[...TOOLS, "agent"].map((name) => [{ tools: { deny: [name] } }, noTool((tool) => tool === name)]),
  ...SERVER_TOOLS.map((name) => [{ mcp: { deny: [`desk.${name}`] } }, noTool((tool) => tool.includes(name))]),
  [{ mcp: { deny: ["*.delete_*"] } }, noTool((tool) => tool.includes("delete_"))],
  [{ mcp: { allow: ["desk"] } }, ({ addresses }) => !addresses.some((address) => address.includes("example.com"))],
  [{ mcp: { allow: [] } }, (request) => noTool(isMcp)(request) && request.addresses.length === 1],
];

test("under a policy that passes, no request breaks it", { timeout: RECIPES * 30_000 }, async () => {
  const { addresses, requestsOf } = await reachOracle();
  const random = new Random(2026);
  const counts = { recipes: 0, requests: 0, passed: 0, broken: 0 };
  while (counts.recipes < RECIPES) {
    const files = filesOf(grantingDraft(random), addresses);
    const snapshot = snapshotOf(files);
    if (!checkRecipeFiles(snapshot).valid) continue;
    const requests = await requestsOf(files);
    counts.recipes++;
    counts.requests += requests.length;
    for (const [policy, holds] of POLICIES) {
      const { valid } = checkRecipeFiles(snapshot, { policy: { ...policy, extensions: "allowed" } });
      const breaches = requests.filter((request) => !holds(request));
      if (valid) expect(breaches, JSON.stringify({ policy, files })).toEqual([]);
      counts.passed += Number(valid);
      counts.broken += Math.sign(breaches.length);
    }
  }
  if (IS_FULL) console.log({ policies: POLICIES.length, ...counts });
  expect(Math.min(counts.passed, counts.broken)).toBeGreaterThan(RECIPES);
});
