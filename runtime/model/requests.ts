// The recipe's model settings, applied to each request.

import type { StreamFn } from "@earendil-works/pi-agent-core";
import type { Api, Message, Model } from "@earendil-works/pi-ai";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { ModelConfig, ResolvedRecipe } from "recipe-check";
import { sessionConfigOf } from "../session/settings.js";
import { withFallbacks } from "./fallbacks.js";
import type { ModelChain } from "./names.js";

type Fields = Record<string, unknown>;

const BETA_HEADER = "anthropic-beta";

/** A copy of the model, with the settings that Pi reads from there. */
export function withProviderSettings(model: Model<Api>, { openrouter, anthropic }: ModelConfig): Model<Api> {
  const copy = structuredClone(model);
  if (openrouter) copy.compat = { ...copy.compat, openRouterRouting: openrouter } as Model<Api>["compat"];
  if (anthropic?.betas?.length) {
    const header = Object.keys(copy.headers ?? {}).find((name) => name.toLowerCase() === BETA_HEADER) ?? BETA_HEADER;
    const betas = [...(copy.headers?.[header]?.split(",") ?? []), ...anthropic.betas].map((beta) => beta.trim());
    copy.headers = { ...copy.headers, [header]: [...new Set(betas.filter(Boolean))].join(",") };
  }
  return copy;
}

function withPayloadSettings(payload: Fields, model: Model<Api>, { anthropic, vercelAiGateway }: ModelConfig): Fields {
  const changed = { ...payload };
  if (anthropic?.contextManagement !== undefined && model.api === "anthropic-messages")
    changed.context_management = structuredClone(anthropic.contextManagement);
  if (vercelAiGateway && model.provider === "vercel-ai-gateway") {
    const given = payload.providerOptions as { gateway?: Fields } | undefined;
    changed.providerOptions = { ...given, gateway: { ...given?.gateway, ...structuredClone(vercelAiGateway) } };
  }
  return changed;
}

const SCHEMAS_BY_NAME = new Set(["properties", "patternProperties", "$defs", "definitions", "dependentSchemas"]);
const DATA = new Set(["default", "const", "examples", "enum"]);

function withoutAdditionalProperties<Schema>(schema: Schema, holdsNames = false): Schema {
  if (Array.isArray(schema)) return schema.map((item) => withoutAdditionalProperties(item)) as Schema;
  if (typeof schema !== "object" || schema === null) return schema;
  const entries = Object.entries(schema).flatMap(([key, value]) => {
    if (holdsNames) return [[key, withoutAdditionalProperties(value)]];
    if (key === "additionalProperties") return [];
    return [[key, DATA.has(key) ? value : withoutAdditionalProperties(value, SCHEMAS_BY_NAME.has(key))]];
  });
  return Object.fromEntries(entries);
}

/** Gemini refuses that keyword. Calls are still validated against the whole schema. */
function forGemini(message: Message): Message {
  if (message.role !== "system" || !message.toolsAdded) return message;
  const toolsAdded = message.toolsAdded.map((tool) => ({
    ...tool,
    parameters: withoutAdditionalProperties(tool.parameters),
  }));
  return { ...message, toolsAdded };
}

/** The recipe's options win over the session's. Extensions see the payload after the recipe's changes. */
export function withRequestSettings(stream: StreamFn, recipe: ResolvedRecipe): StreamFn {
  const { modelConfig } = recipe;
  const cacheRetention = sessionConfigOf(recipe).cache?.retention;
  return (model, context, options) =>
    stream(
      model,
      /gemini/i.test(`${model.id} ${model.name}`) ? { ...context, messages: context.messages.map(forGemini) } : context,
      {
        ...options,
        ...modelConfig.streamOptions,
        ...(cacheRetention && { cacheRetention }),
        onPayload: async (payload, target) => {
          const changed = withPayloadSettings(payload as Fields, target, modelConfig);
          return (await options?.onPayload?.(changed, target)) ?? changed;
        },
      },
    );
}

/** Once `ended` is aborted, the session sends no request. */
export function applyModelSettings(
  { agent }: AgentSession,
  recipe: ResolvedRecipe,
  models: ModelChain,
  ended: AbortSignal,
  warn: (message: string) => void,
): void {
  agent.toolExecution = sessionConfigOf(recipe).toolExecution ?? agent.toolExecution;
  const stream = withFallbacks(withRequestSettings(agent.streamFunction, recipe), models, warn);
  agent.streamFunction = (model, context, options) =>
    stream(model, context, ended.aborted ? { ...options, signal: ended } : options);
}
