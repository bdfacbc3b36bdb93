import { nearest } from "../../base/suggest";
import { quote } from "../../base/wording";
import { Findings } from "../../diagnostics/findings";
import { Severity, WARNING } from "../../diagnostics/level";
import { CATALOGUE, rule } from "../../diagnostics/rule";
import { Recipe } from "../../model/recipe";
import { mappingValues } from "../../syntax/node";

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

/** Applies `package.json#recipeCheck.rules`. Its shape is checked with the manifest's. */
export function readConfiguration(recipe: Recipe, findings: Findings): void {
  const root = recipe.manifest.root;
  const settings = mappingValues(root && recipe.options.recipeConfig ? root.dig(["recipeCheck", "rules"]) : null);
  if (settings.length === 0) return;
  const overrides = new Map<string, Severity>();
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
  findings.overrides = overrides;
}
