// Which session a piece of extension code is running for.

import { AsyncLocalStorage } from "node:async_hooks";

export interface RecipeSessionContext {
  readonly recipe: { readonly name: string };
  readonly agent: { readonly name: string };
  readonly session: { readonly role: "root" | "subagent" };
}

export interface SessionScope {
  context: RecipeSessionContext;
  /** The session's own, with `PI_RECIPE_DIR` and `PI_AGENT_NAME`. */
  env: NodeJS.ProcessEnv;
  /** What a shell gets of that. */
  shellEnv(): NodeJS.ProcessEnv;
}

export const currentScope = new AsyncLocalStorage<SessionScope>();

/** By the `pi` object that a factory was given. */
export const scopeOfApi = new WeakMap<object, SessionScope>();
