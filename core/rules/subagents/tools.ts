// The tools of a Markdown subagent. Its user may have extensions that no project declares, so few names are surely wrong.

import { isLower } from "../../base/chars";
import { PI_TOOLS } from "../../base/host-facts";
import { RUNS_IN_CHECKOUT } from "../../base/hosts";
import { lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { quote, quotedSeries, words } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { WARNING } from "../../diagnostics/level";
import { rule } from "../../diagnostics/rule";
import { piNameOf } from "../../model/agents/tools";
import { Recipe } from "../../model/recipe";
import { LineValue } from "../../model/subagents/line-fields";
import { Reader, Subagent } from "../../model/subagents/subagents";
import { everyChar } from "../../shapes/formats";
import { Span } from "../../snapshot/source";
import { Edit } from "../../syntax/edit";
import { Node, textItems } from "../../syntax/node";
import { didYouMean } from "../near-miss";

const MISREAD = rule(
  "subagent.tools_misread",
  WARNING,
  'pi-subagents does not read the "tools" of a Markdown subagent as YAML would.',
  'It splits the text at commas: brackets and comments become parts of names, "all" and "none" are names, and a list that is not indented is lost.',
);

const UNKNOWN = rule(
  "subagent.tool_unknown",
  WARNING,
  "A Markdown subagent lists a tool that neither Pi nor any extension that the check can see provides.",
  "pi-subagents fails the agent's run, and @tintinweb/pi-subagents runs it without the tool.",
);

const WHOLE_SETS = words("all none *");
/** One-word tools of Pi's built-in extensions, and of those that users commonly install for themselves. */
const COMMON_TOOLS = words("codemode mcp subagent intercom todo question questionnaire lsp fetch websearch webfetch");

export function checkSubagentTools(recipe: Recipe, agent: Subagent, hasOtherTools: bool, findings: Findings): void {
  const line = agent.line("tools");
  const fields = agent.file.fields;
  const value = fields && !(agent.reader & Reader.ByLines) ? fields.get("tools") : null;
  if (!line || (agent.reader & Reader.ByLines && reportMisreading(line, findings))) return;
  const spans = line.items;
  const names = value ? namesIn(value) : spans.map<string>((span: Span): string => span.raw);
  const registry = recipe.extensions.registry;
  const knowsAll =
    !hasOtherTools && registry.areToolsKnown && !agent.line("extensions") && !agent.line("subagentOnlyExtensions");
  for (let i = 0; i < names.length && !findings.isFull; i++) {
    const name = names[i];
    if (PI_TOOLS.includes(name) || COMMON_TOOLS.includes(name) || WHOLE_SETS.includes(lowerAscii(name))) continue;
    const foreign = piNameOf(name);
    const meant = foreign !== null ? foreign : nearest(name, PI_TOOLS);
    if (meant === null && !(knowsAll && everyChar(name, isLower))) continue;
    // A packaged folder that nothing is declared to read may be for another product.
    if (registry.isSpeltOut(name) || (agent.reader === Reader.Unknown && !recipe.hostDoes(RUNS_IN_CHECKOUT))) continue;
    const isPlaced = i < spans.length && spans[i].raw === name;
    const diagnostic = findings
      .add(UNKNOWN, isPlaced ? spans[i] : line.key, `Pi has no tool ${quote(name)}`)
      .help(didYouMean(meant, `declare the package that has it; Pi's own are ${quotedSeries(PI_TOOLS, "and")}`));
    if (isPlaced && meant !== null) diagnostic.fix(`Change to ${quote(meant)}`, false, new Edit(spans[i], meant));
  }
}

function namesIn(value: Node): string[] {
  const text = value.isString
    ? value.text
    : textItems(value)
        .map<string>((item: Node): string => item.text)
        .join(",");
  return text.split(",").map<string>((name: string): string => name.trim());
}

function reportMisreading(tools: LineValue, findings: Findings): bool {
  const lost = tools.lostItem;
  if (lost) {
    findings.add(MISREAD, lost, "pi-subagents reads no tools from a list that is not indented").help("indent it");
    return true;
  }
  const items = tools.items;
  for (let i = 0; i < items.length; i++) {
    const name = items[i].raw;
    const isWholeSet = WHOLE_SETS.includes(name);
    if (!isWholeSet && !name.startsWith("[") && !name.includes(" #")) continue;
    findings
      .add(MISREAD, items[i], `pi-subagents takes ${quote(name)} for the name of a tool`)
      .help(
        isWholeSet
          ? 'leave "tools" out for the usual ones, or empty for none'
          : "write only names, with commas between them",
      );
    return true;
  }
  return false;
}
