// Sound judges that never grade anything: a matcher that no event meets, or a model that its provider does not have.

import { isWordChar } from "../../base/chars";
import { PI_PROVIDERS } from "../../base/host-facts";
import { nearest } from "../../base/suggest";
import { quote, quotedSeries, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { providerOf } from "../../model/agents/model-name";
import { misspeltProvider } from "../../model/agents/providers";
import { eventFieldOf, fieldPathsOf, isPlatformField, mayHaveField } from "../../model/judges/events";
import { Recipe } from "../../model/recipe";
import { everyChar, MODEL_SPEC, PROVIDER_SLUG } from "../../shapes/formats";
import { placeOf } from "../../shapes/walker";
import { replaceScalar } from "../../syntax/editing";
import { Kind, listItems, mappingValues, Node } from "../../syntax/node";
import { findRegexFault } from "../../syntax/regex";
import { JudgedTools } from "./tools";

const VALUE_TYPO = rule(
  "judge.on.value_misspelt",
  WARNING,
  "A matcher asks for a tool, a role or a sentiment that looks like a typo for a known one.",
  "These fields are compared exactly, so the matcher never holds.",
);

export const NEVER_MATCHES = rule(
  "judge.on.never_matches",
  WARNING,
  "A matcher asks for a field, a role or a type of value that its kind of event never has.",
  'A missing field matches nothing, and values are not converted. The only roles are "user", "assistant" and "system".',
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
  "Only text between slashes is a regex. Other text is taken literally: it may be any part of a message, an argument or a field of a result, and must equal any other field.",
);

const PROVIDER_TYPO = rule(
  "judge.provider_misspelt",
  WARNING,
  "A judge's provider looks like a typo for one that Pi knows.",
  "Grading fails for an unknown provider. Platforms may add their own, so only a likely typo is reported.",
);

const MISROUTED = rule(
  "judge.llm.model_misrouted",
  WARNING,
  "A judge's \"llm.model\" starts with a provider, or is another maker's model under the default provider.",
  '"llm.model" is sent unchanged to "llm.provider", which is "openai" unless it is set.',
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
    checkSilentMatchers(listItems(root.get("on")), tools, findings);
    const model = root.dig(["ai", "model"]);
    if (model && MODEL_SPEC.test(model.text)) checkProvider(recipe, model, providerOf(model), findings);
    const llm = root.mapping("llm");
    // An endpoint of the author's own may have any provider and model.
    if (llm && !llm.mapping("local")) checkLlm(recipe, llm, findings);
  }
}

export function checkSilentMatchers(matchers: Node[], tools: JudgedTools, findings: Findings): void {
  for (let i = 0; i < matchers.length; i++) {
    const event = matchers[i].textAt("event");
    const fields = mappingValues(matchers[i].get("match"));
    // The check of the table reports an unknown kind of event.
    if (!event || fieldPathsOf(event.text).length === 0) continue;
    for (let j = 0; j < fields.length && !findings.isFull; j++) {
      const path = fields[j].name;
      if (path === "" || path === "<<" || isPlatformField(path)) continue;
      if (mayHaveField(event.text, path)) checkTarget(fields[j], fields[j], tools, findings);
      else reportField(fields[j], event.text, findings);
    }
  }
}

function reportField(entry: Node, event: string, findings: Findings): void {
  const path = entry.name;
  const known = fieldPathsOf(event);
  const dot = path.indexOf(".");
  let meant = event === "message" && path === "content" ? "text" : nearest(path, known);
  if (event === "tool" && dot > 0) {
    const head = path.startsWith("arguments.") ? "args" : nearest(path.slice(0, dot), ["args", "result"]);
    meant = head !== null ? head + path.slice(dot) : null;
  }
  const diagnostic = findings.add(
    NEVER_MATCHES,
    entry.key!,
    `no ${event} has a field ${quote(path)}, so this never matches`,
  );
  if (path === "event") diagnostic.help('it belongs beside "match", not under it');
  else if (meant !== null && !entry.parent!.has(meant)) diagnostic.suggest(entry.key!, meant);
  else diagnostic.help(`its fields are ${quotedSeries(known, "and")}`);
}

/** `value` is the entry itself, or one of its choices. */
function checkTarget(value: Node, entry: Node, tools: JudgedTools, findings: Findings): void {
  if (value.isList) {
    if (value.items.length === 0)
      findings.add(NEVER_MATCHES, value, "an empty list never matches").help("list the values of which one is wanted");
    for (let i = 0; i < value.items.length && !findings.isFull; i++)
      checkTarget(value.items[i], entry, tools, findings);
    return;
  }
  if (value.isString && value.text.startsWith("/")) return;
  const path = entry.name;
  const field = eventFieldOf(entry);
  const isTool = field !== null && path === "name";
  const known = isTool ? tools.names : field ? field.values : <string[]>[];
  if (value.isString && reportText(value, path, known, findings)) return;
  if (!field || field.kind === Kind.Null) return;
  if (value.kind !== field.kind) {
    const kind =
      field.kind === Kind.String
        ? "text"
        : field.kind === Kind.Number
          ? "a number"
          : field.kind === Kind.Boolean
            ? "true or false"
            : "a mapping";
    findings
      .add(NEVER_MATCHES, placeOf(value), `${quote(path)} is always ${kind}, so this never matches`)
      .help(path === "args" ? 'name one argument, as in "args.command"' : `write ${kind} here`);
  } else if (isTool && tools.isComplete && !tools.has(value.text))
    findings
      .add(UNKNOWN_TOOL, value, `nothing provides a tool ${quote(value.text)}, so this never matches`)
      .help("name a tool that an agent has")
      .suggest(value, tools.supply.meantBy(value.text));
  else if (!isTool && field.event !== "feedback" && known.length > 0 && !known.includes(value.text))
    findings
      .add(NEVER_MATCHES, value, `no ${field.event} has the ${path} ${quote(value.text)}, so this never matches`)
      .help(
        `use ${quotedSeries(known, "or")}${value.text.startsWith("tool") ? '; a result is matched by "event: tool"' : ""}`,
      );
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
    .add(VALUE_TYPO, value, `no ${subject} is known as ${quote(text)}, so this never matches`)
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
    .add(PROVIDER_TYPO, written, `no provider is known as ${quote(provider)}`)
    .suggest(written, meant + written.trimmed.slice(provider.length));
}

function checkLlm(recipe: Recipe, llm: Node, findings: Findings): void {
  const stated = llm.get("provider");
  if (stated && PROVIDER_SLUG.test(stated.text)) checkProvider(recipe, stated, stated.text, findings);
  else if (stated || llm.items.some((value: Node): bool => nearest(value.name, ["provider"]) !== null)) return;
  const provider = stated ? stated.text : "openai";
  const model = llm.textAt("model");
  if (!model || !MAKERS.includes(provider)) return;
  const spec = MODEL_SPEC.corrected(model.trimmed);
  const maker = spec.slice(0, max(0, spec.indexOf("/")));
  if (!PI_PROVIDERS.has(maker) || (maker === provider && !model.text.includes("/"))) return;
  const id = spec.slice(maker.length + 1);
  findings
    .add(
      MISROUTED,
      model,
      `${quote(model.trimmed)} is requested from ${quote(provider)}${stated ? "" : ", the default provider"}`,
    )
    .help(`write "provider: ${maker}" and ${quote(`model: ${id}`)}`);
}
