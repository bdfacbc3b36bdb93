import { Recipe } from "../model/recipe";
import { Findings } from "../report/findings";
import { checkAgentFiles } from "./agent-files";
import { checkAgentMcp } from "./agent-mcp";
import { checkAgentNames } from "./agent-names";
import { checkBindings } from "./bindings";
import { checkBrlSubagent } from "./brl-subagent";
import { checkCapabilities } from "./capabilities";
import { checkChannels } from "./channels";
import { checkComputeResources } from "./compute-resources";
import { readConfiguration } from "./configuration";
import { checkCredentials } from "./credentials";
import { checkExtensions } from "./extensions";
import { checkUnreadableFiles } from "./files";
import { checkIgnoredFiles } from "./ignored-files";
import { checkInheritance } from "./inheritance";
import { checkInstallation } from "./installation";
import { checkJudges } from "./judges";
import { checkLinks } from "./links";
import { checkManifest } from "./manifest";
import { checkModels } from "./models";
import { checkPackageMcp } from "./package-mcp";
import { checkPiPackage } from "./pi-package";
import { checkPrompts } from "./prompts";
import { checkPublishing } from "./publishing";
import { checkReferences } from "./references";
import { checkResources } from "./resources";
import { checkSkills } from "./skills";
import { checkTools } from "./tools";

type Check = (recipe: Recipe, findings: Findings) => void;

const FOR_RECIPES: Check[] = [
  checkManifest,
  checkInstallation,
  checkResources,
  checkLinks,
  checkIgnoredFiles,
  checkCapabilities,
  checkChannels,
  checkPackageMcp,
  checkBindings,
  checkAgentFiles,
  checkAgentNames,
  checkInheritance,
  checkReferences,
  checkModels,
  checkTools,
  checkAgentMcp,
  checkJudges,
  checkComputeResources,
];

const FOR_PI_PACKAGES: Check[] = [checkPiPackage];

/** `checkUnreadableFiles` is last, since it goes by what the others read. */
const FOR_BOTH: Check[] = [
  checkSkills,
  checkPrompts,
  checkExtensions,
  checkBrlSubagent,
  checkPublishing,
  checkCredentials,
  checkUnreadableFiles,
];

export function applyRules(recipe: Recipe, findings: Findings): void {
  readConfiguration(recipe, findings);
  const checks = (recipe.isPiPackage ? FOR_PI_PACKAGES : FOR_RECIPES).concat(FOR_BOTH);
  for (let i = 0; i < checks.length; i++) checks[i](recipe, findings);
}
