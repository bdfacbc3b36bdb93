// The open settings of an `ai` or `model` block, which reach a request as they are written. Only those listed here are
// known to choose no model, no tool and no address.

import { OPENROUTER_ROUTING } from "../../shapes/tables/model";
import { listItems, mappingValues, Node, textItems } from "../../syntax/node";

/** How a model samples and answers, under the names that Pi and the providers' APIs have for it. */
const SAMPLING =
  "temperature top_p top_k top_a min_p typical_p seed stop frequency_penalty presence_penalty repetition_penalty " +
  "repeat_penalty logit_bias logprobs top_logprobs max_tokens max_completion_tokens max_output_tokens reasoning " +
  "reasoning_effort reasoning_summary thinking enable_thinking verbosity text_verbosity response_format " +
  "parallel_tool_calls service_tier user metadata prompt_cache_key";
const TRANSPORT =
  "cache_retention timeout_ms max_retries max_retry_delay_ms transport websocket_connect_timeout_ms thinking_budgets " +
  "disable_continuation";
/** Which of a gateway's hosts serves the model that was asked for. */
const ROUTING = `${OPENROUTER_ROUTING} caching tags user zeroDataRetention disallowPromptTraining`;
const CONTEXT_EDIT =
  "type trigger keep clear_at_least clear_tool_inputs exclude_tools instructions pause_after_compaction";

/** Pi lays these keys over the body of a request to an API of OpenAI's kind. */
export function bodyOverridesOf(block: Node | null): Node[] {
  return mappingValues(block ? block.dig(["options", "sampling_params"]) : null);
}

/** Whether a request option only tunes the answer or its delivery. A policy passes it, and to change it widens nothing. */
export function isTuning(option: Node): bool {
  if (option.name === "sampling_params")
    return option.isMapping && option.items.every((item: Node): bool => isSampling(item));
  return isIn(TRANSPORT, option) || isSampling(option);
}

function isSampling(setting: Node): bool {
  // As a word, it chooses among the tools that the request has.
  if (setting.name === "tool_choice") return setting.isString;
  // Otherwise the provider keeps the conversation.
  return setting.name === "store" ? setting.raw === "false" : isIn(SAMPLING, setting);
}

/** The values of a block that may choose a model, a tool or an address, other than its model and its fallbacks. */
export function unclearSettings(block: Node | null): Node[] {
  const unclear: Node[] = [];
  if (!block) return unclear;
  const options = mappingValues(block.get("options"));
  for (let i = 0; i < options.length; i++) {
    const option = options[i];
    if (isTuning(option)) continue;
    const settings = option.name === "sampling_params" && option.isMapping ? option.items : [option];
    for (let j = 0; j < settings.length; j++) if (!isSampling(settings[j])) unclear.push(settings[j]);
  }
  addOthers(unclear, routingOf(block, "openrouter"), ROUTING);
  const gateway = routingOf(block, "vercel_ai_gateway");
  for (let i = 0; i < gateway.length; i++) {
    const setting = gateway[i];
    const isFallbacks =
      setting.name === "models" && setting.isList && textItems(setting).length === setting.items.length;
    if (!isFallbacks) addOthers(unclear, [setting], ROUTING);
  }
  const management = mappingValues(block.dig(["providers", "anthropic", "context_management"]));
  addOthers(unclear, management, "edits");
  for (let i = 0; i < management.length; i++) {
    const edits = management[i].name === "edits" ? listItems(management[i]) : <Node[]>[];
    for (let j = 0; j < edits.length; j++) addOthers(unclear, mappingValues(edits[j]), CONTEXT_EDIT);
  }
  return unclear;
}

/** The hosts that a block asks a gateway to pass its requests on to. */
export function upstreamsOf(block: Node | null): Node[] {
  const settings = block ? routingOf(block, "openrouter").concat(routingOf(block, "vercel_ai_gateway")) : <Node[]>[];
  let hosts: Node[] = [];
  for (let i = 0; i < settings.length; i++)
    if (isIn("order only", settings[i])) hosts = hosts.concat(textItems(settings[i]));
  return hosts;
}

function routingOf(block: Node, gateway: string): Node[] {
  return mappingValues(block.dig(["providers", gateway, "routing"]));
}

function isIn(keys: string, setting: Node): bool {
  const name = setting.name;
  if (name === "" || name.includes(" ")) return false;
  return keys.includes(` ${name} `) || keys.startsWith(`${name} `) || keys.endsWith(` ${name}`) || keys === name;
}

function addOthers(unclear: Node[], settings: Node[], harmless: string): void {
  for (let i = 0; i < settings.length; i++) if (!isIn(harmless, settings[i])) unclear.push(settings[i]);
}
