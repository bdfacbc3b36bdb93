// What `doctor` finds. This file imports nothing, so that it can be typed without Pi.

export interface Fault {
  cause: string;
  mend: string;
}

type CapabilityKind =
  | "model"
  | "credential"
  | "extension"
  | "tool"
  | "skill"
  | "mcp_server"
  | "mcp_tool"
  | "runtime"
  | "variable"
  | "judge"
  | "session";

export interface Capability extends Partial<Fault> {
  kind: CapabilityKind;
  name: string;
  status: "verified" | "declared" | "failed" | "unknown";
  required: boolean;
  /** The file that asks for it, from the recipe's root. Absent for a model that the caller has named. */
  path?: string;
  /** The name under which the model sees an MCP tool. */
  shown_as?: string;
}

export type Finding = Pick<Capability, "status" | "cause" | "mend">;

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

/** The cause of an error and its fix, in the terms of whoever shows them. */
export type Advisor = (error: unknown) => Partial<Fault> & { cause: string };
