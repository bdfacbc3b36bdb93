// What the engine's own actions demand of a node.

import { nearest } from "../../../base/suggest";
import { quote, series, words } from "../../../base/wording";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { ERROR, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { isAbsolute, resolvePath } from "../../../snapshot/paths";
import { Span } from "../../../snapshot/source";
import { findJsRegexFault } from "../../../syntax/js-regex";
import { Kind, listItems, mappingValues, Node } from "../../../syntax/node";
import { argumentOf, assertionOf, coreActionOf, GROUPS, groupOf, jsonPathsOf } from "../model/core-actions";
import { hasTemplate, jsonPathKeys } from "../model/expressions";

export const MUST_FAIL = rule(
  "farmslot.step_invalid",
  ERROR,
  "A node of a core action lacks a parameter, or has a value that the action refuses.",
  "The node fails whenever it runs, whatever the manifest allows.",
).softened('a "switch" with "next" compares two fixed texts that differ');
const UNTESTED = rule(
  "farmslot.assertion_untested",
  WARNING,
  "A condition is passed over, or is one that cannot fail.",
  "farmslot passes the node without testing it. recipe-check's engine fails the node.",
);

const CONDITIONS = words("contains match assert");
const FORMS = GROUPS.concat(["operator"]);
const COMPARISON_KEYS = words("path value");
const MAX_WAIT = 60_000;
const OPERATORS = words(
  "exists not_null truthy falsy eq ne neq deep_eq one_of contains not_contains matches gt gte lt lte " +
    "length_eq length_gt length_gte length_lt length_lte",
);

export class CoreActionCheck {
  constructor(
    private readonly findings: Findings,
    /** The templates are replaced already, so what looks like one is text. */
    private readonly isFilled: bool,
    /** What a manifest's schema has refused already. */
    private readonly faulty: Set<Span> = new Set<Span>(),
  ) {}

  private refuse(node: Node, message: string, help: string): Diagnostic {
    return (this.faulty.has(node) ? this.findings.draft() : this.findings).add(MUST_FAIL, node, message).help(help);
  }

  private untested(node: Node, message: string, help: string): Diagnostic {
    return this.findings.add(this.isFilled ? MUST_FAIL : UNTESTED, node, message).help(help);
  }

  /** Only the first of these keys that is given counts. */
  private checkOnlyOne(owner: Node, keys: string[], help: string): void {
    let first: string | null = null;
    for (let i = 0; i < keys.length; i++) {
      const value = argumentOf(owner, keys[i]);
      if (!value) continue;
      if (first === null) first = keys[i];
      else this.untested(value.key!, `${quote(keys[i])} is not tested beside ${quote(first)}`, help);
    }
  }

  /** Null for a value that a template decides. */
  private settled(value: Node | null): Node | null {
    return value && (this.isFilled || !hasTemplate(value)) ? value : null;
  }

  private text(value: Node | null): Node | null {
    return value && value.isText ? this.settled(value) : null;
  }

  check(step: Node): void {
    const action = coreActionOf(step);
    if (!action) return;
    const name = action.name;
    for (let i = 0; i < action.required.length; i++) this.demand(step, action.required[i], quote(name));
    for (let i = 0; i < action.texts.length; i++) this.checkText(argumentOf(step, action.texts[i]));
    if (name === "command") {
      this.checkPath(step.get("cwd"));
      this.checkNumber(argumentOf(step, "timeout_ms"));
    } else if (name === "wait") this.checkWait(argumentOf(step, "duration_ms"));
    else if (name === "assert_exit_code") this.checkNumber(argumentOf(step, "expected"));
    else if (name === "assert_output") this.checkCondition(step);
    else if (name === "switch") this.checkSwitch(step);
    else if (name === "index_artifacts") this.checkArtifacts(this.settled(argumentOf(step, "artifacts")));
    else if (action.required.includes("path")) this.checkPath(step.get("path"));
    if (name === "watch_logs") {
      const scope = this.text(step.get("scope"));
      if (scope && scope.text !== "run" && scope.text !== "file")
        this.refuse(scope, '"scope" must be "run" or "file"', "choose one of them");
      this.checkWait(argumentOf(step, "timeout_ms"));
    }
    this.checkAssertion(this.settled(assertionOf(step)));
    const paths = jsonPathsOf(step);
    for (let i = 0; i < paths.length; i++)
      if (this.settled(paths[i]) && !jsonPathKeys(paths[i].text))
        this.refuse(paths[i], `${quote(paths[i].text)} is no JSON path`, 'write "$", or keys as in "$.items[0].id"');
  }

  private demand(owner: Node, name: string, who: string): Node | null {
    const value = argumentOf(owner, name);
    if (!value) this.refuse(owner, `${who} needs ${quote(name)}`, "add it");
    return value;
  }

  private checkText(value: Node | null): void {
    if (!value || value.isText) return;
    const help = value.isString ? "give it a value" : "write it as a string, in quotes";
    this.refuse(value, `${quote(value.name)} must be text that is not blank`, help);
  }

  private checkNumber(value: Node | null): void {
    if (value && this.settled(value) && value.kind !== Kind.Number)
      this.refuse(value, `${quote(value.name)} must be a number`, "write one, without quotes");
  }

  private checkWait(value: Node | null): void {
    if (!value || !this.settled(value)) return;
    const time = value.kind === Kind.Number ? value.number : -1;
    if (time < 0 || time > MAX_WAIT || time !== floor(time))
      this.refuse(value, `${quote(value.name)} must be a whole number from 0 to ${MAX_WAIT}`, "wait in several nodes");
  }

  private checkPath(value: Node | null): void {
    const path = this.text(value);
    if (path && (isAbsolute(path.text) || resolvePath("", path.text) === null))
      this.refuse(path, `${quote(path.text)} is not inside the project`, "write a path from the project's root");
  }

  private checkRegex(value: Node | null): void {
    const pattern = this.text(value);
    const fault = pattern ? findJsRegexFault(pattern.text) : null;
    if (fault !== null)
      this.refuse(pattern!, `this is no regex: ${fault}`, "put a backslash before a character to match it as it is");
  }

  private checkCondition(step: Node): void {
    this.checkOnlyOne(step, CONDITIONS, "give each condition a node of its own");
    if (argumentOf(step, "contains")) return;
    if (argumentOf(step, "match")) this.checkRegex(step.get("match"));
    else if (!argumentOf(step, "assert"))
      this.refuse(step, '"assert_output" has no condition', 'add "contains", "match" or "assert"');
  }

  private checkSwitch(step: Node): void {
    const next = step.get("next");
    if (!next || step.has("cases")) return;
    const value = this.text(step.get("value"));
    const other = this.text(step.get("equals"));
    this.refuse(
      next.key!,
      'a "switch" with "next" fails whenever it matches',
      'write "cases": {"match": …} and "default"',
    ).softenIf(value !== null && other !== null && value.text !== other.text);
  }

  private checkArtifacts(list: Node | null): void {
    if (list && !list.isList) this.refuse(list, '"artifacts" must be a list', "put it in brackets");
    const items = listItems(list);
    for (let i = 0; i < items.length; i++) {
      const path = items[i].isMapping ? items[i].get("path") : items[i];
      if (path && path.isText) this.checkPath(path);
      else this.refuse(items[i], 'an artifact is a path, or an object with a "path"', "name the file");
    }
  }

  private checkAssertion(assertion: Node | null): void {
    if (!assertion) return;
    if (!assertion.isMapping) {
      this.refuse(assertion, "an assertion must be an object", 'write {"path": …, "operator": …, "value": …}');
      return;
    }
    this.checkOnlyOne(assertion, FORMS, 'put both into one "all"');
    const group = groupOf(assertion);
    if (group && !group.isList && this.settled(group))
      this.refuse(group, `${quote(group.name)} must be a list of assertions`, "put it in brackets");
    const members = listItems(group);
    for (let i = 0; i < members.length; i++) this.checkAssertion(this.settled(members[i]));
    if (group) return;
    this.checkText(argumentOf(assertion, "path"));
    const operator = this.settled(this.demand(assertion, "operator", "an assertion"));
    if (!operator) return;
    const values = mappingValues(assertion);
    for (let i = 0; i < values.length; i++) {
      const meant = nearest(values[i].name, COMPARISON_KEYS);
      if (meant !== null && !assertion.has(meant)) {
        this.untested(values[i].key!, `an assertion has no ${quote(values[i].name)}`, "correct it").suggest(
          values[i].key!,
          meant,
        );
        return;
      }
    }
    if (!OPERATORS.includes(operator.text))
      this.refuse(operator, `there is no operator ${quote(operator.text)}`, `use ${series(OPERATORS, "or")}`).suggest(
        operator,
        nearest(operator.text, OPERATORS),
      );
    else if (operator.text === "matches") {
      this.checkText(this.demand(assertion, "value", '"matches"'));
      this.checkRegex(assertion.get("value"));
    } else if (operator.text === "ne" || operator.text === "neq") {
      const value = assertion.get("value");
      if (!value) this.untested(operator, `${quote(operator.text)} has nothing to compare with`, 'add "value"');
      else if (value.isMapping || value.isList)
        this.untested(operator, "any two lists or objects count as different", 'use "deep_eq" inside "none"');
    }
  }
}
