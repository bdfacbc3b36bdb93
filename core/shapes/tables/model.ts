// The two ways to name a model and its settings: `ai`, and the older `model`.

import { Edition } from "../../base/editions";
import { RESTARTS_MODEL } from "../../base/hosts";
import { NEVER, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import {
  anyString,
  anything,
  choice,
  decimal,
  field,
  fieldsNamed,
  integer,
  listOf,
  mapping,
  mappingOf,
  oneOf,
  refused,
  text,
  texts,
} from "../build";
import { MODEL_SPEC, SNAKE } from "../formats";
import { Merge, Role, Shape, Widens } from "../shape";

const OPTION_KEY = rule(
  "ai.option_misspelt",
  WARNING,
  'A key of "ai.options" looks like a typo for a known request option.',
  "The host passes every option on as written, and providers ignore or reject what they do not know.",
).early(NEVER);

const OPTION_VALUE = rule(
  "ai.option_value_suspect",
  WARNING,
  'A known request option in "ai.options" has a value that it cannot take.',
  "The host does not look at these values, so the request to the provider is the first thing to fail.",
).early(NEVER);

const HOST_OPTIONS =
  "api_key azure_api_version azure_base_url azure_deployment_name azure_resource_name bearer_token client env fetch " +
  "headers location on_payload on_response profile project reasoning region session_id signal telemetry_context transform_headers";

export const OPENROUTER_ROUTING =
  "allow_fallbacks require_parameters data_collection zdr enforce_distillable_text order only ignore quantizations " +
  "sort max_price preferred_min_throughput preferred_max_latency";

const MODEL_NAME = "the provider and the model, as provider/model-id";
const IN_NAME = "remove it, and write the model as provider/model-id";
const THINKING = "how much the model reasons before it answers";
const PROVIDERS = "settings that only one provider understands";

function thinkingLevel(): Shape {
  return choice("off minimal low medium high xhigh").orIn(Edition.Later, "max").harmless();
}

function hostOwned(): Shape {
  return refused().means(Role.Secret);
}

function requestOptions(): Shape[] {
  const fields = [
    field("temperature", "how freely the model samples", decimal(0)),
    field("max_tokens", "the most tokens in one reply", integer(1)),
    field("cache_retention", "how long the provider keeps the prompt cached", choice("none short long")),
    field("timeout_ms", "how long to wait for one request", integer(1)),
    field("max_retries", "how often to repeat a failed request", integer(0)),
    field("max_retry_delay_ms", "the longest wait before a repeat", integer(0)),
  ];
  return fields.map<Shape>((option: Shape): Shape => option.widens(Widens.UnlessTuning));
}

/** A provider's only setting, whose keys are its resolved settings. */
function routingField(description: string, routing: Shape): Shape {
  return field("routing", description, routing).merges(Merge.ByKey).resolvesTo("").withKeysAsWritten();
}

/** Both blocks resolve to one value, so a chain may mix them. */
function asModelConfig(block: Shape, modelKey: string): Shape {
  return block
    .merges(Merge.ByKey)
    .restartedBy(RESTARTS_MODEL, modelKey)
    .resolvesTo("modelConfig")
    .shorthandFor(modelKey)
    .hints("provider", IN_NAME);
}

function providers(stem: string, routing: Shape): Shape {
  const openrouter = mapping([routingField("which upstream providers OpenRouter may use, and in what order", routing)]);
  const management = oneOf([mappingOf(anything()), anything().only(Edition.Early)]);
  const anthropic = mapping([
    field("betas", "beta features to ask for in a header", texts())
      .widens(Widens.WhenGaining)
      .invalid(`${stem}.anthropic_betas_invalid`),
    field("context_management", "how the API clears old context", management).invalid(
      `${stem}.anthropic_context_management_invalid`,
    ),
  ]);
  return mapping([
    field("openrouter", "settings for models behind OpenRouter", openrouter).merges(Merge.ByKey),
    field("anthropic", "settings for the Anthropic API", anthropic).merges(Merge.ByKey),
  ])
    .merges(Merge.ByKey)
    .resolvesTo("")
    .stem(stem);
}

export function modelBlock(): Shape {
  const routing = mapping(fieldsNamed(OPENROUTER_ROUTING, "passed to OpenRouter as written", anything));
  const alias = 'an old name of "thinking_level"';
  const levelCode = "agent.model.thinking_level_invalid";
  const fields: Shape[] = [
    field("name", MODEL_NAME, text().like(MODEL_SPEC)).mistakenAs("model id"),
    field("thinking_level", THINKING, thinkingLevel()).mistakenAs("thinking"),
    field("thinkingLevel", alias, thinkingLevel()).only(Edition.Early).invalid(levelCode).resolvesTo("thinkingLevel"),
    field("reasoning_effort", alias, thinkingLevel())
      .only(Edition.Early)
      .invalid(levelCode)
      .resolvesTo("thinkingLevel"),
    field("providers", PROVIDERS, providers("agent.model.providers", routing)),
  ];
  const request = requestOptions();
  for (let i = 0; i < request.length; i++) request[i].resolvesTo("streamOptions.*");
  return asModelConfig(mapping(fields.concat(request)), "name").unknownKeys("agent.model_key_unknown");
}

function options(owner: string): Shape {
  const known = requestOptions();
  for (let i = 0; i < known.length; i++) known[i].invalid(OPTION_VALUE.code);
  const blocked = fieldsNamed(HOST_OPTIONS, "the host sets this option; remove it", hostOwned);
  for (let i = 0; i < blocked.length; i++) blocked[i].invalid(`${owner}.ai.options_key_blocked`);
  return mapping(known.concat(blocked))
    .others(anything().widens(Widens.UnlessTuning))
    .keysLike(SNAKE, `${owner}.ai.options_key_invalid`)
    .typosAre(OPTION_KEY)
    .merges(Merge.ByKey)
    .resolvesTo("streamOptions");
}

/** `owner` is "agent" or "judge". An agent's provider settings share their codes with its `model` block. */
export function aiBlock(owner: string): Shape {
  const stem = `${owner}.ai.providers.vercel_ai_gateway`;
  const routing = mapping([
    field("byok", "keys belong to the host; remove it", hostOwned()).invalid(`${stem}.routing_key_blocked`),
  ]);
  const gateway = mapping([routingField("which upstream providers the gateway may use", routing.others(anything()))]);
  const byProvider = providers(
    owner === "agent" ? "agent.model.providers" : "judge.ai.providers",
    mappingOf(anything()),
  );
  byProvider.having([
    field("vercel_ai_gateway", "settings for models behind the Vercel AI Gateway", gateway)
      .merges(Merge.ByKey)
      .stem(stem),
  ]);

  const model = field("model", MODEL_NAME, text().like(MODEL_SPEC)).mistakenAs("name id").resolvesTo("name");
  // An agent may inherit its model.
  if (owner === "judge") model.required("judge.ai.model_missing");
  const block = mapping([
    model,
    field("thinking_level", THINKING, thinkingLevel()).mistakenAs("thinking reasoning_effort"),
    field(
      "fallbacks",
      "models to try when the first one fails",
      listOf(anyString().like(MODEL_SPEC, `${owner}.ai.fallback_invalid`)),
    )
      .widens(Widens.WhenGaining)
      .only(Edition.Latest),
    field("options", "request options, passed to the provider", options(owner)),
    field("providers", PROVIDERS, byProvider),
  ]);
  return asModelConfig(block, "model").only(Edition.Later);
}
