import type { StreamFn } from "@earendil-works/pi-agent-core";
import {
  type Api,
  type AssistantMessageEvent,
  clampThinkingLevel,
  isContextOverflow,
  lazyStream,
  type Model,
  type SimpleStreamOptions,
} from "@earendil-works/pi-ai";
import type { ModelChain } from "./names.js";

function specOf({ provider, id }: Model<Api>): string {
  return `${provider}/${id}`;
}

/** A key or header that was meant for the first model must not reach another. */
function optionsFor(fallback: Model<Api>, given: SimpleStreamOptions = {}): SimpleStreamOptions {
  const { apiKey, headers, env, reasoning, ...shared } = given;
  const level = clampThinkingLevel(fallback, reasoning ?? "off");
  return level === "off" ? shared : { ...shared, reasoning: level };
}

/**
 * A request that fails before any of its answer has come goes to the next model. A broken answer is left to Pi's
 * retry, and a context that is too long to its compaction. Each request starts with the first model.
 */
export function withFallbacks(
  stream: StreamFn,
  [first, ...fallbacks]: ModelChain,
  warn: (message: string) => void,
): StreamFn {
  if (fallbacks.length === 0) return stream;
  return (chosen, context, options) => {
    if (specOf(chosen) !== specOf(first)) return stream(chosen, context, options);

    async function* attempt(model: Model<Api>, [next, ...rest]: Model<Api>[]): AsyncGenerator<AssistantMessageEvent> {
      const held: AssistantMessageEvent[] = [];
      let hasAnswered = false;
      for await (const event of await stream(model, context, model === chosen ? options : optionsFor(model, options))) {
        const hasFailed = event.type === "error" && event.reason === "error" && !options?.signal?.aborted;
        if (hasFailed && next && !hasAnswered && !isContextOverflow(event.error, model.contextWindow)) {
          warn(`${specOf(model)} failed, so ${specOf(next)} is asked: ${event.error.errorMessage}`);
          return yield* attempt(next, rest);
        }
        held.push(event);
        hasAnswered ||= event.type !== "start";
        if (hasAnswered) yield* held.splice(0);
      }
    }
    return lazyStream(chosen, async () => attempt(chosen, fallbacks));
  };
}
