// An action manifest.

import { quote } from "../../../base/wording";
import { Findings } from "../../../diagnostics/findings";
import { tableRule } from "../../../diagnostics/rule";
import { NameSet } from "../../../model/agents/allow-list";
import { NodeIndex } from "../../../rules/node-index";
import { KEBAB } from "../../../shapes/formats";
import { Span } from "../../../snapshot/source";
import { listHas, listItems, mappingValues, Node, textItems } from "../../../syntax/node";
import { MANIFEST_INVALID } from "../tables";
import { checkRootSchema, Fitting } from "./parameters";
import { checkAgainst, checkStep, isControl, OFFICIAL_ACTIONS } from "./steps";

function refuse(span: Span, message: string, help: string, findings: Findings): void {
  findings.add(tableRule(MANIFEST_INVALID), span, message).help(help);
}

/** Words of lower-case letters and digits, at least two, joined by `.`, `_` or `-`. */
function isCustomName(name: string): bool {
  const joined = name.replaceAll(".", "-").replaceAll("_", "-");
  return joined.includes("-") && KEBAB.test(joined);
}

export function checkActions(manifest: Node, findings: Findings): void {
  const actions = NodeIndex.of(manifest.get("actions"));
  const entries = mappingValues(manifest.get("actions"));
  const fitting = new Fitting(findings);
  for (let i = 0; i < entries.length && !findings.isFull; i++)
    if (entries[i].isMapping) checkAction(entries[i], fitting, findings);
  const observers = listItems(manifest.get("observers"));
  for (let i = 0; i < observers.length; i++) {
    const observed = textItems(observers[i].get("default_for"));
    for (let j = 0; j < observed.length; j++) {
      if (!actions.has(observed[j].text) || isControl(observed[j].text))
        refuse(
          observed[j],
          `${quote(observed[j].text)} cannot be observed`,
          'name a declared action other than "call" and "end"',
          findings,
        );
    }
  }
}

function checkAction(entry: Node, fitting: Fitting, findings: Findings): void {
  const name = entry.name;
  const key = entry.key!;
  const isOfficial = OFFICIAL_ACTIONS.includes(name);
  if (!isOfficial && !isCustomName(name))
    refuse(
      key,
      `${quote(name)} is neither an official action nor a name of your own`,
      'write lower-case words joined by ".", as in "shop.checkout"',
      findings,
    );
  else if (!isOfficial && !entry.has("execution_capabilities"))
    refuse(key, 'an action of your own needs "execution_capabilities"', "add it; [] means none", findings);
  const schema = entry.get("schema");
  if (!schema && !isControl(name)) refuse(key, `${quote(name)} has no "schema"`, "declare its parameters", findings);
  checkRootSchema(schema, false, findings);
  if (
    name === "ui.scroll_to" &&
    schema &&
    !(demandsString(schema, "surface_test_id") && demandsString(schema, "target_test_id"))
  )
    refuse(
      schema.key!,
      '"ui.scroll_to" must require the strings "surface_test_id" and "target_test_id"',
      "declare and require both",
      findings,
    );

  const adapters = new NameSet(entry.get("adapters"));
  const byAdapter = mappingValues(entry.get("adapter_schemas"));
  for (let i = 0; i < byAdapter.length; i++) {
    checkRootSchema(byAdapter[i], true, findings);
    if (!adapters.has(byAdapter[i].name))
      refuse(
        byAdapter[i].key!,
        `${quote(byAdapter[i].name)} is not among the action's "adapters"`,
        "add it there",
        findings,
      );
  }
  const examples = listItems(entry.get("examples"));
  for (let i = 0; i < examples.length; i++) {
    const action = examples[i].textAt("action");
    if (action && action.text !== name)
      refuse(action, `this is no example of ${quote(name)}`, "use that action", findings);
    else if (action) {
      checkStep(examples[i], MANIFEST_INVALID, findings);
      if (!isControl(name)) checkAgainst(examples[i], entry, fitting);
    }
  }
}

function demandsString(schema: Node, name: string): bool {
  const type = schema.dig(["properties", name, "type"]);
  return type !== null && type.text === "string" && listHas(schema.get("required"), name);
}
