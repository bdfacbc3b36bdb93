// Help and fixes for a value of the wrong kind.

import { Edition } from "../base/editions";
import { jsonString } from "../base/json-writer";
import { hasAnyOf, lowerAscii } from "../base/strings";
import { nearest } from "../base/suggest";
import { quote, quotedSeries, words } from "../base/wording";
import { Diagnostic } from "../diagnostics/diagnostic";
import { isJsonFile, nestUnder, replaceNode, yamlString } from "../syntax/editing";
import { isJsonNumber } from "../syntax/json-number";
import { Kind, Node, Style } from "../syntax/node";
import { fitsKind, keysOf } from "./match";
import { Role, Shape, Type } from "./shape";

const YES = words("true yes on");
const NO = words("false no off");
const NOTHING = words("none nothing null nil no off false empty - ~");
const EVERYTHING = words("all any every everything default inherit auto yes on true *");
/** Longer text is no typo, and does not belong in a message. */
const MAX_SHOWN_BYTES = 200;

export function adviseOnValue(diagnostic: Diagnostic, node: Node, shape: Shape, edition: Edition): void {
  const isShort = node.items.length === 0 && node.style < Style.Literal && node.end - node.start <= MAX_SHOWN_BYTES;
  if (shape.type === Type.Variants) adviseOnValue(diagnostic, node, shape.fields[0], edition);
  else if (shape.type === Type.Mapping) adviseOnMapping(diagnostic, node, shape, edition);
  else if (node.isNull) adviseOnNull(diagnostic, node, shape);
  else if (shape.type === Type.List && node.isMapping && shape.item!.fields.length > 0)
    diagnostic.help(
      `write a list, in which each item has the keys ${quotedSeries(keysOf(shape.item!, edition), "and")}`,
    );
  else if (!isShort || shape.role === Role.Secret || node.isList || node.isMapping) explain(diagnostic, shape);
  else if (shape.type === Type.List) adviseOnList(diagnostic, node, shape);
  else if (shape.type === Type.Choice) adviseOnChoice(diagnostic, node, shape.choicesIn(edition));
  else adviseOnScalar(diagnostic, node, shape);
}

function explain(diagnostic: Diagnostic, shape: Shape): void {
  if (shape.key !== "" && shape.description !== "") diagnostic.help(`${quote(shape.key)} is for: ${shape.description}`);
}

function offer(diagnostic: Diagnostic, node: Node, text: string, safe: bool): void {
  diagnostic.help(`write ${text}`).fix(`Write ${text}`, safe, replaceNode(node, text));
}

function adviseOnMapping(diagnostic: Diagnostic, node: Node, shape: Shape, edition: Edition): void {
  const keys = keysOf(shape, edition);
  if (shape.shorthand !== "" && node.isText) adviseOnShorthand(diagnostic, node, shape, edition);
  else if (node.isMapping) return;
  else if (keys.length > 0) diagnostic.help(`its keys are ${quotedSeries(keys, "and")}`);
  else explain(diagnostic, shape);
}

/** For text where a mapping belongs, under the mapping's key or a typo for it. */
export function adviseOnShorthand(diagnostic: Diagnostic, node: Node, shape: Shape, edition: Edition): void {
  // A `model` block would make the whole recipe look like one of edition 0.13.
  const isRenamed = shape.isDated && edition !== Edition.Early && !node.parent!.has("ai");
  const outer = isRenamed ? "ai" : shape.key;
  const inner = isRenamed ? "model" : shape.shorthand;
  const format = shape.field(shape.shorthand, edition)!.format;
  const isSound = !format || format.test(node.text);
  const form = `"${outer}: {${inner}: …}"`;
  diagnostic.help(isSound ? `write it as ${form}` : `write it as ${form}, with ${format!.description}`);
  // One word in place of prose may be a mode, or a file's name.
  const isSure = node.name === shape.key && (format !== null || node.trimmed.includes(" "));
  if (isSound) diagnostic.fix(`Write it as ${form}`, isSure, nestUnder(node, inner, outer));
}

