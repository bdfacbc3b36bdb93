// Holds the denial of a maker to Pi's real catalogue. Who makes what is written here anew, from the models' brands.

import { getBuiltinModels, getBuiltinProviders } from "@earendil-works/pi-ai/providers/all";
import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { askHost, PI_RELEASES } from "../../scripts/setup/hosts.js";
import { IS_FULL } from "../../scripts/setup/sample.js";

const BRANDS = {
  anthropic: /claude/,
  google: /gemini|gemma|^google/,
  openai: /gpt|\/o\d|chat-latest|^openai/,
  xai: /grok/,
  meta: /llama|muse/,
  mistral: /[si]tral|mixtral|pixtral|voxtral|mistralai/,
  deepseek: /deepseek/,
  moonshotai: /kimi/,
  zai: /glm/,
  minimax: /minimax[\w-]*[/.-](minimax|m\d|latest)|\/minimax-/,
  qwen: /[/.]qwen/,
  alibaba: /[/.]qwen/,
  xiaomi: /mimo/,
  amazon: /[/.-](nova|ergo)\b/,
  nvidia: /nemotron/,
  cohere: /command-[ar]/,
};

const listed = [
  ...getBuiltinProviders().flatMap((provider) => getBuiltinModels(provider)),
  ...(IS_FULL ? askHost(PI_RELEASES[0], "scripts/generate/model-probe.ts") : []),
];
const MODELS = [...new Set(listed.map(({ provider, id }) => `${provider}/${id}`))];

/** The code that each model draws when these makers are denied. */
function verdicts(models, deny) {
  const codes = new Map();
  for (let start = 0; start < models.length; start += 200) {
    const some = models.slice(start, start + 200);
    const agent = `name: agent\nai:\n  model: anthropic/claude-haiku-4-5\n  fallbacks:\n${some.map((model) => `    - "${model}"\n`).join("")}`;
    const files = { "package.json": '{"name": "demo", "pi": {}}', "agents/agent.yaml": agent };
    for (const { code, span } of checkRecipeFiles(snapshotOf(files), { policy: { providers: { deny } } }).diagnostics)
      if (code.startsWith("policy.") && span.line > 4) codes.set(some[span.line - 5], code);
  }
  return codes;
}

test.each(Object.entries(BRANDS))("denying %s denies each of its models, and no other brand's", (maker, brand) => {
  const codes = verdicts(MODELS, [maker]);
  const isOf = (pattern, model) => pattern.test(model.toLowerCase());
  const own = MODELS.filter((model) => isOf(brand, model));
  expect(own.length).toBeGreaterThan(0);
  expect(own.filter((model) => codes.get(model) !== "policy.provider")).toEqual([]);
  const others = MODELS.filter(
    (model) =>
      !isOf(brand, model) && !isOf(RegExp(maker), model) && Object.values(BRANDS).some((other) => isOf(other, model)),
  );
  expect(others.filter((model) => codes.has(model))).toEqual([]);
});

test("every other model is denied with the maker that its id names, or is undecidable", () => {
  const rest = MODELS.filter((model) => !Object.values(BRANDS).some((brand) => brand.test(model.toLowerCase())));
  const namespaceOf = (model) =>
    /\/~?([\w-]+)\/[^/]+$|\/(?:\w+\.)?([a-z]+)\.[a-z]/i.exec(model)?.slice(1).find(Boolean);
  const named = rest.filter((model) => !/\/(accounts|openrouter|stealth)\//.test(model) && namespaceOf(model));
  for (const [maker, models] of Map.groupBy(named, namespaceOf)) {
    const codes = verdicts(models, [maker]);
    expect(models.filter((model) => !codes.has(model))).toEqual([]);
  }
  const bare = rest.filter((model) => !named.includes(model));
  const codes = verdicts(bare, [...new Set(named.map(namespaceOf))]);
  expect(bare.filter((model) => !codes.has(model))).toEqual([]);
  const undecidable = [...verdicts(MODELS, ["google"]).values()].filter((code) => code === "policy.undecidable");
  if (IS_FULL) console.log({ models: MODELS.length, ofOtherBrands: rest.length, undecidable: undecidable.length });
  expect(undecidable.length).toBeLessThan(MODELS.length / 40);
});
