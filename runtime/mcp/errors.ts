/** A required server has no endpoint that can be used, or the bindings cannot be read. */
export class McpBindingError extends Error {
  override readonly name = "McpBindingError";

  constructor(
    message: string,
    readonly servers: string[],
    /** The variables that would bind them. */
    readonly expectedEnvVars: string[],
  ) {
    super(message);
  }
}

/** A required server does not answer, or a tool listed under `eager` cannot be offered. */
export class McpConnectionError extends Error {
  override readonly name = "McpConnectionError";

  constructor(
    message: string,
    readonly server: string,
  ) {
    super(message);
  }
}

/** The agent's `mcp` block asks for something that only the vendor's platform does. */
export class McpSettingError extends Error {
  override readonly name = "McpSettingError";

  constructor(
    readonly setting: string,
    mend: string,
  ) {
    super(`This runtime cannot apply "${setting}". ${mend}`);
  }
}
