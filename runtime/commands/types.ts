// What passes between the command line and the runtime. This file imports nothing, as the checker is typed without Pi.

export interface TrialOptions {
  recipeDir: string;
  agentName?: string;
  edition?: "0.13" | "0.27" | "latest";
  cwd?: string;
  /** `provider/id`; with `baseUrl`, the server's own name for it. */
  model?: string;
  /** An OpenAI-compatible server, which then answers for every agent. */
  baseUrl?: string;
  mcpBindingsPath?: string;
}

export interface Fault {
  cause: string;
  mend: string;
}

export type CapabilityKind =
  "model" | "credential" | "extension" | "tool" | "skill" | "mcp_server" | "mcp_tool" | "runtime" | "session";

export interface Capability extends Partial<Fault> {
  kind: CapabilityKind;
  name: string;
  status: "verified" | "declared" | "failed" | "unknown";
  required: boolean;
  /** The file that asks for it, from the recipe's root. */
  path: string;
}

/** What the model would be sent before any message. */
export interface RequestSize {
  system_prompt_characters: number;
  tools: number;
  tool_characters: number;
  estimated_tokens: number;
}

export interface AgentHealth {
  name: string;
  role: "root" | "subagent";
  ready: boolean;
  capabilities: Capability[];
  /** Absent if no session could be built, even without what failed. */
  request?: RequestSize;
}

export interface DoctorOptions extends TrialOptions {
  /** For each agent. */
  timeoutMs: number;
}

/** `agent` is a child's name for one run, and absent for the root. */
export type Progress = { agent?: string; depth: number } & (
  | { type: "text"; text: string }
  | { type: "call"; tool: string; args: unknown }
  | { type: "result"; tool: string; text: string; isError: boolean }
  | { type: "request" | "reply" | "started" | "ended" }
  | { type: "note"; text: string }
);

export interface RunOptions extends TrialOptions {
  agentName: string;
  prompt: string;
  batches?: boolean;
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

/** Of the agent and all its children. */
export interface Spending {
  requests: number;
  /** Those of them that were stopped, whose tokens the provider may not have told. */
  aborted_requests: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  /** By Pi's list of prices. */
  cost_usd: number;
}

export interface RunOutcome {
  status: "finished" | "failed" | "cancelled";
  text: string;
  error?: string;
  tool_calls: { agent: string; tool: string; args: unknown; is_error?: boolean }[];
  usage: Spending;
}

export interface RuntimeCommands {
  examineRecipe(options: DoctorOptions): Promise<AgentHealth[]>;
  runPrompt(options: RunOptions): Promise<RunOutcome>;
}
