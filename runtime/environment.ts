// A session's environment variables. Providers' SDKs, `pi.exec` and npm packages read `process.env` themselves, and no
// list of what they read would stay complete. So while they work for a session, `process.env` is that session's.

import { AsyncLocalStorage } from "node:async_hooks";

type Environment = NodeJS.ProcessEnv;

interface Shared {
  current: AsyncLocalStorage<Environment | undefined>;
  /** What code has assigned to `process.env` in place of a session's. */
  assigned: WeakMap<Environment, Environment>;
  getters: WeakSet<object>;
}

/** One for the process, which may have two copies of this module: `pi` evaluates it again at each reload. */
const SHARED = Symbol.for("recipe-check.environment");
const holder = globalThis as { [SHARED]?: Shared };
holder[SHARED] ??= { current: new AsyncLocalStorage(), assigned: new WeakMap(), getters: new WeakSet() };
const { current, assigned, getters } = holder[SHARED];

/** Makes `process.env` a getter. It does so again if the host has redefined the property since, as a test's stub does. */
function takeOverProcessEnv(): void {
  const installed = Object.getOwnPropertyDescriptor(process, "env")?.get;
  if (installed && getters.has(installed)) return;
  let hosts = asHost(() => process.env);
  const get = (): Environment => {
    const sessions = current.getStore();
    return sessions ? (assigned.get(sessions) ?? sessions) : hosts;
  };
  function set(this: object, value: Environment): void {
    const sessions = current.getStore();
    if (Object.prototype.isPrototypeOf.call(process, this))
      Object.defineProperty(this, "env", { value, configurable: true, enumerable: true, writable: true });
    else if (sessions) assigned.set(sessions, value);
    else hosts = value;
  }
  getters.add(get);
  Object.defineProperty(process, "env", { configurable: true, enumerable: true, get, set });
}

/** For the call and all that it starts, `process.env` is `env`. */
export function withProcessEnv<Result>(env: Environment, call: () => Result): Result {
  takeOverProcessEnv();
  return current.run(env, call);
}

/** For the host's code: `process.env` is the real one again. */
export function asHost<Result>(call: () => Result): Result {
  return current.getStore() ? current.run(undefined, call) : call();
}

/** An object of the host's that a recipe's code may call. Each of its methods runs as the host. */
export function hosted<Target extends object>(target: Target): Target {
  return new Proxy(target, {
    get(real, key) {
      const member: unknown = Reflect.get(real, key);
      return typeof member === "function" ? (...args: unknown[]) => asHost(() => member.apply(real, args)) : member;
    },
  });
}

/** The variable can be read by its name, but is in no copy and reaches no program, until code assigns it. */
export function unlist(env: Environment, name: string): void {
  const value = env[name];
  const set = (given: string): unknown =>
    Object.defineProperty(env, name, { value: given, enumerable: true, writable: true });
  Object.defineProperty(env, name, { configurable: true, enumerable: false, get: () => value, set });
}

/** Later sources win. On Windows, `Path` and `PATH` are one variable, as they are in `process.env`. */
export function copyEnvironment(...sources: Environment[]): Environment {
  if (process.platform !== "win32") return Object.assign({}, ...sources);
  const copy: Environment = {};
  const spelt = (name: string | symbol): string =>
    Object.getOwnPropertyNames(copy).find((key) => key.toUpperCase() === String(name).toUpperCase()) ??
    (name as string);
  const caseless = new Proxy(copy, {
    get: (_, name) => copy[spelt(name)],
    set: (_, name, value) => Reflect.set(copy, spelt(name), value),
    has: (_, name) => spelt(name) in copy,
    deleteProperty: (_, name) => delete copy[spelt(name)],
  });
  return Object.assign(caseless, ...sources);
}
