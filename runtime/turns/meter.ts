// The one gate for each request to a model, by any agent of a tree: it counts, enforces limits, and masks errors.

import { setImmediate } from "node:timers/promises";
import {
  type Api,
  type AssistantMessage,
  type AssistantMessageEventStream,
  lazyStream,
  type Model,
  type StreamOptions,
} from "@earendil-works/pi-ai";
import type { ModelRuntime } from "@earendil-works/pi-coding-agent";
import type { Masker } from "../masker.js";
import type { ModelStandIn } from "../model/stand-in.js";
import { limitFailure, limitReached } from "./limits.js";
import { failure, type Turn } from "./turn.js";
import { addTokens, noUsage, type RecipeUsage } from "./usage.js";

type Send<Context, Options> = (model: Model<Api>, context: Context, options?: Options) => AssistantMessageEventStream;

/** Such a model sends nothing itself: Pi routes its request to another. */
const VIRTUAL_API = "pi-virtual";
/** Its client takes no `fetch`, so its own retries cannot be counted. */
const BEDROCK_API = "bedrock-converse-stream";

export class Meter {
  /** What all turns have spent. */
  readonly total = noUsage();

  constructor(
    readonly masker: Masker,
    private readonly standIn?: ModelStandIn,
  ) {}

  /** Retries, fallbacks, compaction, cache warming and extensions all ask through a session's model runtime. */
  install(runtime: ModelRuntime, current: () => Turn): void {
    runtime.streamSimple = this.#guard(runtime.streamSimple.bind(runtime), current);
    runtime.stream = this.#guard(
      runtime.stream.bind(runtime) as ModelRuntime["streamSimple"],
      current,
    ) as ModelRuntime["stream"];
  }

  #guard<Context, Options extends StreamOptions>(
    send: Send<Context, Options>,
    current: () => Turn,
  ): Send<Context, Options> {
    return (model, context, options) => {
      if (model.api === VIRTUAL_API) return send(model, context, options);
      const turn = current();
      const signal = AbortSignal.any([...turn.lineage.map((each) => each.signal), options?.signal ?? turn.signal]);
      if (!signal.aborted) this.#admit(turn, model);
      // Not at once, or an extension that prompts again after each turn would starve the process.
      if (signal.aborted)
        return lazyStream(model, () => setImmediate().then(() => Promise.reject(signal.reason)), undefined, signal);
      const mayRetry = options?.maxRetries && model.api !== BEDROCK_API;
      const retrying = mayRetry && { fetch: this.#countingRetries(turn, model, options.fetch) };
      const stream = send(model, context, { ...options, ...retrying, signal } as Options);
      // This comes before any reader of the stream, so the calls of a reply that passes a limit do not run.
      const request = stream.result().then((reply) => {
        turn.requests.delete(request);
        this.#settle(turn, reply);
      });
      turn.requests.add(request);
      return stream;
    };
  }

  #sumsOf(turn: Turn): RecipeUsage[] {
    return [this.total, ...turn.lineage.map(({ usage }) => usage)];
  }

  /** Counts a request, or stops the tree. */
  #admit(turn: Turn, { provider, id, cost }: Model<Api>): void {
    const { usage, limits } = turn.root;
    let refusal = limitReached(usage, limits, true);
    // Pi writes 0 for a price that it does not know. A stand-in really is free.
    if (limits.costUsd < Infinity && !this.standIn && !(cost?.input > 0 || cost?.output > 0))
      refusal ??= limitFailure("costUsd", `No price is known for ${provider}/${id}, so a cost limit cannot be kept.`);
    if (refusal) turn.stopTree(refusal);
    else for (const sum of this.#sumsOf(turn)) sum.requests++;
  }

  /** With `maxRetries`, a provider's client repeats a request by itself. */
  #countingRetries(turn: Turn, model: Model<Api>, send = globalThis.fetch): typeof fetch {
    let hasFailed = false;
    return async (...request) => {
      if (hasFailed) this.#admit(turn, model);
      turn.signal.throwIfAborted();
      hasFailed = true;
      const response = await send(...request);
      hasFailed = !response.ok;
      return response;
    };
  }

  #settle(turn: Turn, reply: AssistantMessage): void {
    const { usage: spent, stopReason, provider, model } = reply;
    for (const sum of this.#sumsOf(turn)) {
      if (spent?.cost) addTokens(sum, spent);
      if (stopReason === "aborted") sum.aborted_requests++;
    }
    // In place, since the transcript, the events and the spans all get this message.
    if (reply.errorMessage) reply.errorMessage = this.masker.text(reply.errorMessage);
    const fault = this.standIn?.faultIn?.(reply);
    if (fault) turn.stopTree(failure(fault));
    const { usage, limits } = turn.root;
    let excess = limitReached(usage, limits, false);
    const limit = (["tokens", "costUsd"] as const).find((name) => limits[name] < Infinity);
    const lacksTokens = stopReason !== "error" && stopReason !== "aborted" && !(spent?.input || spent?.output);
    if (limit && lacksTokens)
      excess ??= limitFailure(limit, `${provider}/${model} does not report its tokens, so the limit cannot be kept.`);
    if (excess) turn.stopTree(excess);
  }
}
