// For a recipe's extensions, which may also import this as `@introspection-ai/recipes/extensions`.

import { currentScope, type RecipeSessionContext, scopeOfApi } from "./extensions/scope.js";

export type { RecipeSessionContext };

type Setup<Result> = (context: RecipeSessionContext) => Result;

/** The session of an extension's `pi`; or, without one, the session that the calling code runs for. */
export function getRecipeSessionContext(pi?: object): RecipeSessionContext {
  const scope = (pi && scopeOfApi.get(pi)) ?? currentScope.getStore();
  if (scope) return scope.context;
  throw new Error("No recipe session is running this code. Call it from an extension, or pass the extension's `pi`.");
}

/** Calls `setup` only in the sessions that pass the test. */
export function forRecipeSession<Result>(pi: object, test: Setup<boolean>, setup: Setup<Result>): Result | undefined {
  const context = getRecipeSessionContext(pi);
  return test(context) ? setup(context) : undefined;
}

/** Calls `setup` only in the sessions of one agent. */
export function forAgent<Result>(pi: object, name: string, setup: Setup<Result>): Result | undefined {
  return forRecipeSession(pi, ({ agent }) => agent.name === name, setup);
}
