// The ways in which a recipe's code reads or writes the real environment of the process, each led to the session's.

import { readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { parseEnv } from "node:util";
import threads, { type WorkerOptions } from "node:worker_threads";
import { asHost, copyEnvironment, unlist, withProcessEnv } from "../environment.js";
import { isSecretVariable } from "../session/secret-variables.js";

type Environment = NodeJS.ProcessEnv;

function addMissing(env: Environment, variables: Environment): void {
  for (const [name, value] of Object.entries(variables)) env[name] ??= value;
}

/** The `process` of a recipe's own modules. It has `env` also in a callback that Pi runs outside the session's scope. */
export function processWith(env: Environment): NodeJS.Process {
  const own = (): Environment => withProcessEnv(env, () => process.env);
  const loadEnvFile = (path = ".env"): void => addMissing(own(), parseEnv(readFileSync(path, "utf8")));
  return new Proxy(process, {
    get: (real, key) => (key === "env" ? own() : key === "loadEnvFile" ? loadEnvFile : Reflect.get(real, key)),
    set: (real, key, value) => withProcessEnv(env, () => Reflect.set(real, key, value)),
  });
}

/** Node copies a worker's variables from the real environment, and not from `process.env`. */
export function threadsWith(own: NodeJS.Process): object {
  class Worker extends threads.Worker {
    constructor(file: string | URL, options: WorkerOptions = {}) {
      const isGiven = options.env && options.env !== threads.SHARE_ENV;
      super(file, { ...options, env: isGiven ? options.env : { ...own.env } });
    }
  }
  return { ...threads, Worker };
}

/** An object that reads and writes whatever `process.env` is at that moment, or `atLoad` where that is itself. */
function liveEnvironment(atLoad: Environment): Environment {
  const current = (): Environment => (process.env === live ? atLoad : process.env);
  const live: Environment = new Proxy(
    {},
    {
      get: (_, name) => Reflect.get(current(), name),
      set: (_, name, value) => Reflect.set(current(), name, value),
      has: (_, name) => Reflect.has(current(), name),
      ownKeys: () => Reflect.ownKeys(current()),
      deleteProperty: (_, name) => Reflect.deleteProperty(current(), name),
      defineProperty: (_, name, descriptor) => Reflect.defineProperty(current(), name, descriptor),
      getOwnPropertyDescriptor: (_, name) => Reflect.getOwnPropertyDescriptor(current(), name),
    },
  );
  return live;
}

/** The host's variables, with only those secrets that the session has too. */
function environmentAtLoad(sessions: Environment): Environment {
  const env = asHost(() => copyEnvironment(process.env));
  for (const [name, value] of Object.entries(env)) {
    if (!isSecretVariable(name, value)) continue;
    if (sessions[name] === value) unlist(env, name);
    else delete env[name];
  }
  return env;
}

/** By a package's entry: its variables before it was first loaded, and after. */
const firstLoads = new Map<string, [Environment, Environment]>();

/**
 * A package is loaded once for all sessions, so it must keep nothing of one session. If it keeps `process.env`, that
 * object follows the session that calls it. Variables that it sets as it loads, as `dotenv/config` does, go to each
 * session that imports it, and not to the host.
 */
export function loadPackage(entry: string, own: NodeJS.Process, load: () => unknown): unknown {
  // For `import {env} from "node:process"`, which Node otherwise binds to the host's variables for good.
  if (firstLoads.size === 0) withProcessEnv(liveEnvironment({}), syncBuiltinESMExports);
  const [before, after] = firstLoads.get(entry) ?? [environmentAtLoad(own.env), environmentAtLoad(own.env)];
  firstLoads.set(entry, [before, after]);
  const adopt = (exports: unknown): unknown => {
    addMissing(own.env, Object.fromEntries(Object.entries(after).filter(([name, value]) => value !== before[name])));
    return exports;
  };
  const loaded = withProcessEnv(liveEnvironment(after), load);
  return loaded instanceof Promise ? loaded.then(adopt) : adopt(loaded);
}
