import { hasAnyOf, lowerAscii } from "../base/strings";
import { Findings } from "../diagnostics/findings";
import { MANIFEST_PATH, Manifest } from "../model/manifest/manifest";
import { Options } from "../model/options";
import { Package } from "../model/package";
import { Recipe } from "../model/recipe";
import { isYamlName } from "../model/resources/resources";
import { Stage } from "../model/staged-load";
import { checkBrlSubagent } from "../rules/brl-subagent/definitions";
import { checkPublishing } from "../rules/distribution/publishing";
import { checkExtensions } from "../rules/extensions/factories";
import { readConfiguration } from "../rules/manifest/configuration";
import { checkPrompts } from "../rules/prompts/templates";
import { checkSkills } from "../rules/skills/skills";
import { checkNoWriteIsUnfinished } from "../rules/writes/journal";
import { Entry } from "../snapshot/entry";
import { Snapshot } from "../snapshot/snapshot";
import { mappingValues } from "../syntax/node";
import { PackageKind } from "./kind";

export type Check = (recipe: Recipe, findings: Findings) => void;

/** The rules for what any package of Pi may hold. */
const SHARED_CHECKS: Check[] = [
  checkSkills,
  checkPrompts,
  checkExtensions,
  checkBrlSubagent,
  checkPublishing,
  checkNoWriteIsUnfinished,
];

/** A kind that has a `package.json`, and whose resources Pi loads. */
export abstract class NpmPackageKind extends PackageKind {
  constructor(
    name: string,
    private readonly stages: Stage<Recipe>[][],
    private readonly checks: Check[],
  ) {
    super(name);
  }

  open(options: Options): Package {
    return new Recipe(options, this.stages);
  }

  judge(loaded: Package, findings: Findings): void {
    const recipe = loaded.asRecipe()!;
    readConfiguration(recipe, findings);
    for (let i = 0; i < this.checks.length; i++) this.checks[i](recipe, findings);
    for (let i = 0; i < SHARED_CHECKS.length; i++) SHARED_CHECKS[i](recipe, findings);
  }

  rootMarkers(): string[] {
    return [MANIFEST_PATH];
  }
}

/** The verdict on a folder whose manifest has no `pi` object, unless that tells nothing. One typo must not hide it. */
export function locateWithoutPi(snapshot: Snapshot, manifest: Manifest): string | null {
  if (!manifest.root) return manifest.file ? "unreadable" : "no";
  const values = mappingValues(manifest.root);
  for (let i = 0; i < values.length && !manifest.pi; i++) {
    const key = lowerAscii(values[i].name);
    const isNear = key.length < 3 ? hasAnyOf(key, "pi") : key.length < 4 && key.startsWith("pi");
    if (key === "pi" || (isNear && (values[i].has("agents") || hasAgentFolder(snapshot)))) return "yes";
  }
  return null;
}

export function hasAgentFolder(snapshot: Snapshot): bool {
  return holdsYaml(snapshot, "agents") || holdsYaml(snapshot, "agent") || holdsYaml(snapshot, "Agents");
}

function holdsYaml(snapshot: Snapshot, path: string): bool {
  return snapshot.listPath(path).some((entry: Entry): bool => isYamlName(entry.name));
}
