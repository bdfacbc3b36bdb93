// The actions that the engine has itself, whatever a manifest says of them.

import { words } from "../../../base/wording";
import { listItems, Node } from "../../../syntax/node";

export class CoreAction {
  constructor(
    readonly name: string,
    readonly required: string[],
    /** The parameters that must be text, if they are given. */
    readonly texts: string[],
    readonly outputs: string[],
  ) {}
}

function action(name: string, required: string, texts: string, outputs: string): CoreAction {
  return new CoreAction(name, required === "" ? [] : words(required), texts === "" ? [] : words(texts), words(outputs));
}

const CORE_ACTIONS: CoreAction[] = [
  action("command", "cmd", "cmd cwd", "exitCode stdout stderr"),
  action("wait", "duration_ms", "", "durationMs"),
  action("assert_exit_code", "source", "source", "source expected actual"),
  action("assert_output", "source", "source stream contains match", "source stream contains match assertion"),
  action("assert_file", "path", "path contains", "path sizeBytes contains matched"),
  action("assert_json", "path assert", "path", "path assertion"),
  action("state_read", "source", "source path", "source path value"),
  action("switch", "value equals", "value equals", "matched value expected"),
  action("watch_logs", "path", "path contains scope", "path matched scope offset bytesScanned"),
  action("index_artifacts", "artifacts", "", "artifacts"),
  action("manual", "", "instruction", "manual instruction"),
  action("call", "", "", "ref status outputs"),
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

const GROUPS = words("all any none");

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
