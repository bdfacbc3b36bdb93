// The actions that the engine has itself, whatever a manifest says of them.

import { Char } from "../../../base/chars";
import { findChar } from "../../../base/strings";
import { words } from "../../../base/wording";
import { listItems, Node } from "../../../syntax/node";

class CoreAction {
  readonly required: string[];
  /** The parameters that must be text, if they are given. */
  readonly texts: string[];
  readonly outputs: string[] = [];
  /** For each of `outputs`, its type in JSON Schema, or "" if that varies. */
  readonly outputTypes: string[] = [];

  /** An output is written `name:type`. */
  constructor(
    readonly name: string,
    required: string,
    texts: string,
    outputs: string,
  ) {
    this.required = required === "" ? [] : words(required);
    this.texts = texts === "" ? [] : words(texts);
    const fields = words(outputs);
    for (let i = 0; i < fields.length; i++) {
      const colon = findChar(fields[i], Char.Colon, 0);
      this.outputs.push(fields[i].slice(0, colon));
      this.outputTypes.push(fields[i].slice(colon + 1));
    }
  }
}

const CORE_ACTIONS: CoreAction[] = [
  new CoreAction("command", "cmd", "cmd cwd", "exitCode:number stdout:string stderr:string truncated"),
  new CoreAction("wait", "duration_ms", "", "durationMs:number"),
  new CoreAction("assert_exit_code", "source", "source", "source expected:number actual:number"),
  new CoreAction("assert_output", "source", "source stream contains match", "source stream contains match assertion"),
  new CoreAction("assert_file", "path", "path contains", "path sizeBytes:number contains matched"),
  new CoreAction("assert_json", "path assert", "path", "path assertion"),
  new CoreAction("state_read", "source", "source path", "source path value"),
  new CoreAction("switch", "value equals", "value equals", "matched:boolean value:string expected:string"),
  new CoreAction("watch_logs", "path", "path contains scope", "path matched scope offset:number bytesScanned:number"),
  new CoreAction("index_artifacts", "artifacts", "", "artifacts:array"),
  new CoreAction("manual", "", "instruction", "manual:boolean instruction"),
  new CoreAction("call", "", "", "ref status:string outputs:object"),
];

export function actionOf(step: Node): string {
  const name = step.textAt("action");
  return name ? name.text : "";
}

export function coreActionOf(step: Node): CoreAction | null {
  const name = actionOf(step);
  for (let i = 0; i < CORE_ACTIONS.length; i++) if (CORE_ACTIONS[i].name === name) return CORE_ACTIONS[i];
  return null;
}

/** Each parameter, then the alias that it has. */
const ALIASES = words("cmd command duration_ms ms source node");

/** A core action's parameter, by its name or its alias. A null counts as left out. */
export function argumentOf(owner: Node, name: string): Node | null {
  const value = owner.get(name);
  if (value && !value.isNull) return value;
  const index = ALIASES.indexOf(name);
  return index >= 0 && index % 2 === 0 ? argumentOf(owner, ALIASES[index + 1]) : null;
}

/** Each action, then its parameter that must be a number. */
const NUMBERS = words("command timeout_ms wait duration_ms assert_exit_code expected watch_logs timeout_ms");

/** The type that a core action demands of one of its node's values: "string", "number", or "" for any. */
export function typeWantedOf(value: Node, step: Node): string {
  const action = coreActionOf(step);
  if (!action) return "";
  // A template in a command always becomes text.
  for (let i = 0; i < action.texts.length; i++)
    if (action.texts[i] !== "cmd" && argumentOf(step, action.texts[i]) === value) return "string";
  for (let i = 0; i < NUMBERS.length; i += 2)
    if (NUMBERS[i] === action.name && argumentOf(step, NUMBERS[i + 1]) === value) return "number";
  return "";
}

export const GROUPS = words("all any none");

/** The members of an assertion that is a group. */
export function groupOf(assertion: Node): Node | null {
  for (let i = 0; i < GROUPS.length; i++) if (argumentOf(assertion, GROUPS[i])) return assertion.get(GROUPS[i]);
  return null;
}

/** The assertion that a node applies, if any. */
export function assertionOf(step: Node): Node | null {
  const name = actionOf(step);
  const applies = name === "assert_output" && !argumentOf(step, "contains") && !argumentOf(step, "match");
  return applies || name === "assert_json" ? argumentOf(step, "assert") : null;
}

function addPaths(assertion: Node, found: Node[]): void {
  const group = groupOf(assertion);
  const path = assertion.textAt("path");
  if (!group && path) found.push(path);
  const members = listItems(group);
  for (let i = 0; i < members.length; i++) addPaths(members[i], found);
}

export function jsonPathsOf(step: Node): Node[] {
  const found: Node[] = [];
  const holder = actionOf(step) === "state_read" ? step : assertionOf(step);
  if (holder) addPaths(holder, found);
  return found;
}
