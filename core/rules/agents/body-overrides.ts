import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { NEVER, WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { bodyOverridesOf } from "../../model/agents/request-settings";
import { Node } from "../../syntax/node";

export const BODY_OVERRIDE = rule(
  "ai.option_overrides_request",
  WARNING,
  'A key of "ai.options.sampling_params" replaces the model, the tools or the conversation.',
  "For OpenAI-compatible APIs, Pi copies these keys into the request, where they overwrite its own. Other APIs ignore them.",
).early(NEVER);

const MODEL_KEYS = words("model models");
const TOOL_KEYS = words("tools functions");
const CONVERSATION_KEYS = words("messages input instructions");

/** Of an agent's or a judge's block. */
export function checkBodyOverrides(block: Node | null, findings: Findings): void {
  const settings = bodyOverridesOf(block);
  for (let i = 0; i < settings.length; i++) {
    const name = settings[i].name;
    const isModel = MODEL_KEYS.includes(name);
    const isTools = TOOL_KEYS.includes(name);
    if (!isModel && !isTools && !CONVERSATION_KEYS.includes(name)) continue;
    const what = isModel ? "model" : isTools ? "tools" : "prompt or conversation";
    const place = isModel ? '"ai.model" or "ai.fallbacks"' : isTools ? '"tools" or "mcp"' : "the instructions";
    findings
      .add(BODY_OVERRIDE, settings[i].key!, `${quote(name)} replaces the ${what} of each request`)
      .help(`remove it, and use ${place}`);
  }
}
