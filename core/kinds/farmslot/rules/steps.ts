// One node by itself, in a recipe or as an action's example.

import { Char } from "../../../base/chars";
import { findChar, lowerAscii } from "../../../base/strings";
import { quote, words } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { rule, tableRule } from "../../../diagnostics/rule";
import { mappingValues, Node } from "../../../syntax/node";
import { actionOf } from "../model/core-actions";
import { Fitting } from "./parameters";

const VAGUE_INTENT = rule(
  "farmslot.intent_invalid",
  ERROR,
  'An "intent" only repeats its node or its action, or names the mechanism of a "ui" action.',
  "farmslot refuses an intent that does not say why a step is taken.",
);

export const OFFICIAL_ACTIONS = words(
  "command wait assert_file assert_json assert_exit_code assert_output state_read watch_logs index_artifacts call " +
    "switch manual end ui.navigate ui.press ui.key_press ui.set_input ui.scroll ui.scroll_to ui.swipe ui.pan ui.drag " +
    "ui.long_press ui.wait_for ui.screenshot ui.capture_surface app.status app.lifecycle app.hud app.trace cdp.target " +
    "cdp.storage cdp.network cdp.emulation cdp.metrics cdp.trace",
);
/** The intents that farmslot is known to refuse as saying nothing. */
const STOCK_INTENTS = OFFICIAL_ACTIONS.concat(words("run click payload")).map<string>((term: string): string =>
  plain(term),
);
const REPEATED_KEYS = words("action selector test_id ref");
/** Actions, each with a first word that it refuses. */
const MECHANISMS = words("ui.press:click ui.press:press ui.press:tap ui.screenshot:capture ui.wait_for:wait");
const LOCATORS: string[] = [" css ", " selector ", " selectors ", " test id ", " test ids "];
const STEP_KEYS = words("action intent proves next cases default visual_review");

function plain(text: string): string {
  return lowerAscii(text).replaceAll("_", " ").replaceAll("-", " ").trim();
}

/** Whether an action has no schema, as the engine itself runs it. */
export function isControl(action: string): bool {
  return action === "call" || action === "end";
}

function parametersOf(step: Node): Node[] {
  return mappingValues(step).filter((value: Node): bool => !STEP_KEYS.includes(value.name));
}

/** `code` is that of the file's table. */
export function checkStep(step: Node, code: string, findings: Findings): void {
  const action = actionOf(step);
  const intent = step.textAt("intent");
  const problem = intent && action !== "end" ? faultOfIntent(plain(intent.text), step, action) : null;
  if (problem !== null) findings.add(VAGUE_INTENT, intent!, `this intent ${problem}`).help("say what the step is for");
  if (isControl(action)) return;
  if (step.has("cases") !== step.has("default") && !(step.has("cases") && step.has("next")))
    findings
      .add(tableRule(code), step, 'a node has "cases" and "default" together, or neither')
      .help('add the other, or use "next" alone');
  if ((action === "ui.pan" || action === "ui.drag") && step.has("path") === step.has("delta"))
    findings.add(tableRule(code), step, `${quote(action)} takes exactly one of "path" and "delta"`).help("give one");
}

function faultOfIntent(intent: string, step: Node, action: string): string | null {
  if (intent === plain(step.name)) return "only repeats the node's id";
  for (let i = 0; i < REPEATED_KEYS.length; i++) {
    const value = step.textAt(REPEATED_KEYS[i]);
    if (value && intent === plain(value.text)) return `only repeats ${quote(value.name)}`;
  }
  if (STOCK_INTENTS.includes(intent)) return "is a stock term";
  if (!action.startsWith("ui.")) return null;
  if (MECHANISMS.includes(`${action}:${intent.slice(0, findChar(intent, Char.Space))}`))
    return "begins with the mechanism";
  for (let i = 0; i < LOCATORS.length; i++)
    if (` ${intent} `.includes(LOCATORS[i])) return "speaks of how an element is found";
  return null;
}

/** Holds a node against its action's entry in a manifest. Only a run knows its `adapter`. */
export function checkAgainst(step: Node, declaration: Node, fitting: Fitting, adapter: string | null = null): void {
  const schema = declaration.mapping("schema");
  const added = adapter !== null ? declaration.dig(["adapter_schemas", adapter]) : null;
  const parameters = parametersOf(step);
  const own: Node[] = [];
  for (let i = 0; i < parameters.length; i++)
    if (
      !added ||
      !added.dig(["properties", parameters[i].name]) ||
      (schema && schema.dig(["properties", parameters[i].name]))
    )
      own.push(parameters[i]);
  if (schema) fitting.checkAll(own, step, schema, !fitting.isFilled && declaration.has("adapter_schemas"));
  if (added) fitting.checkAll(parameters, step, added, true);
  const results = declaration.get("result_cases");
  const cases = mappingValues(results ? step.get("cases") : null);
  for (let i = 0; i < cases.length; i++) {
    if (fitting.lists.of(results!).has(cases[i].name)) continue;
    fitting
      .report(cases[i].key!, `${quote(declaration.name)} has no result ${quote(cases[i].name)}`)
      .related(results!, "its results")
      .help("remove the case");
  }
}
