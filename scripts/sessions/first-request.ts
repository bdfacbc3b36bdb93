// What a session sends for its first prompt: as Pi hands it to the provider, and as it goes over the wire.

import { type Api, getCurrentSystemPrompt, getCurrentTools, type Model, type Provider } from "@earendil-works/pi-ai";
import { builtinProviders } from "@earendil-works/pi-ai/providers/all";
import type { RecipeSessionOptions } from "recipe-check/session";
import { dummyCredentials, type Loopback } from "./loopback.js";
import type { OpenSession } from "./upstream.js";

export interface FirstRequest {
  systemPrompt: string;
  toolNames: string[];
  tools: unknown;
  options: unknown;
  settings: unknown;
  wire: unknown;
}

/** The session's own tools, whose wording is each runtime's own. */
const WORDED_FREELY = new Set(["agent", "tool_search", "mcp_search"]);
/** `env` holds the session's variables, for the provider to read in place of the process's. */
const PER_SESSION = new Set(["env", "signal", "sessionId", "prompt_cache_key"]);
/** Upstream sends a `routing` that holds nothing, and we leave it out. */
const ROUTING = new Set(["openRouterRouting", "provider", "providerOptions"]);

function comparable(value: unknown, systemPrompt: string): unknown {
  const json = JSON.stringify(value, (key, inner) => {
    if (PER_SESSION.has(key) || (ROUTING.has(key) && /^\{("gateway":\{\})?\}$/.test(JSON.stringify(inner))))
      return undefined;
    return inner === systemPrompt ? "(the prompt)" : WORDED_FREELY.has(inner?.name) ? inner.name : inner;
  });
  return JSON.parse(json);
}

/** Pi's real providers of these models, sent to the local server. A model that Pi lacks copies another's entry. */
function localProviders(specs: string[], baseUrl: string): Provider[] {
  const names = specs.map((spec) => spec.replace(/^gemini\//, "google/"));
  return builtinProviders().flatMap((provider) => {
    const ids = names
      .filter((name) => name.startsWith(`${provider.id}/`))
      .map((name) => name.slice(provider.id.length + 1));
    const listed = provider.getModels();
    const models = [...new Set(ids)].map(
      (id) => ({ ...(listed.find((it) => it.id === id) ?? listed[0]), id, baseUrl }) as Model<Api>,
    );
    return models.length > 0 ? [{ ...provider, getModels: () => models, getAllModels: () => models }] : [];
  });
}

export async function firstRequest(
  open: OpenSession,
  given: RecipeSessionOptions,
  modelSpecs: string[],
  loopback: Loopback,
): Promise<FirstRequest> {
  let seen: Parameters<Provider["streamSimple"]> | undefined;
  const providers = localProviders(modelSpecs, loopback.url).map(
    (provider): Provider => ({
      ...provider,
      streamSimple(...request) {
        seen ??= request;
        // A generated recipe may allow a request one millisecond.
        return provider.streamSimple(request[0], request[1], { ...request[2], timeoutMs: 60_000 });
      },
    }),
  );
  const { session, dispose } = await open({
    ...given,
    env: { ...process.env },
    credentials: await dummyCredentials(providers.map(({ id }) => id)),
    extensionFactories: providers.map((provider) => (pi) => pi.registerProvider(provider)),
  });
  loopback.posts.length = 0;
  await session.prompt("Hello.").finally(dispose);
  const [post] = loopback.posts;
  if (!seen || !post) throw new Error(`no request was sent: ${JSON.stringify(session.messages.at(-1))}`);
  const [, { messages }, options] = seen;
  const systemPrompt = getCurrentSystemPrompt(messages);
  const tools = getCurrentTools(messages);
  const { settingsManager: settings, agent } = session;
  return {
    systemPrompt,
    toolNames: tools.map(({ name }) => name),
    tools: comparable(tools, systemPrompt),
    options: comparable(options, systemPrompt),
    settings: [
      [agent.steeringMode, agent.followUpMode, agent.toolExecution],
      [settings.getRetrySettings(), settings.getCompactionSettings()],
      [settings.getImageAutoResize(), settings.getBlockImages()],
    ],
    wire: comparable({ path: post.path, betas: post.headers["anthropic-beta"], body: post.body }, systemPrompt),
  };
}
