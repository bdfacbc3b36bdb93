import { type AssistantMessage, type FauxResponseFactory, fauxProvider, type Provider } from "@earendil-works/pi-ai";

/** Given as `modelOverride`, it answers in place of the model of every agent, and needs no credential. */
export interface ModelStandIn {
  standIn(agentName: string, provider: string, modelId: string): Provider;
  /** The agents that it expects the recipe to have. */
  readonly agents?: readonly string[];
  /** Why the stand-in itself could not answer. That fails the whole turn, also from within a child. */
  faultIn?(reply: AssistantMessage): string | undefined;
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
