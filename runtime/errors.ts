// Why a session cannot be built. Each message says how to fix it.

import { RecipeError } from "recipe-check";

export { RecipeError, RecipeResolutionError, UsageError } from "recipe-check";
export { McpBindingError, McpConnectionError, McpSettingError } from "./mcp/errors.js";

/** Its message goes on to name an option of the library. A command shows the `problem`, with advice of its own. */
export class SessionError extends RecipeError {
  constructor(
    code: string,
    readonly problem: string,
    fix: string,
  ) {
    super(code, `${problem} ${fix}`);
  }
}

export class RecipeCredentialError extends SessionError {
  override readonly name = "RecipeCredentialError";

  constructor(
    readonly provider: string,
    readonly expectedEnvVars: string[],
    hasStore: boolean,
  ) {
    const variables = expectedEnvVars.join(" or ");
    const fix = hasStore
      ? `Add an entry for it to "credentials", or leave that option out and set ${variables}.`
      : `Set ${variables}, or pass "credentials".`;
    super("credential_missing", `There is no credential for the model provider "${provider}".`, fix);
  }
}

export class RecipeModelError extends SessionError {
  override readonly name = "RecipeModelError";

  constructor(
    readonly modelSpec: string,
    cause: string,
  ) {
    super(
      "model_unavailable",
      `The model "${modelSpec}" is not available: ${cause}.`,
      'Name another, register it in an extension, or describe it in "modelOverride".',
    );
  }
}

export class RecipeModelTransportError extends RecipeError {
  override readonly name = "RecipeModelTransportError";

  constructor(
    readonly modelSpec: string,
    given: string,
  ) {
    super(
      "model_transport",
      `"modelOverride" is ${given}, but the agent's model is ${modelSpec}. ` +
        `It only says how to reach a model; to change the model too, pass model: "${given}".`,
    );
  }
}

export interface ExtensionFailure {
  /** The extension's file, or the name of a host's factory. */
  path: string;
  message: string;
}

export class RecipeExtensionError extends RecipeError {
  override readonly name = "RecipeExtensionError";

  constructor(readonly failures: ExtensionFailure[]) {
    super(
      "extension_failed",
      failures.map(({ path, message }) => `The extension ${path} failed: ${message}`).join("\n"),
    );
  }
}

export class RecipeToolError extends SessionError {
  override readonly name = "RecipeToolError";

  constructor(
    readonly agentName: string,
    readonly tools: string[],
    agentPath: string,
  ) {
    super(
      "tool_missing",
      `The agent "${agentName}" lists tools that nobody provides: ${tools.join(", ")}.`,
      `Register them in an extension, pass them in "customTools", or remove them from ${agentPath}.`,
    );
  }
}

export class RecipeUnsupportedError extends SessionError {
  override readonly name = "RecipeUnsupportedError";

  constructor(
    readonly agentName: string,
    readonly settings: string[],
  ) {
    super(
      "setting_unsupported",
      `The agent "${agentName}" needs what only a platform supplies: ${settings.join(", ")}.`,
      `Remove that from the recipe, or supply it yourself and pass hostProvides: ${JSON.stringify(settings)}.`,
    );
  }
}

type ConversationFault =
  | `conversation_${"damaged" | "version" | "unreadable" | "unwritable" | "foreign" | "workspace" | "busy"}`
  | "request_not_pending";

export class ConversationError extends RecipeError {
  override readonly name = "ConversationError";
  declare readonly code: ConversationFault;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
