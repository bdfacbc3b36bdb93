import { assemble } from "./session/assemble.js";
import { planSession } from "./session/plan.js";
import type { RecipeSessionHandle, RecipeSessionOptions } from "./session/types.js";

export * from "./batches/index.js";
export { readConversation, type StoredConversation, type StoredRun } from "./conversations/read.js";
export type { Answer, HistoryMessage, UserRequest } from "./conversations/types.js";
export {
  ConversationError,
  type ExtensionFailure,
  McpBindingError,
  McpConnectionError,
  McpSettingError,
  RecipeCredentialError,
  RecipeError,
  RecipeExtensionError,
  RecipeModelError,
  RecipeModelTransportError,
  RecipeResolutionError,
  RecipeToolError,
  RecipeUnsupportedError,
  UsageError,
} from "./errors.js";
export type { McpBinding, McpBindings } from "./mcp/index.js";
export { type CannedTool, cannedMcp, type McpStandIn } from "./mcp/stand-in.js";
export type {
  PromptOptions,
  RecipeRunResult,
  RecipeSessionHandle,
  RecipeSessionOptions,
  SessionDiagnostic,
} from "./session/types.js";
export type * from "./subagents/types.js";
export type { OtelOptions } from "./telemetry/index.js";
export type { Limits } from "./turns/limits.js";
export type { RecipeUsage } from "./turns/usage.js";

/** Builds the live Pi session of one agent. This runs the recipe's code. The caller disposes of the handle. */
export async function createRecipeSession(options: RecipeSessionOptions): Promise<RecipeSessionHandle> {
  return assemble(planSession(options));
}
