// A session's requests are made with its own environment, whatever a provider's SDK reads.

import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { copyEnvironment, withProcessEnv } from "../environment.js";
import type { Plan } from "../session/plan.js";

type Request = (model: { provider: string }, ...rest: unknown[]) => unknown;

const REQUESTS = ["stream", "streamSimple", "streamDeferred", "cancelDeferred", "generateImages", "classify"] as const;
/** Many providers are called through these two SDKs, which would send them the headers and the account of their maker. */
const SDKS = [
  { variable: /^OPENAI_/i, provider: /^(openai|azure)(-|$)/ },
  { variable: /^ANTHROPIC_/i, provider: /^anthropic$/ },
];
/** These would replace a key of the host's store. */
const OVERRIDES_KEY = /^(OPENAI|ANTHROPIC)_(CUSTOM_HEADERS|AUTH_TOKEN)$/i;

function environmentFor(providerId: string, { env, options }: Plan): NodeJS.ProcessEnv {
  const copy = copyEnvironment(env);
  for (const name of Object.keys(copy)) {
    const isAnothers = SDKS.some(({ variable, provider }) => variable.test(name) && !provider.test(providerId));
    if (isAnothers || (options.credentials && !options.env && OVERRIDES_KEY.test(name))) delete copy[name];
  }
  return copy;
}

export function confineRequests(runtime: ModelRuntime, plan: Plan): void {
  const requests = runtime as unknown as Record<(typeof REQUESTS)[number], Request>;
  for (const name of REQUESTS) {
    const send = requests[name].bind(runtime);
    requests[name] = (model, ...rest) =>
      withProcessEnv(environmentFor(model.provider, plan), () => send(model, ...rest));
  }
  const getAuth = runtime.getAuth.bind(runtime);
  runtime.getAuth = ((...args: Parameters<typeof getAuth>) =>
    withProcessEnv(plan.env, () => getAuth(...args))) as typeof getAuth;
  holdEachCredential(runtime, plan);
}

/** Tells the session's secrets what each request is authorised with, since a login is renewed from time to time. */
export function holdEachCredential(runtime: ModelRuntime, { secrets }: Plan): void {
  const getAuth = runtime.getAuth.bind(runtime);
  runtime.getAuth = (async (...args: Parameters<typeof getAuth>) => {
    const found = await getAuth(...args);
    secrets.hold([found?.auth.apiKey]);
    secrets.holdHeaders(found?.auth.headers);
    return found;
  }) as typeof getAuth;
}
