import { PI_MANIFEST_FILE } from "../../model/files/file-kinds";
import { Manifest } from "../../model/manifest/manifest";
import { SYSTEM_PROMPT_PATH } from "../../model/recipe";
import { checkJudges } from "../../rules/judges/judges";
import { checkManifest } from "../../rules/manifest/manifest";
import { checkEndpointFiles } from "../../rules/mcp/endpoint-files";
import { checkAgentMcp } from "../../rules/mcp/selections";
import { checkPackageMcp } from "../../rules/mcp/servers";
import { Snapshot } from "../../snapshot/snapshot";
import { PackageKind } from "../kind";
import { Check, hasAgentFolder, locateWithoutPi, NpmPackageKind } from "../npm-package";
import { RECIPE_STAGES } from "./model/stages";
import { checkAgentFiles } from "./rules/agents/files";
import { checkInheritance } from "./rules/agents/inheritance";
import { checkModels } from "./rules/agents/models";
import { checkAgentNames } from "./rules/agents/names";
import { checkReferences } from "./rules/agents/references";
import { checkTools } from "./rules/agents/tools";
import { checkInstallation } from "./rules/distribution/installation";
import { checkEvals } from "./rules/evals/evals";
import { checkCapabilities } from "./rules/manifest/capabilities";
import { checkChannels } from "./rules/manifest/channels";
import { checkComputeResources } from "./rules/manifest/compute-resources";
import { checkIgnoredFiles } from "./rules/resources/ignored-files";
import { checkLinks } from "./rules/resources/links";
import { checkResources } from "./rules/resources/resources";

const CHECKS: Check[] = [
  checkManifest,
  checkInstallation,
  checkResources,
  checkLinks,
  checkIgnoredFiles,
  checkCapabilities,
  checkChannels,
  checkPackageMcp,
  checkEndpointFiles,
  checkAgentFiles,
  checkAgentNames,
  checkInheritance,
  checkReferences,
  checkModels,
  checkTools,
  checkAgentMcp,
  checkJudges,
  checkEvals,
  checkComputeResources,
];

class RecipeKind extends NpmPackageKind {
  /** A plain Pi package, whose `agents` may hold Markdown, must not pass for a recipe. */
  locate(snapshot: Snapshot): string {
    // Read as npm reads it, so that a byte-order mark does not make a recipe of any package.
    const manifest = new Manifest(snapshot, PI_MANIFEST_FILE);
    const pi = manifest.pi;
    const hasAgents = hasAgentFolder(snapshot);
    if (pi && (hasAgents || pi.items.length === 0 || pi.has("agents") || manifest.hasTypoFor("agents"))) return "yes";
    const verdict = locateWithoutPi(snapshot, manifest);
    if (verdict !== null) return verdict;
    const hasPrompt = snapshot.findFile(SYSTEM_PROMPT_PATH) !== null;
    return (pi ? hasPrompt : hasAgents && (hasPrompt || mentionsPi(manifest.root!.text))) ? "doubtful" : "no";
  }
}

/** As a keyword or a dependency does. */
function mentionsPi(manifest: string): bool {
  return manifest.includes('"pi-') || manifest.includes("/pi-") || manifest.includes("@introspection-ai/");
}

export const RECIPE_KIND: PackageKind = new RecipeKind("recipe", RECIPE_STAGES, CHECKS);
