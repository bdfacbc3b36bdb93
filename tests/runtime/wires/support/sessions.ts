import { onTestFinished } from "vitest";
import { createRecipeSession } from "../../../../runtime/session.js";

export async function open(options) {
  const handle = await createRecipeSession(options);
  onTestFinished(() => handle.dispose());
  return handle;
}

/** The options that send every agent's requests to a `modelServer`. */
export function modelAt({ api, baseUrl }) {
  const [provider, id] = api === "anthropic-messages" ? ["anthropic", "claude-sonnet-4-6"] : ["local", "small"];
  const cost = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 0 };
  const limits = { contextWindow: 200_000, maxTokens: 4000 };
  return {
    model: `${provider}/${id}`,
    modelOverride: { provider, id, name: id, api, baseUrl, reasoning: false, input: ["text"], cost, ...limits },
  };
}

export const KEYS = { ANTHROPIC_API_KEY: "the-model-key", LOCAL_API_KEY: "the-model-key" };

export const runIdIn = (text) => /agent-run-\w+/.exec(text)[0];
