// Whether the package behind each provider of `pi.channels`, `pi.documents` and their like will be there.

import { HAS_CAPABILITIES, SUPPLIES_COMPANIONS } from "../../../../base/hosts";
import { nearest } from "../../../../base/suggest";
import { quote, quotedSeries, words } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { tableRule } from "../../../../diagnostics/rule";
import { isCompanion, PROVIDER_PREFIX } from "../../../../model/manifest/manifest";
import { Recipe } from "../../../../model/recipe";
import { SEARCH_PROVIDERS } from "../../../../shapes/tables/capabilities";
import { listItems, Node } from "../../../../syntax/node";

class Capability {
  readonly builtIn: string[];

  constructor(
    readonly key: string,
    /** The key that names an entry's provider. */
    readonly identity: string,
    builtIn: string,
    /** Other providers are found in a package of this name and theirs; without it they need `package`. */
    readonly packageStem: string = "",
  ) {
    this.builtIn = words(builtIn);
  }
}

const CAPABILITIES: Capability[] = [
  new Capability("channels", "provider", "slack", "channel-"),
  new Capability("documents", "format", "docx html pdf", "documents-"),
  new Capability("productivity", "provider", "google microsoft", "productivity-"),
  new Capability("search", "provider", SEARCH_PROVIDERS),
  new Capability("issues", "provider", "linear jira introspection"),
  new Capability("signature", "provider", "docusign"),
];

export function checkCapabilities(recipe: Recipe, findings: Findings): void {
  if (!recipe.manifest.isSound || !recipe.hostDoes(HAS_CAPABILITIES)) return;
  for (let i = 0; i < CAPABILITIES.length; i++) {
    const key = CAPABILITIES[i].key;
    const entries = listItems(
      key === "channels" || recipe.hostDoes(SUPPLIES_COMPANIONS) ? recipe.manifest.setting(key) : null,
    );
    for (let j = 0; j < entries.length; j++) checkProvider(recipe, CAPABILITIES[i], entries[j], findings);
  }
}

function checkProvider(recipe: Recipe, capability: Capability, entry: Node, findings: Findings): void {
  const provider = entry.textAt(capability.identity);
  const own = entry.get("package");
  if (!provider || (own && !own.isText)) return;
  const isBuiltIn = !own && capability.builtIn.includes(provider.trimmed);
  if (isBuiltIn && capability.key !== "channels") return;
  const rule = tableRule(`pi.${capability.key}_invalid`);
  const meant = !own && !isBuiltIn ? nearest(provider.trimmed, capability.builtIn) : null;
  if (!own && capability.packageStem === "") {
    findings
      .add(rule, provider, `there is no built-in provider ${quote(provider.trimmed)}`)
      .help(`use ${quotedSeries(capability.builtIn, "or")}, or name your own with "package"`)
      .suggest(provider, meant);
    return;
  }
  const name = own ? own.trimmed : PROVIDER_PREFIX + capability.packageStem + provider.trimmed;
  const range = recipe.manifest.dependency(name);
  if (range && range.isText && range.parent!.name !== "optionalDependencies") return;
  if (isCompanion(name) && recipe.hostDoes(SUPPLIES_COMPANIONS)) {
    if (isBuiltIn) findings.newer(provider, `${quote(name)} unless it is a dependency`);
    return;
  }
  findings
    .add(
      rule,
      own ? own : provider,
      `${quote(provider.trimmed)} needs the package ${quote(name)}, which is not a dependency`,
    )
    .help('add it to "dependencies", with a version')
    .suggest(provider, meant);
}
