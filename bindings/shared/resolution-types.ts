import type { Edition, Options, Place, Report } from "./types.js";

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export interface InspectOptions extends Options {
  /** For output that people read: text that may be a credential becomes `[redacted]`. Default: true values. */
  mask?: boolean;
}

export interface ResolveOptions extends InspectOptions {
  /** Default: the agent named `agent`, or else the only one. */
  agentName?: string;
  /** Each entry of `provenance` also has the `key` that the recipe writes, such as `ai.thinking_level`. */
  keys?: boolean;
  /** Also resolves the agents that may run this many levels below, as `delegation`. `"host"`: as deep as hosts go. */
  subagentDepth?: number | "host";
}

interface Described {
  edition: Edition;
  /** The option `mask` has replaced some text of this result. */
  masked: boolean;
  /** Valid, though it may hold warnings. */
  report: Report;
}

export interface PackageIdentity {
  name: string;
  version: string;
  description?: string;
}

export type ToolPolicy = { include?: string[]; exclude?: string[] };

export interface Manifest extends PackageIdentity {
  /** The package's folder. */
  path: string;
  /** The patterns, without a leading `./`. */
  resources: Record<"agents" | "extensions" | "skills" | "prompts", string[]>;
  mcp: { manifests: string[]; servers: { id: string; required: boolean; tools: ToolPolicy }[] };
  evals: JsonObject;
  /** The other keys of `pi`, such as `runtime` and `channels`, as written. */
  needs: JsonObject;
}

export interface Model {
  name: string;
  thinkingLevel?: string;
}

export interface ModelConfig extends Model {
  fallbacks?: string[];
  /** Request options, with their names in camelCase. */
  streamOptions?: JsonObject;
  /** The routing, as written. */
  openrouter?: JsonObject;
  anthropic?: { betas?: string[]; contextManagement?: Json };
  /** The routing, as written. */
  vercelAiGateway?: JsonObject;
}

export interface McpPolicy {
  mode: string;
  /** By normalised id. */
  servers: Record<string, ToolPolicy & { defer?: string[]; eager?: string[]; behind?: string[] }>;
}

/** What both the package and the agent allow of one server. */
export interface McpTools {
  server: string;
  required: boolean;
  /** Exact names, or `["*"]` for all but those in `exclude`. */
  include: string[];
  exclude: string[];
}

/** A server that the package declares. */
export interface McpServer {
  /** The normalised id. */
  server: string;
  required: boolean;
  discovery: "require" | "defer";
  urlVariable: string;
  tokenVariable: string;
  /** The variables that are read for it unless the host gives bindings. All are the server's own. */
  variables: string[];
  /** A binding file of the recipe that reads others, and so works only if the host names it. */
  template?: { path: string; variables: string[] };
  /** This and `tools` are as written in the last MCP manifest that describes the server. */
  baseUrl?: string;
  tools?: JsonObject[];
}

/** Literal text; or a variable, with the text that stands for it when it is not set. */
export interface BindingPart {
  variable?: string;
  text?: string;
}

/** A server's entry in a host's MCP bindings. */
export interface ParsedBinding {
  /** The normalised id. */
  server: string;
  /** Those of the given ids from which it differs by at most one character. */
  resembles: string[];
  transport: string;
  auth?: string;
  url: BindingPart[];
  headers: Record<string, BindingPart[]>;
  oauth?: Record<string, BindingPart[]>;
  command?: BindingPart[];
  args?: BindingPart[][];
  env?: Record<string, BindingPart[]>;
  cwd?: BindingPart[];
  /** The keys that no host reads, each ready to stand in a message, and the key that it is likely a typo for. */
  unknownKeys: { quoted: string; meant?: string }[];
}

/** What the edition's host does for an agent, beyond what its files say. */
export interface HostConduct {
  /** No extension may register a tool of these names. */
  reservedTools: string[];
  /** Two extensions may not share the name of a command, a shortcut, a flag, a renderer or a provider. */
  refusesSharedNames: boolean;
  /** An extension that activates a tool which the agent does not list fails. Otherwise that tool is left out. */
  refusesUnlistedTools: boolean;
  /** The settings in use that no session applies by itself, such as `pi.channels`. */
  platformSettings: { name: string; path: string }[];
  /** The same for the agent's `mcp`, such as `mcp.mode: codemode`. */
  platformMcpSettings: string[];
}

export interface AgentSummary {
  name: string;
  path: string;
  from?: string;
  description?: string;
  model: Model;
  subagents: string[];
}

export interface SystemInstructions {
  mode: "append" | "replace";
  content: string;
}

