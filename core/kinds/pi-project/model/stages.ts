// How a project is loaded.

import { Edition } from "../../../base/editions";
import { PI_IN_PROJECT } from "../../../base/hosts";
import { words } from "../../../base/wording";
import { DataFile } from "../../../model/files/data-file";
import { OTHER_JSON } from "../../../model/files/file-kinds";
import { EditionChoice } from "../../../model/manifest/edition";
import { PackageMcp } from "../../../model/mcp/servers";
import { beginPlainLoad, loadThemes, prefetch } from "../../../model/plain-pi/stages";
import { Recipe } from "../../../model/recipe";
import { findSkillLinks } from "../../../model/skills/links";
import { Stage } from "../../../model/staged-load";
import { loadModules, loadSkillsAndPrompts, surveyCode } from "../../../model/stages";
import { Reader, SubagentSearch } from "../../../model/subagents/subagents";
import { gitIgnoreFiles } from "../../../snapshot/ignore";
import { joinPath } from "../../../snapshot/paths";
import { Snapshot } from "../../../snapshot/snapshot";
import { Comments } from "../../../syntax/json";
import { mappingValues, Node } from "../../../syntax/node";
import { MCP } from "../tables";
import { findHomes, Home, readConfig } from "./home";
import { Project } from "./project";
import { ResourceSearch } from "./resources";

const AS_PROJECT = new EditionChoice(Edition.Latest, "it is a Pi project, not a recipe");

const ADAPTER = "pi-mcp-adapter";
/** Keys that only the adapter reads, of the file and of a server. People write `disabled` without it too. */
const ADAPTER_KEYS = words("settings imports claudePlugins");
const ADAPTER_SERVER_KEYS = words(
  "lifecycle directTools includeTools excludeTools idleTimeout requestTimeoutMs bearerToken bearerTokenEnv exposeResources toolPrefix socket",
);

export const PROJECT_STAGES: Stage<Recipe>[][] = [
  [loadHomes, loadMcp, findFiles, prefetch, loadSkillsAndPrompts, loadThemes, loadSubagents],
  [loadModules, surveyCode],
  [findSkillLinks, findLogins, closeFiles],
];

function loadHomes(recipe: Recipe, snapshot: Snapshot): void {
  beginPlainLoad(recipe, snapshot, PI_IN_PROJECT, AS_PROJECT);
  recipe.mcp = new PackageMcp(snapshot, recipe.manifest);
  const homes = findHomes(snapshot);
  (recipe as Project).homes = homes;
  recipe.rebindsKeys = homes.some((home: Home): bool => home.keybindings !== null);
}

function loadMcp(recipe: Recipe, snapshot: Snapshot): void {
  const homes = (recipe as Project).homes;
  const isDeclared = homes.some((home: Home): bool => home.declares(ADAPTER, `/${ADAPTER}`));
  for (let i = 0; i < homes.length; i++) {
    const home = homes[i];
    const path = joinPath(home.path, "mcp.json");
    const file = readConfig(snapshot, path, MCP);
    const manifest = file ? snapshot.readPath(joinPath(home.path, "package.json")) : null;
    const isInstalled = manifest !== null && manifest.text.includes(`"${ADAPTER}"`);
    home.hasMcpAdapter = file !== null && (isDeclared || isInstalled || hasAdapterKeys(file.partial));
    home.mcp = home.hasMcpAdapter ? readConfig(snapshot, path, MCP, Comments.LinesAndBlocks) : file;
  }
}

function hasAdapterKeys(root: Node | null): bool {
  if (!root) return false;
  return (
    root.items.some((value: Node): bool => ADAPTER_KEYS.includes(value.name)) ||
    mappingValues(root.get("mcpServers")).some(
      (server: Node): bool => server.items.some((value: Node): bool => ADAPTER_SERVER_KEYS.includes(value.name)),
    )
  );
}

function findFiles(recipe: Recipe, snapshot: Snapshot): void {
  const project = recipe as Project;
  const search = new ResourceSearch(snapshot).run(project.homes);
  project.resources = search.resources;
  project.idleEntries = search.idle;
}

function loadSubagents(recipe: Recipe, snapshot: Snapshot): void {
  const project = recipe as Project;
  const homes = project.homes;
  const byLines = homes.some((home: Home): bool => home.declares("pi-subagents", "nicobailon/pi-subagents"));
  const asYaml = homes.some((home: Home): bool => home.declares("@tintinweb/pi-subagents", "tintinweb/pi-subagents"));
  project.reader = (byLines ? Reader.ByLines : Reader.Unknown) | (asYaml ? Reader.AsYaml : Reader.Unknown);
  const search = new SubagentSearch(snapshot, project.reader);
  for (let i = 0; i < homes.length; i++) search.add(joinPath(homes[i].path, "agents"));
  if (byLines || asYaml) search.add(".agents/agents");
  if (byLines) search.add(".agents", true);
  project.markdownAgents = search.found;
}

/** An agent directory that Pi has run in, outside a repository, is where credentials belong. */
function isPrivate(snapshot: Snapshot, home: Home): bool {
  return home.isAgentDirectory && snapshot.find(joinPath(home.path, "sessions")) !== null && !snapshot.find(".git");
}

function findLogins(recipe: Recipe, snapshot: Snapshot): void {
  const project = recipe as Project;
  project.committedLogins = [];
  for (let i = 0; i < project.homes.length; i++) {
    const home = project.homes[i];
    const path = joinPath(home.path, "auth.json");
    const entry = snapshot.findFile(path);
    if (!entry || isPrivate(snapshot, home)) continue;
    if (recipe.options.gitIgnored.includes(entry.path) || gitIgnoreFiles(snapshot).ignores(entry.path, false)) continue;
    // Until the ignore files are supplied, a private file looks committed.
    if (!snapshot.isInterrupted) project.committedLogins.push(DataFile.read(snapshot, entry, OTHER_JSON));
  }
}

/** Leaves out the credentials in files that stay private, and those of an auth.json, which has its own diagnostic. */
function closeFiles(recipe: Recipe, snapshot: Snapshot): void {
  const homes = (recipe as Project).homes;
  recipe.closeFiles(snapshot);
  const literals = recipe.credentials.literals;
  for (let i = 0; i < homes.length; i++) {
    const spared = joinPath(homes[i].path, isPrivate(snapshot, homes[i]) ? "" : "auth.json");
    let kept = 0;
    for (let j = 0; j < literals.length; j++) {
      const path = literals[j].span.source.path;
      if (!path.startsWith(spared) && !recipe.options.gitIgnored.includes(path)) literals[kept++] = literals[j];
    }
    literals.length = kept;
  }
}
