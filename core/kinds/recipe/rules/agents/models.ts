import { HAS_LEVEL_ALIASES, HAS_SESSION_CACHE, RESTARTS_MODEL } from "../../../../base/hosts";
import { quote, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../../diagnostics/level";
import { Rule, rule, tableRule } from "../../../../diagnostics/rule";
import { Agent } from "../../../../model/agents/agent";
import { providerOf } from "../../../../model/agents/model-name";
import { PROVIDERS } from "../../../../model/agents/providers";
import { Recipe } from "../../../../model/recipe";
import { checkBodyOverrides } from "../../../../rules/agents/body-overrides";
import { mappingValues, Node, textItems } from "../../../../syntax/node";
import { ModelNames } from "./model-names";

const OTHER_PROVIDER = rule(
  "agent.model.providers_unused",
  WARNING,
  "Settings for one provider are used with a model of another.",
  "Routing settings are sent only to OpenRouter or the Vercel AI Gateway, and context management only to the Anthropic API.",
);

function oldRetention(code: string): Rule {
  return rule(
    code,
    WARNING,
    'The cache setting has moved to "session.cache.retention".',
    "Hosts still read the old place, and the format's own checker marks it as deprecated.",
  ).only(HAS_SESSION_CACHE);
}

const OLD_OPTION = oldRetention("agent.ai.options.cache_retention_deprecated");
const OLD_MODEL_KEY = oldRetention("agent.model.cache_retention_deprecated");
const RETENTION_CONFLICT = rule(
  "agent.session.cache.retention_conflict",
  ERROR,
  "Cache retention is set in its old place and its new one.",
  "Hosts refuse to choose between them.",
).only(HAS_SESSION_CACHE);

/** Providers that speak another API than Anthropic's for every model. */
const NOT_ANTHROPIC = words(
  "openai openai-codex azure azure-openai-responses google gemini google-vertex groq xai mistral deepseek cerebras together",
);

export function checkModels(recipe: Recipe, findings: Findings): void {
  const names = new ModelNames(recipe, findings);
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const agent = recipe.agents.all[i];
    const block = agent.own.modelBlock;
    if (!block || !block.isMapping || !agent.root) continue;
    names.check(agent.own.modelName);
    checkBodyOverrides(block, findings);
    const fallbacks = textItems(block.get("fallbacks"));
    for (let j = 0; j < fallbacks.length; j++) names.check(fallbacks[j]);
    if (recipe.hostDoes(HAS_LEVEL_ALIASES)) checkLevelAliases(agent, block, findings);
    if (recipe.hostDoes(HAS_SESSION_CACHE)) checkCacheRetention(agent, block, findings);
    // A fallback, or under 0.13 an agent that inherits them, may be of the provider that the settings are for.
    const mayServeOthers = fallbacks.length > 0 || (!recipe.hostDoes(RESTARTS_MODEL) && agent.isBase);
    if (block.has("providers") && agent.isResolved && !mayServeOthers) checkProviderSettings(agent, block, findings);
  }
}

function checkLevelAliases(agent: Agent, block: Node, findings: Findings): void {
  const level = agent.ownThinkingLevel;
  const effort = block.get("reasoning_effort");
  if (!level || !effort || !level.isString || !effort.isString || level.text === effort.text) return;
  findings
    .add(
      tableRule("agent.model.thinking_level_invalid"),
      effort,
      `"reasoning_effort" differs from ${quote(level.name)}, which is the same setting`,
    )
    .related(level, "the other value")
    .help('remove "reasoning_effort"');
}

function checkCacheRetention(agent: Agent, block: Node, findings: Findings): void {
  const old = block.name === "ai" ? block.dig(["options", "cache_retention"]) : block.get("cache_retention");
  if (!old) return;
  const current = agent.root!.dig(["session", "cache", "retention"]);
  if (current)
    findings
      .add(RETENTION_CONFLICT, current.key!, "cache retention is set twice")
      .related(old.key!, "also set here")
      .help('remove "cache_retention"');
  // Release 0.27.2 refuses the new place.
  else if (!findings.admitsBaseline)
    findings
      .add(block.name === "ai" ? OLD_OPTION : OLD_MODEL_KEY, old.key!, '"cache_retention" is deprecated')
      .help('set "session.cache.retention"');
}

function checkProviderSettings(agent: Agent, block: Node, findings: Findings): void {
  const provider = providerOf(agent.effective.modelName);
  if (!PROVIDERS.includes(provider)) return;
  const groups = mappingValues(block.get("providers"));
  for (let i = 0; i < groups.length; i++) {
    const owner = groups[i].name.replaceAll("_", "-");
    const setting = groups[i].get(owner === "anthropic" ? "context_management" : "routing");
    if (
      !setting ||
      !PROVIDERS.includes(owner) ||
      (owner === "anthropic" ? !NOT_ANTHROPIC.includes(provider) : owner === provider)
    )
      continue;
    findings
      .add(OTHER_PROVIDER, setting.key!, `${quote(setting.fieldPath)} has no effect on a model of ${quote(provider)}`)
      .related(agent.effective.modelName!, "the model")
      .help("remove it, or use a model of that provider");
  }
}
