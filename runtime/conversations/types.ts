import type { AgentMessage } from "@earendil-works/pi-agent-core";
import type { AskUserRequest, InteractionOutcome } from "../interactions/types.js";

/** A question or a request for approval. The reason `tool_call` is that of the option `ask`. */
export interface UserRequest extends AskUserRequest {
  id: string;
  agent: string;
  /** The run of a child. */
  run?: string;
  /** The tool to approve, with one of MCP as `server.tool`; or the tool that asks. */
  tool: string;
  args: Record<string, unknown>;
}

export type Answer =
  { approved: boolean; feedback?: string } | { answer: string } | { answers: string[] } | { declined: true };

export type HistoryMessage = AgentMessage | { role: "user" | "assistant"; content: string };

/** What a replay takes the place of, beside the model. */
export interface Replayer {
  /** The options of the stored conversation. */
  readonly ask: string[];
  readonly pause: boolean;
  /** Where the workspace and the recipe are this time. */
  placeIn(cwd: string, recipeDir: string): void;
  /** What the user said in a dialog. Nothing, if the turn paused there. */
  answerTo(request: UserRequest): InteractionOutcome | undefined;
  /** The id that such a run had. */
  runIdOf(agent: string, prompt: string): string | undefined;
}
