import { quote } from "../../base/wording";
import { describeShape, nameOf } from "../../shapes/describe";
import { Role, Type } from "../../shapes/shape";
import { isJsonFile } from "../../syntax/editing";
import { addInheritance, addResolution } from "./inherited";
import { excerpt, Name } from "./names";
import { Target } from "./target";
import { describeTool } from "./tool-descriptions";
import { describeFree } from "./vocabulary";

/** Paragraphs of plain text; none when there is nothing to say. */
export function describeTarget(target: Target): string[] {
  const parts: string[] = [];
  const subject = target.subject;
  const shape = target.shape;
  const named = target.named;
  const isText = shape.role === Role.Prose || shape.role === Role.Secret;
  if (shape.key !== "" && (target.isKey || (named.length === 0 && !isText))) addField(target, parts);
  const free = describeFree(target);
  for (let i = 0; i < free.length; i++) parts.push(free[i]);
  if (named.length > 0) addName(target, named[0], parts);
  const agent = subject.agent;
  if (agent && agent.nameNode === target.value) addResolution(subject, agent, parts);
  if (parts.length > 0 && target.value.key) addInheritance(subject, target.value, parts);
  return parts;
}

function addField(target: Target, parts: string[]): void {
  const shape = target.shape;
  const edition = target.subject.edition;
  parts.push(nameOf(target.value) + (shape.description !== "" ? `: ${shape.description}` : ""));
  if (shape.type === Type.Refused) return;
  let rule = `Accepts ${describeShape(shape, edition, isJsonFile(target.value))}`;
  const format = shape.format;
  if (format && shape.formatIn & edition) rule += `: ${format.description}`;
  if (shape.requiredIn & edition)
    rule += shape.alternative === "" ? ". Required" : `. Required without ${quote(shape.alternative)}`;
  parts.push(shape.fallback === "" ? `${rule}.` : `${rule}. Default: ${shape.fallback}.`);
}

function addName(target: Target, name: Name, parts: string[]): void {
  const place = name.place;
  parts.push(`${name.kind} ${quote(name.text)}${place ? `, in ${excerpt(place.source.path)}` : ""}`);
  if (name.detail !== "") parts.push(name.detail);
  const isCodeOrHost = target.subject.roleOf(target.value, target.shape) === Role.ToolReference;
  const description = isCodeOrHost ? excerpt(describeTool(name.text, place)) : "";
  if (description !== "") parts.push(description);
  if (name.agent) addResolution(target.subject, name.agent!, parts);
}
