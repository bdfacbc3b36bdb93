// A recipe that only its syntax took for 0.13 may be valid in 0.27 too, and mean something else there.

import { Edition, editionName } from "../../../base/editions";
import { quote } from "../../../base/wording";
import { Diagnostic, Related } from "../../../diagnostics/diagnostic";
import { Findings, OUTDATED } from "../../../diagnostics/findings";
import { NEVER, WARNING } from "../../../diagnostics/level";
import { rule } from "../../../diagnostics/rule";
import { Agent } from "../../../model/agents/agent";
import { Recipe } from "../../../model/recipe";
import { Difference, differencesBetween, meaningOf } from "../../../model/resolved/differences";
import { Form, Value } from "../../../model/resolved/value";
import { byPath, ResourceList } from "../../../model/resources/resources";
import { Resource } from "../../../snapshot/resource";
import { appendItem } from "../../../syntax/editing";
import { Kind, Node } from "../../../syntax/node";
import { Report } from "../../checking/report";

const AMBIGUOUS = rule(
  "edition.ambiguous",
  NEVER,
  "The recipe is valid in editions 0.13 and 0.27, means different things in them, and does not say which it is for.",
  "Inheritance and lists of resources changed their meaning after 0.13, with no change of syntax.",
).early(WARNING);

export const CHOOSE_EDITION =
  'pin "recipeCheck": {"edition": "0.13"} or {"edition": "0.27"} in package.json, or give the edition as an option';

const MAX_CONTRASTS = 6;
/** The rule on inheritance passes over much larger blocks. */
const PLAIN_BLOCK_BYTES = 1024;

/** Cheap, and true of every recipe that `contrast` finds something in. */
export function mayReadDifferently(report: Report, findings: Findings): bool {
  if (!findings.looksDated) return false;
  const agents = report.recipe.agents.all;
  // Its form in 0.13 is one that 0.27 refuses.
  if (agents.some((agent: Agent): bool => agent.own.mcp !== null)) return false;
  return (
    findings.tuning !== null ||
    report.diagnostics.some((found: Diagnostic): bool => found.rule === OUTDATED) ||
    agents.some((agent: Agent): bool => agent.isBase && isLarge(agent.own.modelBlock))
  );
}

function isLarge(block: Node | null): bool {
  return block !== null && block.end - block.start > PLAIN_BLOCK_BYTES;
}

/** The first few places where two readings of one recipe differ, each with how. */
export function contrast(early: Recipe, later: Recipe): Related[] {
  const found: Related[] = [];
  const lists = early.resources.all;
  for (let i = 0; i < lists.length; i++) contrastLists(lists[i], later.resources.all[i], found);
  // An agent differs where its base does, and that is said there.
  const seen = new Set<string>();
  const agents = early.agents.all.slice(0).sort((a: Agent, b: Agent): i32 => a.depth - b.depth);
  for (let i = 0; i < agents.length && found.length < MAX_CONTRASTS; i++) {
    const agent = agents[i];
    const twin = later.agents.named(agent.name);
    const isRead = agent.base !== null && (agent.own.modelName !== null || agent.own.instructions !== null);
    if (!twin || !isRead) continue;
    const differences = differencesBetween(meaningOf(early, agent), meaningOf(later, twin));
    for (let j = 0; j < differences.length && found.length < MAX_CONTRASTS; j++) {
      const difference = differences[j];
      const isPrompt = difference.path.startsWith("systemInstructions");
      const own = isPrompt ? agent.own.instructions : agent.own.modelName;
      const how = `${difference.path} is ${shown(difference.before)} in 0.13, and ${shown(difference.after)} in 0.27`;
      if (own && !seen.has(how) && !isSpacing(difference))
        found.push(new Related(isPrompt ? own.key! : own, `for ${quote(agent.name)}, ${how}`));
      seen.add(how);
    }
  }
  return found;
}

/** A base with blank instructions adds only a blank line. */
function isSpacing(difference: Difference): bool {
  const before = difference.before;
  const after = difference.after;
  return (
    before !== null &&
    after !== null &&
    before.form === Form.Prose &&
    before.toString().trim() === after.toString().trim()
  );
}

/** A value that a host passes on unread may be a credential, unless it is a number. */
function shown(value: Value | null): string {
  if (!value) return "not set";
  if (value.form === Form.Written) return value.node!.kind === Kind.Number ? value.node!.asKey : "set";
  return value.form >= Form.List ? "set" : quote(value.toString());
}

function contrastLists(early: ResourceList, later: ResourceList, found: Related[]): void {
  const declared = early.declared;
  const key = `"pi.${early.key}"`;
  if (!declared) return;
  if (early.files.length !== later.files.length)
    found.push(new Related(declared, `${key} loads the folder "${early.key}" in 0.13, and nothing in 0.27`));
  // Only extensions act on each other.
  else if (early.key === "extensions" && !isSorted(later.files))
    found.push(new Related(declared, `${key} loads in order of path in 0.13, and in the order written in 0.27`));
}

function isSorted(files: Resource[]): bool {
  for (let i = 1; i < files.length; i++) if (byPath(files[i - 1], files[i]) > 0) return false;
  return true;
}

export function describeAmbiguity(contrasts: Related[]): string {
  return `the recipe is valid as 0.13 and as 0.27, and they read it differently: ${contrasts[0].message}`;
}

export function reportAmbiguity(recipe: Recipe, contrasts: Related[], findings: Findings): void {
  const diagnostic = findings.add(AMBIGUOUS, contrasts[0].span, describeAmbiguity(contrasts)).help(CHOOSE_EDITION);
  for (let i = 1; i < contrasts.length; i++) diagnostic.related(contrasts[i].span, contrasts[i].message);
  if (!recipe.options.recipeConfig) return;
  offerPin(diagnostic, recipe.manifest.root!, Edition.Early);
  offerPin(diagnostic, recipe.manifest.root!, Edition.Baseline);
}

function offerPin(diagnostic: Diagnostic, manifest: Node, edition: Edition): void {
  const config = manifest.get("recipeCheck");
  const pin = `"edition": "${editionName(edition)}"`;
  const edit = config ? appendItem(config, pin) : appendItem(manifest, `"recipeCheck": { ${pin} }`);
  diagnostic.choice(`Pin edition ${editionName(edition)}`, edit);
}
