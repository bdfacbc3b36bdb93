// A session's environment variables. Providers' SDKs, `pi.exec` and npm packages read `process.env` themselves, and no
// list of what they read would stay complete. So while they work for a session, `process.env` is that session's.

import { AsyncLocalStorage } from "node:async_hooks";

type Environment = NodeJS.ProcessEnv;
type Current = AsyncLocalStorage<Environment | undefined>;

/** One for the process, since `pi` evaluates this module again at each reload. */
const CURRENT = Symbol.for("recipe-check.environment");
const shared = globalThis as { [CURRENT]?: Current };

function takeOverProcessEnv(): Current {
  const current: Current = new AsyncLocalStorage();
  let hosts = process.env;
  Object.defineProperty(process, "env", {
    configurable: true,
    enumerable: true,
    get: () => current.getStore() ?? hosts,
    set: (env) => {
      if (!current.getStore()) hosts = env;
    },
  });
  return current;
}

/** For the call and all that it starts, `process.env` is `env`. */
export function withProcessEnv<Result>(env: Environment, call: () => Result): Result {
  shared[CURRENT] ??= takeOverProcessEnv();
  return shared[CURRENT].run(env, call);
}

/** For the host's code, and for what is loaded once for all sessions: `process.env` is the real one again. */
export function asHost<Result>(call: () => Result): Result {
  return shared[CURRENT] ? shared[CURRENT].run(undefined, call) : call();
}

/** Later sources win. On Windows, `Path` and `PATH` are one variable, as they are in `process.env`. */
export function copyEnvironment(...sources: Environment[]): Environment {
  if (process.platform !== "win32") return Object.assign({}, ...sources);
  const copy: Environment = {};
  const spelt = (name: string | symbol): string =>
    Object.keys(copy).find((key) => key.toUpperCase() === String(name).toUpperCase()) ?? (name as string);
  const caseless = new Proxy(copy, {
    get: (_, name) => copy[spelt(name)],
    set: (_, name, value) => Reflect.set(copy, spelt(name), value),
    has: (_, name) => spelt(name) in copy,
    deleteProperty: (_, name) => delete copy[spelt(name)],
  });
  return Object.assign(caseless, ...sources);
}
