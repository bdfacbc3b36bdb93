// What an agent has after inheritance, and which file each value comes from.

import { Edition } from "../../base/editions";
import { quote, quotedSeries, words } from "../../base/wording";
import { Agent } from "../../model/agents/agent";
import { resolveSettings } from "../../model/resolved/agent";
import { SETTINGS, settingOf } from "../../model/resolved/merge";
import { Form, Value } from "../../model/resolved/value";
import { Role, Type } from "../../shapes/shape";
import { AGENT } from "../../shapes/tables/agent";
import { Node, trimmedTexts } from "../../syntax/node";
import { excerpt } from "./names";
import { Subject } from "./subject";

const MAX_LINES = 24;
/** No key of a table is longer. */
const MAX_KEY_LENGTH = 128;
/** Settings below this depth are listed last, since there may be many. */
const MAIN_DEPTH = 2;
/** A hover shows these by themselves. */
const UNLISTED = words("name from description");

/** The written values that count for an agent, each as small as the merge rules make it. */
function valuesOf(subject: Subject, agent: Agent): Node[] {
  const main: Node[] = [];
  const details: Node[] = [];
  const settings = resolveSettings(subject.recipe!, agent, SETTINGS).items;
  for (let i = 0; i < settings.length; i++)
    if (!UNLISTED.includes(settings[i].key)) addLeaves(settings[i], 1, main, details);
  return main.concat(details);
}

function addLeaves(value: Value, depth: i32, main: Node[], details: Node[]): void {
  const node = value.node;
  if (value.form === Form.Group || value.form === Form.Prose) {
    const below = value.form === Form.Group ? depth + 1 : depth;
    for (let i = 0; i < value.items.length; i++) addLeaves(value.items[i], below, main, details);
  } else if (node) (depth <= MAIN_DEPTH ? main : details).push(node);
}

/** Only what a table knows to be harmless is shown: any other value may be a credential. */
function describe(subject: Subject, value: Node, agent: Agent): string {
  const forms = subject.formsOf(value, false);
  const type = forms.length > 0 && forms[0].role === Role.None && !value.isAlias ? forms[0].type : Type.Any;
  let line = excerpt(value.fieldPath);
  if (type === Type.List) line += value.items.length > 0 ? `: ${quotedSeries(trimmedTexts(value), "and")}` : ": none";
  else if (type !== Type.Any && type < Type.List && value.items.length === 0)
    line += `: ${value.isString ? quote(value.text) : excerpt(value.text)}`;
  return value.source.path === agent.file.entry.path ? line : `${line} (from ${excerpt(value.source.path)})`;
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
function pathOf(value: Node, edition: Edition): string {
  const parent = value.parent;
  const key = value.name.slice(0, MAX_KEY_LENGTH);
  if (parent && parent.parent) return `${pathOf(parent, edition)}${key}.`;
  const field = AGENT.field(key, edition);
  return `${field ? settingOf(field) : key}.`;
}

/** What the subject's agent keeps and loses of its base, at and below one of its own values. */
export function addInheritance(subject: Subject, own: Node, parts: string[]): void {
  const agent = subject.agent;
  if (!agent || !agent.base) return;
  const setting = pathOf(own, subject.edition);
  const effective = valuesOf(subject, agent);
  const kept = new Set<Node>();
  for (let i = 0; i < effective.length; i++) kept.add(effective[i]);
  const inherited: Node[] = [];
  const overridden: Node[] = [];
  const ofBase = valuesOf(subject, agent.base!);
  for (let i = 0; i < ofBase.length; i++) {
    if (pathOf(ofBase[i], subject.edition).startsWith(setting))
      (kept.has(ofBase[i]) ? inherited : overridden).push(ofBase[i]);
  }
  addList(subject, "Inherits:", inherited, agent, parts);
  addList(subject, "Overrides:", overridden, agent, parts);
}
