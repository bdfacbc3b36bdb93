import { RecipeError } from "recipe-check";

/** A required server has no endpoint that can be used, or the bindings cannot be read. */
export class McpBindingError extends RecipeError {
  override readonly name = "McpBindingError";

  constructor(
    message: string,
    readonly servers: string[],
    /** The variables that would bind them. */
    readonly expectedEnvVars: string[],
  ) {
    super("mcp_binding", message);
  }
}

/** A required server does not answer, or a tool listed under `eager` cannot be offered. */
export class McpConnectionError extends RecipeError {
  override readonly name = "McpConnectionError";

  constructor(
    message: string,
    readonly server: string,
  ) {
    super("mcp_connection", message);
  }
}

/** The agent's `mcp` block asks for something that only the vendor's platform does. */
export class McpSettingError extends RecipeError {
  override readonly name = "McpSettingError";

  constructor(readonly setting: string) {
    super(
      "mcp_setting",
      `This runtime cannot apply "${setting}". Use the mode "tools" or "cli", and let the agent call each server itself.`,
    );
  }
}
