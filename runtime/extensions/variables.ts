// The ways in which a recipe's code reads or writes the real environment of the process, each led to the session's.

import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import threads, { type WorkerOptions } from "node:worker_threads";
import { asHost, copyEnvironment, withProcessEnv } from "../environment.js";

type Environment = NodeJS.ProcessEnv;

function addMissing(env: Environment, variables: Environment): void {
  for (const [name, value] of Object.entries(variables)) env[name] ??= value;
}

/** Also for a callback that Pi runs outside the session's scope. */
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

/** By a package's entry: the host's variables as it was first loaded, and the copy of them that it got. */
const firstLoads = new Map<string, [Environment, Environment]>();

/**
 * A package is loaded once for all sessions, and so with no session's variables. Those that it sets as it loads, as
 * `dotenv/config` does, go to each session that imports it, and not to the host.
 */
export function loadPackage(entry: string, own: NodeJS.Process, load: () => unknown): unknown {
  const copy = (): Environment => asHost(() => copyEnvironment(process.env));
  const [before, after] = firstLoads.get(entry) ?? [copy(), copy()];
  firstLoads.set(entry, [before, after]);
  const adopt = (exports: unknown): unknown => {
    addMissing(own.env, Object.fromEntries(Object.entries(after).filter(([name, value]) => value !== before[name])));
    return exports;
  };
  const loaded = withProcessEnv(after, load);
  return loaded instanceof Promise ? loaded.then(adopt) : adopt(loaded);
}
