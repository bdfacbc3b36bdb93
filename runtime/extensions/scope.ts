// Which session a piece of extension code is running for.

import { AsyncLocalStorage } from "node:async_hooks";
import type { AskUserRequest, InteractionOutcome } from "../interactions/types.js";

export interface RecipeSessionContext {
  readonly recipe: { readonly name: string };
  readonly agent: { readonly name: string };
  readonly session: { readonly role: "root" | "subagent" };
}

/** A conversation's side of a tool's questions. */
export interface Questions {
  /** `inDialog` asks the user, if there is one. */
  answer(
    callId: string,
    request: AskUserRequest,
    inDialog: (() => Promise<InteractionOutcome>) | undefined,
    rerun: boolean,
  ): Promise<InteractionOutcome>;
  /** The tool has read an outcome that is `awaiting_user`, so it means to act on the answer itself. */
  looked(callId: string): void;
}

export interface SessionScope {
  context: RecipeSessionContext;
  /** The session's own, with `PI_RECIPE_DIR` and `PI_AGENT_NAME`. */
  env: NodeJS.ProcessEnv;
  /** The part of `env` that a shell gets. */
  shellEnv(): NodeJS.ProcessEnv;
  questions?: Questions;
}

export const currentScope = new AsyncLocalStorage<SessionScope>();

/** The scope of each `pi` object that an extension's factory was given. */
export const scopeOfApi = new WeakMap<object, SessionScope>();
