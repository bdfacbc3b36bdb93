// What the conventions record of one request to a model.

import {
  type Api,
  type AssistantMessage,
  type AssistantMessageEventStream,
  createAssistantMessageEventStream,
  type Model,
  type SimpleStreamOptions,
} from "@earendil-works/pi-ai";
import type { Attributes } from "@opentelemetry/api";
import { httpStatusOf } from "../model/failures.js";
import { finishReason, responseContent } from "./content.js";
import type { Operation, Outcome } from "./operation.js";

/** Where the conventions have another name than Pi. */
const PROVIDER_NAMES = new Map([
  ["amazon-bedrock", "aws.bedrock"],
  ["azure", "azure.ai.openai"],
  ["azure-openai-responses", "azure.ai.openai"],
  ["google", "gcp.gemini"],
  ["google-vertex", "gcp.vertex_ai"],
  ["mistral", "mistral_ai"],
  ["openai-codex", "openai"],
  ["xai", "x_ai"],
]);

export function modelNames({ provider, id }: Model<Api>): Attributes {
  return { "gen_ai.provider.name": PROVIDER_NAMES.get(provider) ?? provider, "gen_ai.request.model": id };
}

export function modelDimensions(model: Model<Api>): Attributes {
  const url = URL.canParse(model.baseUrl) ? new URL(model.baseUrl) : undefined;
  return {
    ...modelNames(model),
    ...(url && {
      "server.address": url.hostname,
      "server.port": Number(url.port) || (url.protocol === "http:" ? 80 : 443),
    }),
  };
}

export function requestAttributes(options: SimpleStreamOptions = {}): Attributes {
  return {
    "gen_ai.request.stream": true,
    "gen_ai.request.temperature": options.temperature,
    "gen_ai.request.max_tokens": options.maxTokens,
    "gen_ai.request.reasoning.level": options.reasoning,
  };
}

export function outcomeOf({ stopReason, errorMessage: message }: AssistantMessage): Outcome {
  if (stopReason !== "error") return stopReason === "aborted" ? "aborted" : "ok";
  return { errorType: httpStatusOf(message) ?? "model_error", message };
}

/** The tokens of these replies together. Empty if their provider reported none. */
export function usageAttributes(replies: AssistantMessage[]): Attributes {
  const sum = (key: "input" | "output" | "cacheRead" | "cacheWrite"): number =>
    replies.reduce((total, { usage }) => total + usage[key], 0);
  const input = sum("input") + sum("cacheRead") + sum("cacheWrite");
  if (input + sum("output") === 0) return {};
  return {
    "gen_ai.usage.input_tokens": input,
    "gen_ai.usage.output_tokens": sum("output"),
    "gen_ai.usage.cache_read.input_tokens": sum("cacheRead"),
    "gen_ai.usage.cache_creation.input_tokens": sum("cacheWrite"),
  };
}

function finish(chat: Operation, message: AssistantMessage): void {
  const { usage } = message;
  const outcome = outcomeOf(message);
  const tokens = usageAttributes([message]);
  const input = tokens["gen_ai.usage.input_tokens"];
  chat.addDimensions({ "gen_ai.response.model": message.responseModel ?? message.model });
  chat.span.setAttributes({
    "gen_ai.response.id": message.responseId,
    "gen_ai.response.finish_reasons": [finishReason(message)],
    ...tokens,
  });
  if (typeof input === "number") {
    chat.span.setAttributes({
      "gen_ai.usage.reasoning.output_tokens": usage.reasoning,
      "gen_ai.cost.usd": usage.cost.total,
    });
    chat.recordTokens("input", input);
    chat.recordTokens("output", usage.output);
  }
  chat.addContent(() => responseContent(message));
  chat.end(outcome);
}

/** Passes the events on. The span has ended by the time that the last one is seen. */
export function observeStream(chat: Operation, source: AssistantMessageEventStream): AssistantMessageEventStream {
  const observed = createAssistantMessageEventStream();
  const forward = async (): Promise<void> => {
    let lastChunkAt: number | undefined;
    for await (const event of source) {
      if (event.type === "done" || event.type === "error")
        finish(chat, event.type === "done" ? event.message : event.error);
      else if (event.type.endsWith("_delta")) {
        const now = chat.seconds;
        if (lastChunkAt === undefined) {
          chat.span.setAttribute("gen_ai.response.time_to_first_chunk", now);
          chat.recordSeconds("gen_ai.client.operation.time_to_first_chunk", now);
        } else chat.recordSeconds("gen_ai.client.operation.time_per_output_chunk", now - lastChunkAt);
        lastChunkAt = now;
      }
      observed.push(event);
    }
  };
  // Whatever becomes of the measuring, the turn gets its answer.
  void forward()
    .catch(() => {})
    .then(async () => observed.end(await source.result()));
  return observed;
}
