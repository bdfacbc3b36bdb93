// Whether the `on` of a judge can be met by a conversation of the recipe.

import { isWordChar } from "../../base/chars";
import { MAX_REVIEW_BYTES } from "../../base/limits";
import { hasAt, lowerAscii, setOf } from "../../base/strings";
import { everyChar } from "../../shapes/formats";
import { listItems, mappingValues, Node, textItems } from "../../syntax/node";
import { CHANNELS_TOOL } from "../agents/tools";
import { eventFieldOf, mayHaveField } from "../judges/events";
import { Recipe } from "../recipe";
import { mcpToolsOf, resolveSettings, toolsOf } from "../resolved/agent";
import { Patterns } from "./patterns";

/** How many times, in all, a regex may be tried on a name. */
const MAX_TRIES = 200_000;
const MAX_REGEX_LENGTH = 1024;
const CHECKSUM_LENGTH = 10;

export class Gates {
  private tools: Set<string> | null = null;
  private tries: i64 = 0;

  /** `provided` are the tools that the host or an extension is known to have. */
  constructor(
    private readonly recipe: Recipe,
    private readonly provided: string[],
  ) {}

  /** A field that keeps the judge's first matcher from holding, if no matcher can. */
  obstacleIn(judge: Node): Node | null {
    const matchers = listItems(judge.get("on"));
    let obstacle: Node | null = null;
    for (let i = matchers.length - 1; i >= 0; i--) {
      const event = matchers[i].textAt("event");
      const fields = mappingValues(matchers[i].get("match"));
      let at = 0;
      while (event && at < fields.length && this.canHold(event.text, fields[at])) at++;
      if (!event || at === fields.length) return null;
      obstacle = fields[at];
    }
    return obstacle;
  }

  private canHold(event: string, field: Node): bool {
    const path = field.name;
    if (!mayHaveField(event, path) || (field.isList && field.items.length === 0)) return false;
    const known = eventFieldOf(field);
    if (known && known.values.length > 0) return this.isAmong(field, setOf(known.values));
    if (event !== "tool" || path !== "name") return true;
    if (!this.tools) this.tools = callableTools(this.recipe, setOf(this.provided));
    return this.isAmong(field, this.tools!);
  }

  private isAmong(target: Node, names: Set<string>): bool {
    const items = listItems(target);
    for (let i = 0; i < items.length; i++) if (this.isAmong(items[i], names)) return true;
    if (!target.isString) return false;
    const text = target.text;
    const end = text.startsWith("/") ? text.lastIndexOf("/") : 0;
    // Hosts end the name of an MCP tool with a checksum.
    if (end === 0)
      return names.has(text.startsWith("mcp_") && !names.has(text) ? text.slice(0, -CHECKSUM_LENGTH) : text);
    const ignoresCase = text.slice(end).includes("i");
    const globs = globsOf(ignoresCase ? lowerAscii(text.slice(1, end)) : text.slice(1, end));
    this.tries += i64(globs.length) * names.size;
    if (globs.length === 0 || this.tries > MAX_TRIES) return false;
    const all = names.values();
    return new Patterns(globs).matchesAny(
      ignoresCase ? all.map<string>((name: string): string => lowerAscii(name)) : all,
    );
  }
}

/** The core runs no regex. It reads a choice of words, with anchors and ".*", and takes nothing else for a match. */
function globsOf(regex: string): string[] {
  const globs: string[] = [];
  if (regex.length > MAX_REGEX_LENGTH) return globs;
  const open = regex.indexOf("(");
  const close = regex.lastIndexOf(")");
  const isGrouped = open >= 0 && close > open && !(regex.slice(0, open) + regex.slice(close)).includes("|");
  const inner = isGrouped ? regex.slice(open + (hasAt(regex, open, "(?:") ? 3 : 1), close) : regex;
  const choices = inner.includes("(") ? <string[]>[] : inner.split("|");
  for (let i = 0; i < choices.length; i++) {
    const choice = isGrouped ? regex.slice(0, open) + choices[i] + regex.slice(close + 1) : choices[i];
    const pieces = choice.slice(i32(choice.startsWith("^")), choice.length - i32(choice.endsWith("$"))).split(".*");
    if (everyChar(pieces.join("").replaceAll("-", ""), isWordChar))
      globs.push((choice.startsWith("^") ? "" : "*") + pieces.join("*") + (choice.endsWith("$") ? "" : "*"));
  }
  return globs;
}

/** The tools that an agent selects and that something provides. */
function callableTools(recipe: Recipe, provided: Set<string>): Set<string> {
  const tools = new Set<string>();
  if (provided.has(CHANNELS_TOOL)) tools.add(CHANNELS_TOOL);
  const agents = recipe.agents.all;
  const start = arenaSize();
  for (let i = 0; i < agents.length && arenaSize() - start < <usize>MAX_REVIEW_BYTES; i++) {
    const own = agents[i].own;
    if (textItems(own.subagents).length > 0) tools.add("agent");
    const listed = toolsOf(recipe, own.tools).texts;
    for (let j = 0; j < listed.length; j++) if (provided.has(listed[j])) tools.add(listed[j]);
    if (!own.mcp) continue;
    const servers = mcpToolsOf(recipe, resolveSettings(recipe, agents[i], ["mcp"])).items;
    for (let j = 0; j < servers.length; j++) {
      const id = servers[j].get("server")!.text;
      const names = servers[j].get("include")!.texts;
      for (let k = 0; k < names.length; k++)
        if (names[k] !== "*") tools.add(names[k]).add(`${id}.${names[k]}`).add(`mcp_${id}_${names[k]}_`);
    }
  }
  return tools;
}
