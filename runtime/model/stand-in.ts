import { type AssistantMessage, type FauxResponseFactory, fauxProvider, type Provider } from "@earendil-works/pi-ai";
import type { Replayer } from "../conversations/types.js";
import type { McpStandIn } from "../mcp/stand-in.js";

/** Given as `modelOverride`, it answers in place of the model of every agent, and needs no credential. */
export interface ModelStandIn {
  standIn(agentName: string, provider: string, modelId: string): Provider;
  /** The agents that it expects the recipe to have. */
  readonly agents?: readonly string[];
  /** Why the stand-in itself could not answer. That fails the whole turn, also from within a child. */
  faultIn?(reply: AssistantMessage): string | undefined;
  /** A replay also stands in for the MCP servers and the user. */
  readonly mcp?: McpStandIn;
  readonly replayer?: Replayer;
}

/** A provider of one model, whose every request goes to `respond`. */
export function providerOf(provider: string, modelId: string, respond: FauxResponseFactory): Provider {
  const faux = fauxProvider({ provider, models: [{ id: modelId, reasoning: true }] });
  const again: FauxResponseFactory = (...request) => {
    faux.appendResponses([again]);
    return respond(...request);
  };
  faux.setResponses([again]);
  return faux.provider;
}
