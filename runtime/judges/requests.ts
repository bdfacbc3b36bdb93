// The requests of one judgement: what they cost, and what becomes of one that fails.

import { setTimeout } from "node:timers/promises";
import type { ProviderResponse, Usage } from "@earendil-works/pi-ai";
import { httpStatusOf } from "../model/failures.js";
import { abortAfter } from "../session/lifetime.js";
import { addTokens, noUsage } from "../turns/usage.js";
import type { FaultKind, GradeOptions } from "./grade.js";
import type { JudgeModel } from "./models.js";

interface Reply {
  stopReason: string;
  errorMessage?: string;
  usage?: Usage;
}

type Send<Result> = (options: { signal: AbortSignal; onResponse(response: ProviderResponse): void }) => Promise<Result>;

const DROPPED = /connection error|fetch failed/i;
const ATTEMPTS = 3;
const REQUEST_MS = 300_000;
const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 60_000;

export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message);
  }
}

function waitOf(headers: Record<string, string> = {}, attempt: number): number {
  const after = headers["retry-after"] ?? "";
  const asked = [
    Number.parseFloat(headers["retry-after-ms"] ?? ""),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find((ms) => ms >= 0);
  // The wait is random, so that requests which were refused together do not come back together.
  return Math.min(asked ?? FIRST_WAIT_MS * 2 ** attempt * (0.5 + Math.random() / 2), LONGEST_WAIT_MS);
}

export class JudgeRequests {
  readonly usage = noUsage();
  /** The one that was asked last. */
  model?: string;

  constructor(private readonly options: GradeOptions) {}

  /** The next model is asked only if this one's provider has failed. */
  async withFallbacks<Model extends JudgeModel, Result>(
    models: Model[],
    ask: (model: Model) => Promise<Result>,
  ): Promise<Result> {
    const [model, ...fallbacks] = models as [Model, ...Model[]];
    this.model = model.spec;
    try {
      return await ask(model);
    } catch (error) {
      const isProviders = error instanceof Fault && (error.kind === "provider" || error.kind === "rate_limit");
      if (isProviders && fallbacks.length > 0) return this.withFallbacks(fallbacks, ask);
      throw error;
    }
  }

  /** Gives a whole reply or throws a `Fault`. It tries again after a rate limit, and once after a dropped connection. */
  async send<Result extends Reply>(send: Send<Result>): Promise<Result> {
    const { signal, timeoutMs = REQUEST_MS, onRateLimit } = this.options;
    for (let attempt = 0; !signal?.aborted; attempt++) {
      // `AbortSignal.timeout` would hold each request's memory for minutes.
      const deadline = new AbortController();
      const timer = abortAfter(deadline, timeoutMs);
      const responses: ProviderResponse[] = [];
      const reply = await send({
        signal: signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal,
        onResponse: (response) => void responses.push(response),
      }).finally(() => clearTimeout(timer));
      const { stopReason, errorMessage = stopReason } = reply;
      // A provider's client may have repeated the request by itself.
      this.usage.requests += Math.max(responses.length, 1);
      if (reply.usage?.cost) addTokens(this.usage, reply.usage);
      if (stopReason === "stop") return reply;
      if (stopReason === "aborted") this.usage.aborted_requests++;
      if (signal?.aborted) break;
      if (deadline.signal.aborted)
        throw new Fault("provider", `${this.model} gave no reply in ${timeoutMs / 1000} seconds.`);
      if (stopReason === "length") throw new Fault("reply", "The judge's reply was cut off at its limit of tokens.");
      const response = responses.at(-1);
      // A server may close an idle connection just as it is used again.
      if (attempt === 0 && DROPPED.test(errorMessage)) continue;
      if (response?.status !== 429 && httpStatusOf(errorMessage) !== "429") throw new Fault("provider", errorMessage);
      onRateLimit?.();
      if (attempt + 1 === ATTEMPTS) throw new Fault("rate_limit", errorMessage);
      await setTimeout(waitOf(response?.headers, attempt), undefined, { signal }).catch(() => {});
    }
    throw new Fault("aborted", "The grading was stopped.");
  }
}
