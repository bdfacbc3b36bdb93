// What an agent has after inheritance, and which file each value comes from.

import { Agent } from "../model/agent";
import { chainOf, effectiveSelections, instructionLayers, modelLayers } from "../model/inheritance";
import { ModelSettings } from "../model/model-settings";
import { Role, Type } from "../shapes/shape";
import { mappingValues, Node, trimmedTexts } from "../syntax/node";
import { quote, quotedSeries } from "../text/wording";
import { excerpt } from "./names";
import { Subject } from "./subject";

const MAX_LINES = 24;
/** No key of `session` is longer or lies deeper. */
const MAX_KEY_LENGTH = 128;
const MAX_SESSION_DEPTH = 4;

/** The values that count for an agent, each as small as the merge rules make it. */
function valuesOf(subject: Subject, agent: Agent): Node[] {
  const edition = subject.edition;
  const traits = agent.effective;
  const settings = new ModelSettings(modelLayers(agent, edition));
  const session = new Map<string, Node>();
  const chain = chainOf(agent);
  for (let i = 0; i < chain.length; i++) addLeaves(chain[i].own.session, session, MAX_SESSION_DEPTH);

  let values: Node[] = [];
  add(values, traits.modelName);
  if (traits.thinkingLevel !== traits.modelName) add(values, traits.thinkingLevel);
  add(values, settings.fallbacks);
  add(values, traits.tools ? traits.tools!.node : null);
  add(values, traits.skills);
  add(values, traits.subagents);
  add(values, traits.mcp ? traits.mcp!.modeNode : null);
  const selections = effectiveSelections(agent, edition);
  for (let i = 0; i < selections.length; i++) {
    add(values, selections[i].policy.include.list);
    add(values, selections[i].policy.exclude.list);
  }
  add(values, traits.extensionInclude);
  add(values, traits.extensionExclude);
  values = values.concat(instructionLayers(agent, edition));
  const groups = settings.groups;
  groups.push(session);
  for (let i = 0; i < groups.length; i++) values = values.concat(groups[i].values());
  return values;
}

function add(values: Node[], value: Node | null): void {
  if (value) values.push(value);
}

function addLeaves(block: Node | null, leaves: Map<string, Node>, depth: i32): void {
  const values = mappingValues(block);
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value.name.length > MAX_KEY_LENGTH) continue;
    if (value.isMapping && !value.isAlias && depth > 0) addLeaves(value, leaves, depth - 1);
    else leaves.set(value.fieldPath, value);
  }
}

/** Only what a table knows to be harmless is shown: any other value may be a credential. */
function describe(subject: Subject, value: Node, agent: Agent): string {
  const forms = subject.formsOf(value, false);
  const type = forms.length > 0 && forms[0].role === Role.None && !value.isAlias ? forms[0].type : Type.Any;
  let line = excerpt(value.fieldPath);
  if (type === Type.List) line += value.items.length > 0 ? `: ${quotedSeries(trimmedTexts(value), "and")}` : ": none";
  else if (type !== Type.Any && type < Type.List && value.items.length === 0)
    line += `: ${value.isString ? quote(value.text) : excerpt(value.text)}`;
  return value.source.path === agent.file.path ? line : `${line} (from ${excerpt(value.source.path)})`;
}

function addList(subject: Subject, heading: string, values: Node[], agent: Agent, parts: string[]): void {
  let text = heading;
  for (let i = 0; i < min(values.length, MAX_LINES); i++) text += `\n  ${describe(subject, values[i], agent)}`;
  if (values.length > 0) parts.push(values.length > MAX_LINES ? `${text}\n  …` : text);
}

export function addResolution(subject: Subject, agent: Agent, parts: string[]): void {
  const heading = agent.isResolved ? "Resolves to:" : "So far as its faults let one tell, it resolves to:";
  addList(subject, heading, valuesOf(subject, agent), agent, parts);
}

/** The path of a value, with one name for the top-level keys that stand for each other. */
function settingOf(value: Node): string {
  const parent = value.parent;
  if (parent && parent.parent) return `${settingOf(parent)}${value.name.slice(0, MAX_KEY_LENGTH)}.`;
  const key = value.name;
  if (key === "model") return "ai.";
  return key === "prompt" || key === "systemInstructions" ? "system_instructions." : `${key.slice(0, MAX_KEY_LENGTH)}.`;
}

/** What the subject's agent keeps and loses of its base, at and below one of its own values. */
export function addInheritance(subject: Subject, own: Node, parts: string[]): void {
  const agent = subject.agent;
  if (!agent || !agent.base) return;
  const setting = settingOf(own);
  const effective = valuesOf(subject, agent);
  const kept = new Set<Node>();
  for (let i = 0; i < effective.length; i++) kept.add(effective[i]);
  const inherited: Node[] = [];
  const overridden: Node[] = [];
  const ofBase = valuesOf(subject, agent.base!);
  for (let i = 0; i < ofBase.length; i++) {
    if (settingOf(ofBase[i]).startsWith(setting)) (kept.has(ofBase[i]) ? inherited : overridden).push(ofBase[i]);
  }
  addList(subject, "Inherits:", inherited, agent, parts);
  addList(subject, "Overrides:", overridden, agent, parts);
}