/** An agent after inheritance. */
export interface AgentDefinition extends AgentSummary {
  modelConfig: ModelConfig;
  /** The `session` settings, with their names in camelCase. */
  sessionConfig?: JsonObject;
  tools: string[];
  /** `tools` as written, where that is a mapping. */
  toolPolicy?: JsonObject;
  mcp?: McpPolicy;
  skills: string[];
  skillsDeclared: boolean;
  subagentsDeclared: boolean;
  /** Edition 0.13 only. */
  extensions?: ToolPolicy;
  systemInstructions?: SystemInstructions;
  phases?: string[];
  preprocess?: string | { builder: string; options?: JsonObject };
  resources?: { memory?: string };
}

export interface Judge {
  name: string;
  /** From the recipe's root. */
  path: string;
  type: "online" | "mission";
  /** The file's values, with the defaults filled in. */
  definition: JsonObject;
}

/** A prompt template, which is run as `/name`. */
export interface PromptCommand {
  name: string;
  /** From the recipe's root. */
  path: string;
  description?: string;
  argumentHint?: string;
}

/** A selected skill that is a tool recipe. Its file is among `skillPaths` too. */
export interface ToolRecipe {
  name: string;
  /** From the recipe's root. */
  path: string;
  description: string;
  requiresTools: string[];
  uses: number;
  wins: number;
  /** By `quarantined` or `disable-model-invocation`. */
  hidden: boolean;
}

export interface PromptPart extends Required<Place> {
  text: string;
}

export interface SystemPrompt {
  /** The host's own prompt comes first, and `text` follows it after a blank line. */
  followsHostPrompt: boolean;
  /** The parts, with a blank line between them. */
  text: string;
  parts: PromptPart[];
}

/** What a host makes of one agent. Paths are from the recipe's root. */
export interface Resolution extends Described, AgentResolution {
  /** With the option `subagentDepth`. */
  delegation?: Delegation;
}

/** The agents that may run up to `depth` levels below. */
export interface Delegation {
  depth: number;
  agents: AgentResolution[];
}

export interface AgentResolution {
  manifest: Manifest;
  agentName: string;
  agent: AgentDefinition;
  subagents: AgentDefinition[];
  modelSpec: string;
  thinkingLevel?: string;
  modelConfig: ModelConfig;
  sessionConfig?: JsonObject;
  tools: string[];
  /** The agent's own policy. */
  mcp?: McpPolicy;
  mcpTools: McpTools[];
  mcpServers: McpServer[];
  skillPaths: string[];
  promptPaths: string[];
  extensionPaths: string[];
  systemPrompt: SystemPrompt;
  promptCommands: PromptCommand[];
  toolRecipes: ToolRecipe[];
  judges: Judge[];
  host: HostConduct;
  /**
   * Where each value of `agent` was written, by dotted path, such as `modelConfig.streamOptions.temperature`. Each
   * tool, skill and subagent has its own, such as `tools.bash`.
   */
  provenance: Record<string, Required<Place> & { key?: string }>;
}

/** A judge, with the model that grades for it if it names one. */
export interface JudgeSummary extends Omit<Judge, "definition"> {
  provider?: string;
  model?: string;
  /** The variables that may hold its credential. */
  credential_env: string[];
}

export interface McpServers {
  required: string[];
  optional: string[];
}

/** What a host must supply to run a recipe. */
export interface Inspection extends Described, PackageIdentity {
  agents: string[];
  default_agent?: string;
  providers: string[];
  /** Of all providers together. `credentialVariables` gives those of one, of which any is enough. */
  credential_env: string[];
  mcp: McpServers;
  mcp_env: string[];
  /** What this package's runtime reads for each server, as in a Resolution's `mcpServers`. */
  mcp_servers: { server: string; variables: string[]; template?: { path: string; variables: string[] } }[];
  /** The variables that extension code reads by name, by the path of its file. */
  extension_env: Record<string, string[]>;
  needs: Manifest["needs"];
  resources: Record<"agents" | "skills" | "extensions" | "prompts", number>;
  /** Each agent, with whom it inherits from and delegates to. */
  graph: AgentSummary[];
  judges: JudgeSummary[];
}

export interface JudgeSource {
  path: string;
  content: string;
}

export interface ParsedJudgeDefinition {
  source_path: string;
  /** The file's values, with the defaults filled in. */
  definition: JsonObject;
}

export type SchemaName = "agent" | "judge" | "manifest" | "policy";

/** A prompt that a host offers its users as a way to start. */
export interface Suggestion {
  name: string;
  description?: string;
  argument_hint?: string;
  /** With its placeholders as written. */
  text: string;
  placeholders: string[];
  /** Empty when it is for every agent. */
  agents: string[];
}
