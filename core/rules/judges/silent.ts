// Sound judges that never grade anything: a matcher that no event meets, or a model that its provider does not have.

import { isWordChar } from "../../base/chars";
import { PI_PROVIDERS } from "../../base/host-facts";
import { nearest } from "../../base/suggest";
import { quote, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { providerOf } from "../../model/agents/model-name";
import { misspeltProvider } from "../../model/agents/providers";
import { eventFieldOf } from "../../model/judges/events";
import { Recipe } from "../../model/recipe";
import { everyChar, MODEL_SPEC, PROVIDER_SLUG } from "../../shapes/formats";
import { replaceScalar } from "../../syntax/editing";
import { listItems, mappingValues, Node } from "../../syntax/node";
import { findRegexFault } from "../../syntax/regex";
import { JudgedTools } from "./tools";

const VALUE_SLIP = rule(
  "judge.on.value_misspelt",
  WARNING,
  "A matcher asks for a tool, a role or a sentiment that is nearly, but not quite, a known one.",
  "Text in a matcher must equal the event's, so the judge never applies.",
);

export const UNKNOWN_TOOL = rule(
  "judge.on.tool_unknown",
  WARNING,
  "A matcher asks for a tool that neither Pi nor the recipe provides.",
  "No call has that name, so the judge never applies, unless a host adds the tool.",
);

const BARE_REGEX = rule(
  "judge.on.regex_unmarked",
  WARNING,
  "A matcher's text looks like a regex, and has no slashes around it.",
  "Only text between slashes is a regex. Any other is compared as it stands.",
);

const PROVIDER_SLIP = rule(
  "judge.provider_misspelt",
  WARNING,
  "A judge's provider is nearly, but not quite, one that Pi knows.",
  "Grading fails for an unknown provider. Platforms may add their own, so only a near miss is reported.",
);

const MISROUTED = rule(
  "judge.llm.model_misrouted",
  WARNING,
  "A judge's \"llm.model\" starts with a provider, or is another maker's model under the default provider.",
  '"llm.model" is sent as it stands to "llm.provider", which is "openai" unless it is set.',
);

const REGEX_MARKS = words(".* .+ \\b \\d \\s \\w (?");
/** Providers that serve only their own models, under ids with no slash. */
const MAKERS = words("openai anthropic google");

export function checkSilentJudges(recipe: Recipe, findings: Findings): void {
  if (recipe.judges.length === 0) return;
  const tools = new JudgedTools(recipe);
  for (let i = 0; i < recipe.judges.length && !findings.isFull; i++) {
    const root = recipe.judges[i].root;
    if (!root) continue;
    const matchers = listItems(root.get("on"));
    for (let j = 0; j < matchers.length; j++) checkMatcher(matchers[j], tools, findings);
    const model = root.dig(["ai", "model"]);
    if (model && MODEL_SPEC.test(model.text)) checkProvider(recipe, model, providerOf(model), findings);
    const llm = root.mapping("llm");
    // An endpoint of the author's own may have any provider and model.
    if (llm && !llm.mapping("local")) checkLlm(recipe, llm, findings);
  }
}

function checkMatcher(matcher: Node, tools: JudgedTools, findings: Findings): void {
  const event = matcher.textAt("event");
  const fields = mappingValues(matcher.get("match"));
  for (let i = 0; event && i < fields.length; i++) {
    const path = fields[i].name;
    const field = eventFieldOf(fields[i]);
    const isTool = event.text === "tool" && path === "name";
    const known = isTool ? tools.names : field ? field.values : <string[]>[];
    const values = fields[i].isList ? fields[i].items : [fields[i]];
    for (let j = 0; j < values.length && !findings.isFull; j++) {
      const value = values[j];
      if (!value.isString || value.text.startsWith("/") || reportText(value, path, known, findings)) continue;
      if (isTool && tools.isComplete && !tools.has(value.text))
        findings
          .add(UNKNOWN_TOOL, value, `nothing provides a tool ${quote(value.text)}, so this never matches`)
          .help("name a tool that an agent has")
          .suggest(value, tools.supply.meantBy(value.text));
    }
  }
}

function reportText(value: Node, path: string, known: string[], findings: Findings): bool {
  const text = value.text;
  if (looksLikeRegex(text, path)) {
    const meant = `/${text}/`;
    findings
      .add(BARE_REGEX, value, `${quote(text)} is compared as plain text`)
      .help(`for a regex, write ${quote(meant)}`)
      .fix("Put it between slashes", false, replaceScalar(value, meant));
    return true;
  }
  const meant = nearest(text, known);
  if (meant === null || known.includes(text)) return false;
  const subject = path === "name" ? "tool" : path;
  findings
    .add(VALUE_SLIP, value, `no ${subject} is known as ${quote(text)}, so this never matches`)
    .suggest(value, meant);
  return true;
}

/** A tool's argument may be a pattern or a pipeline itself, so there only words between bars count. */
function looksLikeRegex(text: string, path: string): bool {
  let isLikely: bool = text.includes("|") && !text.includes(" |") && !text.startsWith("|") && !text.endsWith("|");
  if (path.startsWith("args."))
    isLikely = isLikely && path === "args.command" && everyChar(text.replaceAll("|", ""), isWordChar);
  else {
    isLikely = isLikely || (text.startsWith("^") && text.length > 3);
    for (let i = 0; i < REGEX_MARKS.length; i++) isLikely = isLikely || text.includes(REGEX_MARKS[i]);
  }
  return isLikely && !findRegexFault(text);
}

/** `written` starts with the provider. */
function checkProvider(recipe: Recipe, written: Node, provider: string, findings: Findings): void {
  const meant = misspeltProvider(recipe, provider);
  if (meant === null) return;
  findings
    .add(PROVIDER_SLIP, written, `no provider is known as ${quote(provider)}`)
    .suggest(written, meant + written.trimmed.slice(provider.length));
}

function checkLlm(recipe: Recipe, llm: Node, findings: Findings): void {
  const stated = llm.get("provider");
  if (stated && PROVIDER_SLUG.test(stated.text)) checkProvider(recipe, stated, stated.text, findings);
  else if (stated || llm.items.some((value: Node): bool => nearest(value.name, ["provider"]) !== null)) return;
  const provider = stated ? stated.text : "openai";
  const model = llm.textAt("model");
  if (!model || !MAKERS.includes(provider)) return;
  const spec = MODEL_SPEC.mend(model.trimmed);
  const maker = spec.slice(0, max(0, spec.indexOf("/")));
  if (!PI_PROVIDERS.has(maker) || (maker === provider && !model.text.includes("/"))) return;
  const id = spec.slice(maker.length + 1);
  findings
    .add(
      MISROUTED,
      model,
      `${quote(model.trimmed)} is asked of ${quote(provider)}${stated ? "" : ", the default provider"}`,
    )
    .help(`write "provider: ${maker}" and ${quote(`model: ${id}`)}`);
}
