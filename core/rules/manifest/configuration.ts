import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { Severity, WARNING } from "../../diagnostics/level";
import { CATALOGUE, rule } from "../../diagnostics/rule";
import { Tuning } from "../../diagnostics/tuning";
import { Recipe } from "../../model/recipe";
import { IgnoreComment } from "../../syntax/ignore-comments";
import { mappingValues, Node } from "../../syntax/node";
import { checkPolicy } from "../policy/policy";
import { CommentReview, ignoreCommentsOf } from "./ignore-comments";

const UNKNOWN_RULE = rule(
  "config.rule_unknown",
  WARNING,
  '"recipeCheck.rules" names a code that does not exist.',
  "The setting has no effect.",
);

const NOT_A_WARNING = rule(
  "config.rule_not_warning",
  WARNING,
  '"recipeCheck.rules" tries to turn off an error.',
  "A recipe can never silence an error, because platforms check recipes that they do not trust.",
);

/** Applies the caller's policy, and the recipe's own settings and comments. It comes before all other rules. */
export function readConfiguration(recipe: Recipe, findings: Findings): void {
  const options = recipe.options;
  const policy = options.policy;
  const root = recipe.manifest.root;
  const settings = mappingValues(root && options.recipeConfig ? root.dig(["recipeCheck", "rules"]) : null);
  const comments = options.recipeConfig ? ignoreCommentsOf(recipe) : <IgnoreComment[]>[];
  if (!policy && settings.length === 0 && comments.length === 0) return;
  const tuning = new Tuning();
  findings.tuning = tuning;
  if (policy) tuning.policy = policy.levels;
  tuning.recipePath = options.recipePath;
  for (let i = 0; i < comments.length; i++) tuning.addComment(comments[i]);
  findings.review = new CommentReview(recipe, comments);
  readRules(settings, tuning.recipe, findings);
  if (policy) checkPolicy(recipe, policy, findings);
}

/** The shape of `recipeCheck.rules` is checked with the manifest's. */
function readRules(settings: Node[], overrides: Map<string, Severity>, findings: Findings): void {
  const codes = CATALOGUE.keys();
  for (let i = 0; i < settings.length; i++) {
    const setting = settings[i];
    const code = setting.name;
    if (!CATALOGUE.has(code)) {
      findings
        .add(UNKNOWN_RULE, setting.key!, `there is no rule ${quote(code)}`)
        .help("remove it")
        .suggest(setting.key!, nearest(code, codes));
      continue;
    }
    if (setting.text !== "off" && setting.text !== "error") continue;
    overrides.set(code, setting.text === "off" ? Severity.Off : Severity.Error);
    if (setting.text === "off" && !CATALOGUE.get(code).mayWarn) {
      findings
        .add(NOT_A_WARNING, setting.key!, `${quote(code)} is an error, and only warnings can be turned off`)
        .help("remove it");
    }
  }
}
