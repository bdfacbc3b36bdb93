import { Edition } from "../../base/editions";
import { HAS_SESSION_CACHE } from "../../base/hosts";
import { choice, field, flag, harmless, integer, mapping, mappingOf, text } from "../build";
import { MODEL_SPEC } from "../formats";
import { MAX_SAFE, Role, Shape } from "../shape";

function count(min: f64 = 0): Shape {
  return integer(min, MAX_SAFE);
}

function tokenBudgets(): Shape[] {
  return harmless([
    field("reserve_tokens", "room to keep free for the reply", count()),
    field("keep_recent_tokens", "how much of the recent conversation stays word for word", count()),
  ]);
}

export function sessionBlock(): Shape {
  const providerRetry = mapping(
    harmless([
      field("timeout_ms", "how long to wait for one request", count(1)),
      field("max_retries", "how often to repeat a failed request", count()),
      field("max_retry_delay_ms", "the longest wait before a repeat", count()),
    ]),
  );
  const retry = mapping(
    harmless([
      field("enabled", "whether a failed turn is tried again", flag()),
      field("max_retries", "how often to try again", count()),
      field("base_delay_ms", "the first wait, which then grows", count()),
      field("max_agent_delay_ms", "the longest wait between tries", count()).only(Edition.Latest),
      field("provider", "retries of single requests", providerRetry),
    ]),
  );
  const overrides = mappingOf(mapping(tokenBudgets()).within(1)).keysLike(MODEL_SPEC);
  const compaction: Shape[] = [
    field("enabled", "whether a long conversation is summarised", flag()).harmless(),
    field("instructions", "what a summary should keep", text().means(Role.Prose)).harmless().only(Edition.Latest),
    field("model_overrides", "other budgets for single models", overrides)
      .only(Edition.Latest)
      .code("agent.session.compaction.model_overrides_invalid"),
  ];
  const images = mapping([
    field("auto_resize", "whether large images are scaled down", flag()).harmless(),
    field("block_images", "whether images are kept from the model", flag()),
  ]);
  const cache = mapping([
    field("retention", "how long the provider keeps the prompt cached", choice("none short long")).harmless(),
    field("warming", "when the cache is refreshed", choice("off streaming idle")).harmless(),
  ]);
  return mapping([
    field("steering_mode", "how messages sent during a turn are delivered", choice("all one-at-a-time")).harmless(),
    field(
      "follow_up_mode",
      "how messages queued for after a turn are delivered",
      choice("all one-at-a-time"),
    ).harmless(),
    field("tool_execution", "whether a turn's tool calls run together", choice("parallel sequential")).harmless(),
    field("retry", "what happens after a failure", retry),
    field("compaction", "how a long conversation is shortened", mapping(compaction.concat(tokenBudgets()))),
    field("images", "how images reach the model", images),
    field("cache", "prompt caching", cache).only(HAS_SESSION_CACHE),
  ])
    .only(Edition.Later)
    .mergesDeeply()
    .resolvesTo("sessionConfig");
}