function adviseOnNull(diagnostic: Diagnostic, node: Node, shape: Shape): void {
  if (shape.type === Type.List && shape.min <= 0) offer(diagnostic, node, "[]", false);
  else diagnostic.help(shape.requiredIn ? "give it a value" : "give it a value, or remove it");
}

function adviseOnList(diagnostic: Diagnostic, node: Node, shape: Shape): void {
  const item = shape.item!;
  if (!node.isText || !fitsKind(node, item) || item.type === Type.Variants) {
    explain(diagnostic, shape);
    return;
  }
  const inJson = isJsonFile(node);
  const text = node.trimmed;
  const isBracketed = text.startsWith("[") && text.endsWith("]");
  const parts = (isBracketed ? text.slice(1, -1) : text).split(",");
  const items: string[] = [];
  let isPlain = true;
  // A path may have a comma in it.
  let isSure: bool = !isBracketed && (!inJson || parts.length === 1);
  for (let i = 0; i < parts.length; i++) {
    const part = parts[i].trim();
    if (part !== "") items.push(inJson ? jsonString(part) : yamlString(part));
    isPlain = isPlain && !hasAnyOf(part, " \t\n{[]\"'`;|") && !part.startsWith("-");
    isSure = isSure && isSureItem(part);
  }
  if (NOTHING.includes(lowerAscii(text))) offer(diagnostic, node, "[]", false);
  else if (lowerAscii(text) === "all") diagnostic.help("list each one by its name");
  else if (isPlain) offer(diagnostic, node, `[${items.join(", ")}]`, isSure);
  else diagnostic.help("write it in brackets, with commas between the items");
}

/** Whether text in place of a list can only be meant as an item, and not as "none" or "all". */
export function isSureItem(text: string): bool {
  const word = lowerAscii(text);
  return word !== "" && !NOTHING.includes(word) && !EVERYTHING.includes(word) && !hasAnyOf(word, ";|");
}

function adviseOnChoice(diagnostic: Diagnostic, node: Node, choices: string[]): void {
  const meant = nearest(node.trimmed, choices);
  // YAML reads an unquoted 0.13 as a number.
  if (meant === node.text) offer(diagnostic, node, jsonString(node.text), true);
  else diagnostic.suggest(node, node.isFalse && choices.includes("off") ? "off" : meant);
}

function adviseOnScalar(diagnostic: Diagnostic, node: Node, shape: Shape): void {
  const text = lowerAscii(node.trimmed);
  if (shape.type === Type.Boolean) {
    if (YES.includes(text) || NO.includes(text)) offer(diagnostic, node, YES.includes(text) ? "true" : "false", true);
  } else if (shape.type === Type.Integer || shape.type === Type.Number) {
    const digits = text.replaceAll("_", "");
    const value = parseFloat(digits);
    const isWhole = value === floor(value);
    if (
      !isJsonNumber(digits) ||
      value < shape.min ||
      value > shape.max ||
      (shape.isMinExclusive && value === shape.min)
    )
      return;
    // In much of the world "4.000" is four thousand, and "1_5" may be anything.
    const mayBeThousands =
      text.indexOf(".") === text.length - 4 && text.includes(".") && abs(value) >= 1 && value * 1000 <= shape.max;
    const isSure = !mayBeThousands && (digits === text || text.lastIndexOf("_") === text.length - 4);
    if (shape.type === Type.Number) offer(diagnostic, node, digits, isSure);
    else if (isWhole && abs(value) < 1e15) offer(diagnostic, node, (<i64>value).toString(), isSure);
  } else if (node.kind !== Kind.Number && node.kind !== Kind.Boolean) diagnostic.help("give it a value");
  // In quotes, a reference or a path would most likely name nothing.
  else if (shape.key === "" || shape.role > Role.Secret) diagnostic.help("write a name, or remove it");
  else offer(diagnostic, node, jsonString(node.text), node.kind === Kind.Number);
}
