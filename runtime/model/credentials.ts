// Pi reads keys from `process.env`. A session's come from its own store or its own `env`, and from nowhere else.

import { existsSync } from "node:fs";
import type { AuthContext, CredentialStore, Provider } from "@earendil-works/pi-ai";
import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import { credentialVariables } from "recipe-check";
import { asHost, withProcessEnv } from "../environment.js";
import { RecipeCredentialError } from "../errors.js";
import { secretsIn } from "../masker.js";
import type { Plan } from "../session/plan.js";

export interface CredentialSources {
  store: CredentialStore;
  /** The store is the host's, and is never written to or stood in for. */
  isHosts: boolean;
  env: NodeJS.ProcessEnv;
}

const NEVER = new AbortController().signal;

function authContext(env: NodeJS.ProcessEnv, asked = new Set<string>()): AuthContext {
  const home = env.HOME || env.USERPROFILE || "";
  return {
    env: async (name) => {
      asked.add(name);
      return env[name]?.trim() || undefined;
    },
    fileExists: async (path) => (!path.startsWith("~") || Boolean(home)) && existsSync(path.replace(/^~/, () => home)),
  };
}

/** A provider's other settings, such as its region, come with its key. So each key gets the session's variables. */
export function withEnvironment(store: CredentialStore, { env, secrets }: Plan): CredentialStore {
  return {
    list: (...args) => asHost(() => store.list(...args)),
    modify: (...args) => asHost(() => store.modify(...args)),
    delete: (...args) => asHost(() => store.delete(...args)),
    async read(...args) {
      const credential = await asHost(() => store.read(...args));
      if (credential?.type === "oauth") secrets.hold([credential.access, credential.refresh]);
      else secrets.hold([credential?.key, ...secretsIn(credential?.env ?? {})]);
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

/**
 * Makes sure that requests to a provider will be authorised, and gives the key if one does that. With `hasHeaders`, the
 * model's own headers may.
 */
export async function bindCredential(
  runtime: ModelRuntime,
  provider: Provider,
  { store, isHosts, env: given }: CredentialSources,
  hasHeaders: boolean,
): Promise<string | undefined> {
  const credential = await store.read(provider.id);
  if (credential?.type === "oauth") return credential.access;
  if (credential?.key) return credential.key;
  const env = isHosts && !credential ? {} : given;
  const asked = new Set<string>();
  const lack = (): Error => {
    const listed = credentialVariables(provider.id);
    // An extension's provider may read variables of its own, which no table has.
    const isListed = asked.size === 0 || listed.some((name) => asked.has(name));
    return new RecipeCredentialError(provider.id, isListed ? listed : [...asked], isHosts);
  };
  const input = { ctx: authContext(env, asked), credential, signal: NEVER };
  const found = await withProcessEnv(env, async () => provider.auth.apiKey?.resolve(input)).catch((error: unknown) => {
    // Pi throws if the variable that an extension names as its `apiKey` is not set.
    throw [...asked].some((name) => !env[name]?.trim()) ? lack() : error;
  });
  const conventional = `${provider.id.toUpperCase().replace(/[^A-Z0-9]/g, "_")}_API_KEY`;
  const key = found ? found.auth.apiKey : env[conventional]?.trim();
  if (!found && !key && !hasHeaders) throw lack();
  if (isHosts || !key) confine(runtime, provider, env, hasHeaders);
  else await store.modify(provider.id, async () => ({ type: "api_key", key, env: found?.env }));
  return key;
}
