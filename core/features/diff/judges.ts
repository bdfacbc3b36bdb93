import { words } from "../../base/wording";
import { Recipe } from "../../model/recipe";
import { isMissionJudge, resolveJudges } from "../../model/resolved/judges";
import { Form, Value } from "../../model/resolved/value";
import { Widens } from "../../shapes/shape";
import { JUDGE } from "../../shapes/tables/judge";
import { Span } from "../../snapshot/source";
import { Change, Effect } from "./change";
import { Comparison } from "./comparison";
import { ruleFor, widens, withShapes } from "./widening";

/** A judge's keys that name a model, whose provider is compared as a grant, or only tune its requests. */
const PLAIN_JUDGE_KEYS = words("provider model fallbacks request transport");

function judgesOf(comparison: Comparison, recipe: Recipe): Value {
  for (let i = 0; i < recipe.judges.length; i++) comparison.covered.add(recipe.judges[i].entry);
  const judges = resolveJudges(recipe).items;
  const byName = Value.group();
  for (let i = 0; i < judges.length; i++)
    byName.set(judges[i].get("name")!.text, withShapes(judges[i].get("definition"), JUDGE, recipe.edition)!);
  return byName;
}

function placesOf(group: Value): Map<string, Span> {
  const places = new Map<string, Span>();
  for (let i = 0; i < group.items.length; i++) places.set(group.items[i].key, group.items[i].node!);
  return places;
}

export function compareJudges(comparison: Comparison, changes: Change[]): void {
  const before = judgesOf(comparison, comparison.before.recipe);
  const after = judgesOf(comparison, comparison.after.recipe);
  comparison.names(changes, "judge", placesOf(before), placesOf(after), Widens.WhenLosing);
  const judges = after.items;
  for (let i = 0; i < judges.length; i++) {
    const name = judges[i].key;
    const old = before.get(name);
    if (!old) {
      comparison.values(changes, "judge", `${name}: `, null, routeOf(judges[i]));
      continue;
    }
    const first = changes.length;
    comparison.values(changes, "judge", `${name}: `, old, judges[i]);
    // What only tunes an agent can silence or sway a judge, as "max_tokens: 1" does.
    for (let j = first; j < changes.length; j++)
      if (changes[j].name.includes(": ai.options")) changes[j].having(Effect.Widens);
    // A mission's judge grades no conversation.
    const wasMission = isMissionJudge(old.node!);
    if (wasMission !== isMissionJudge(judges[i].node!)) {
      const change = new Change("judge", comparison.after.mask.name(`${name}: type`), old.node, judges[i].node);
      changes.push(change.from(wasMission ? "mission" : "online", wasMission ? "online" : "mission"));
    }
  }
}

/** The settings by which a new judge may send conversations elsewhere than to the provider of its model. */
function routeOf(judge: Value): Value | null {
  const block = judge.get(judge.get("llm") ? "llm" : "ai");
  if (block) block.keep((field: Value): bool => !PLAIN_JUDGE_KEYS.includes(field.key) && !isHarmless(field));
  return block;
}

function isHarmless(value: Value): bool {
  if (value.form === Form.Group) return value.items.every((field: Value): bool => isHarmless(field));
  return !widens(ruleFor(null, value), null, value);
}
