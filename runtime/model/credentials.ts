// Pi reads keys from `process.env`. A session's come from its own store or its own `env`, and from nowhere else.

import { existsSync } from "node:fs";
import type { AuthContext, CredentialStore, Provider } from "@earendil-works/pi-ai";
import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { credentialVariables } from "recipe-check";
import { RecipeCredentialError } from "../errors.js";

export interface CredentialSources {
  store: CredentialStore;
  /** The store is the host's, and is never written to or stood in for. */
  isHosts: boolean;
  env: NodeJS.ProcessEnv;
}

const NEVER = new AbortController().signal;

function authContext(env: NodeJS.ProcessEnv, asked = new Set<string>()): AuthContext {
  return {
    env: async (name) => {
      asked.add(name);
      return env[name]?.trim() || undefined;
    },
    fileExists: async (path) =>
      (!path.startsWith("~") || Boolean(env.HOME)) && existsSync(path.replace(/^~/, () => env.HOME ?? "")),
  };
}

/** A provider's other settings, such as its region, come with its key. So each key gets the session's variables. */
export function withEnvironment(store: CredentialStore, env: NodeJS.ProcessEnv): CredentialStore {
  return {
    list: (...args) => store.list(...args),
    modify: (...args) => store.modify(...args),
    delete: (...args) => store.delete(...args),
    async read(...args) {
      const credential = await store.read(...args);
      if (credential?.type !== "api_key") return credential;
      return { ...credential, env: { ...(env as Record<string, string>), ...credential.env } };
    },
  };
}

/** For what is not a plain key, such as a bearer token or a cloud's chain, which is looked up for each request. */
function confine(runtime: ModelRuntime, provider: Provider, env: NodeJS.ProcessEnv, mayBeBare: boolean): void {
  const own = provider.auth.apiKey;
  const apiKey: typeof own = {
    name: own?.name ?? provider.name,
    resolve: async (input) => {
      const found = await own?.resolve({ ...input, ctx: authContext(env) });
      if (!found) return mayBeBare ? { auth: {} } : undefined;
      return { ...found, env: { ...(env as Record<string, string>), ...found.env } };
    },
  };
  runtime.registerNativeProvider({ ...provider, auth: { ...provider.auth, apiKey } });
}

/** Makes sure that requests to a provider will be authorised. With `hasHeaders`, the model's own headers may do that. */
export async function bindCredential(
  runtime: ModelRuntime,
  provider: Provider,
  { store, isHosts, env: given }: CredentialSources,
  hasHeaders: boolean,
): Promise<void> {
  const credential = await store.read(provider.id);
  if (credential?.type === "oauth" || credential?.key) return;
  const env = isHosts && !credential ? {} : given;
  const asked = new Set<string>();
  const lack = (): Error => {
    const listed = credentialVariables(provider.id);
    // An extension's provider may read variables of its own, which no table has.
    const isListed = asked.size === 0 || listed.some((name) => asked.has(name));
    return new RecipeCredentialError(provider.id, isListed ? listed : [...asked], isHosts);
  };
  const found = await provider.auth.apiKey
    ?.resolve({ ctx: authContext(env, asked), credential, signal: NEVER })
    .catch((error: unknown) => {
      // Pi throws if the variable that an extension names as its `apiKey` is not set.
      throw [...asked].some((name) => !env[name]?.trim()) ? lack() : error;
    });
  const conventional = `${provider.id.toUpperCase().replace(/[^A-Z0-9]/g, "_")}_API_KEY`;
  const key = found ? found.auth.apiKey : env[conventional]?.trim();
  if (!found && !key && !hasHeaders) throw lack();
  if (isHosts || !key) return confine(runtime, provider, env, hasHeaders);
  await store.modify(provider.id, async () => ({ type: "api_key", key, env: found?.env }));
}
