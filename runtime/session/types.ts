import type { AgentMessage, ThinkingLevel } from "@earendil-works/pi-agent-core";
import type { Api, CredentialStore, Model } from "@earendil-works/pi-ai";
import type {
  AgentSession,
  AgentSessionEvent,
  EventBus,
  ExtensionUIContext,
  InlineExtension,
  SessionManager,
  SettingsManager,
  ToolDefinition,
} from "@earendil-works/pi-coding-agent";
import type { Edition, ResolvedRecipe } from "recipe-check";
import type { Answer, HistoryMessage, UserRequest } from "../conversations/types.js";
import type { McpBindings } from "../mcp/index.js";
import type { McpStandIn } from "../mcp/stand-in.js";
import type { ModelStandIn } from "../model/stand-in.js";
import type { AgentRunController, AgentRunEvent, AgentToolOptions, SubagentLimits } from "../subagents/types.js";
import type { OtelOptions } from "../telemetry/index.js";
import type { Limits } from "../turns/limits.js";
import type { Ending } from "../turns/turn.js";
import type { RecipeUsage } from "../turns/usage.js";

export interface SessionDiagnostic {
  type: "info" | "warning" | "error";
  message: string;
  /** The check's code, if this diagnostic comes from the check. */
  code?: string;
}

// biome-ignore lint/suspicious/noExplicitAny: a list of tools has no one type of parameters.
export type AnyTool = ToolDefinition<any, any, any>;

/** Subagents get all of these too, except those marked "root only". */
export interface RecipeSessionOptions {
  recipeDir: string | URL;
  /** Default: the agent named `agent`, or else the only one. */
  agentName?: string;
  edition?: Edition;
  /** The workspace. Default: the process's directory. */
  cwd?: string;
  /** All that `bash`, extensions, bindings and credentials see. Default: `process.env`, whose secrets `bash` does not get. */
  env?: NodeJS.ProcessEnv;
  /** The variables of `env` that `bash` gets although they are secrets. */
  exposeEnv?: string[];
  /** Stops the construction. It has no effect afterwards. */
  signal?: AbortSignal;

  /** With a store, no key is taken from `env`. */
  credentials?: CredentialStore;
  /** How to reach the agent's model, such as through a gateway; or a stand-in from `scriptedModel`. */
  modelOverride?: Model<Api> | ModelStandIn;
  /** `provider/id`, in place of each agent's model and fallbacks. */
  model?: string;
  thinkingLevel?: ThinkingLevel;
  /** For each prompt, over the agent and all its children. */
  limits?: Limits;

  mcpBindings?: McpBindings;
  mcpBindingsPath?: string;
  /** `inherit`: the host has put its own `mcp` command on the PATH of `env`. */
  mcpMode?: "materialize" | "inherit";
  /** Answers in place of the servers that it serves. */
  mcpStandIn?: McpStandIn;

  /** The tools whose calls need approval, such as `write` and `orders.cancel_*`. Default: those of the stored conversation. */
  ask?: string[];
  /** Whether a turn pauses when no dialog can ask. Default: with `sessionFile`, `ask` or `PI_INTERRUPT_RESUME`. */
  pause?: boolean;
  /** Where the conversation is kept, with its children, and resumed from. It is a session file of Pi. */
  sessionFile?: string;
  /** Root only. What has been said before the first prompt. */
  history?: HistoryMessage[];

  /** Each can be called only by agents that list it. */
  customTools?: AnyTool[];
  /** They run after the recipe's extensions. */
  extensionFactories?: InlineExtension[];
  eventBus?: EventBus;
  /** The user's dialogs, for questions and approvals. */
  uiContext?: ExtensionUIContext;
  /** The settings of the recipe that the host sees to itself, such as `pi.channels`. */
  hostProvides?: string[];
  /** The recipe's `session` settings go over a copy of these. Default: Pi's defaults. */
  settingsManager?: SettingsManager;
  /** Root only. In place of `sessionFile`. Default: in memory. */
  sessionManager?: SessionManager;
  /** Root only. In place of the agent's skills. */
  skillPaths?: string[];
  /** Root only. */
  additionalSkillPaths?: string[];
  /** Root only. Changes the recipe's text, before Pi adds its sections. */
  systemPrompt?: (text: string) => string;

  /** Root only. Default: children run in this process. `null` removes the `agent` tool. */
  runController?: AgentRunController | null;
  subagentLimits?: SubagentLimits;
  /** Root only. */
  agentToolOptions?: AgentToolOptions;

  /** Called once the session is built, and again whenever more turns up. */
  onDiagnostics?: (diagnostics: SessionDiagnostic[]) => void;
  /** Root only. */
  onEvent?: (event: AgentSessionEvent) => void;
  /** The events of children that run in this process. */
  onAgentRunEvent?: (event: AgentRunEvent) => void;
  otel?: OtelOptions;
}

export interface PromptOptions {
  signal?: AbortSignal;
  timeoutMs?: number;
  /** Each replaces the session's limit of that name, for this prompt. */
  limits?: Limits;
}

export interface RecipeRunResult extends Ending {
  /** The text of the turn's last reply. It is an answer only if the turn has finished. */
  text: string;
  /** The whole transcript. */
  messages: AgentMessage[];
  /** What this turn has spent. */
  usage: RecipeUsage;
  /** What the conversation waits for, if anything. */
  pending?: UserRequest[];
}

export interface RecipeSessionHandle {
  session: AgentSession;
  recipe: ResolvedRecipe;
  runs: AgentRunController;
  /** One turn, until the agent and its children have nothing left to do. It rejects only for a wrong argument. */
  prompt(text: string, options?: PromptOptions): Promise<RecipeRunResult>;
  /** The questions and approvals that the conversation waits for. */
  pending(): UserRequest[];
  /** Answers one of those, and goes on once each has its answer. With no id, it goes on with a turn that was cut off. */
  resume(id?: string, answer?: Answer, options?: PromptOptions): Promise<RecipeRunResult>;
  /** What the session and its children have spent in all. */
  usage(): RecipeUsage;
  /** Resolves when the session is idle, and no run that it started is left to wake it. */
  settled(): Promise<void>;
  /** Ends the children, the session, its instrumentation and its MCP clients. Later calls wait for the first. */
  dispose(): Promise<void>;
}
