// What makes two versions of an agent the same, so that a stored trial of one can stand for the other.

import { createHash } from "node:crypto";
import { canonicalJson } from "../judges/conversation.js";
import type { Plan } from "../session/plan.js";

const HASH_LENGTH = 16;

export function hashOf(data: unknown): string {
  const bytes = data instanceof Uint8Array ? data : canonicalJson(data);
  return createHash("sha256").update(bytes).digest("hex").slice(0, HASH_LENGTH);
}

/** A server's address is no part of it, since a port or a gateway may change before a run is resumed. */
export function identityOf({ root, options, turnLimits }: Plan, files: Record<string, string>): string {
  const { model, thinkingLevel, ask, systemPrompt } = options;
  const settings = [root.agentName, root.edition, model, thinkingLevel, ask, systemPrompt?.toString(), turnLimits];
  return hashOf([files, settings]);
}
