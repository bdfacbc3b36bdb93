// Files that their author expects to be loaded, and that the host passes over without a word.

import { READS_EMPTY_LIST_AS_FOLDER } from "../../../../base/hosts";
import { lowerAscii } from "../../../../base/strings";
import { nearest } from "../../../../base/suggest";
import { quote } from "../../../../base/wording";
import { Findings } from "../../../../diagnostics/findings";
import { ERROR, NEVER, WARNING } from "../../../../diagnostics/level";
import { rule } from "../../../../diagnostics/rule";
import { Agent } from "../../../../model/agents/agent";
import { HOST_OWN_TOOLS } from "../../../../model/agents/tools";
import { Module } from "../../../../model/extensions/modules";
import { FOREIGN_SERVERS, IN_PLACE_OF_FOREIGN_SERVERS } from "../../../../model/mcp/servers";
import { Recipe, SYSTEM_PROMPT_PATH } from "../../../../model/recipe";
import { isModuleName, ResourceList, SKILL_FILE } from "../../../../model/resources/resources";
import { inPlaceOfMarkdown, Stray } from "../../../../model/resources/strays";
import { Entry, NO_ENTRIES } from "../../../../snapshot/entry";
import { folderOf, stemOf, suffixOf } from "../../../../snapshot/paths";
import { Span } from "../../../../snapshot/source";
import { appendItem, replaceNode } from "../../../../syntax/editing";
import { Node, textItems } from "../../../../syntax/node";

const IGNORED = rule(
  "package.file_ignored",
  WARNING,
  "A file looks like a resource, but its name or place keeps the host from loading it.",
  "Hosts load only the files in the usual folders or those that the manifest's patterns match, and silently skip the rest.",
);

const UNDECLARED_EXTENSIONS = rule(
  "package.extensions_undeclared",
  ERROR,
  'There are modules in "extensions", and the manifest has no "pi.extensions".',
  "The format forbids a host to load extension source that is not declared; there is no conventional folder for it.",
).softened("no agent lists a tool that only an extension could provide");

const EMPTY_LIST = rule(
  "package.folder_unused",
  WARNING,
  '"pi.skills" or "pi.prompts" is an empty list, though the folder of that name has files.',
  "An empty list loads nothing. Hosts use the folder of that name only when the key is left out.",
).early(NEVER);

export function checkIgnoredFiles(recipe: Recipe, findings: Findings): void {
  if (!recipe.manifest.isSound) return;
  checkRootFiles(recipe, findings);
  checkStrayAgents(recipe, findings);
  checkMarkdownAgents(recipe, findings);
  checkForeignServers(recipe, findings);
  checkStraySkills(recipe, findings);
  checkEmptyList(recipe, recipe.resources.skills, findings);
  checkEmptyList(recipe, recipe.resources.prompts, findings);
  checkStrayModules(recipe.strays.modules, findings);
  const pi = recipe.manifest.pi!;
  if (recipe.strays.hasUndeclaredExtensions && !recipe.manifest.hasTypoFor("extensions")) {
    findings
      .add(
        UNDECLARED_EXTENSIONS,
        pi.key!,
        'the modules in "extensions" are not loaded, since there is no "pi.extensions"',
      )
      .help('add "extensions": ["extensions"] to "pi"')
      .fix("Declare the folder", false, appendItem(pi, '"extensions": ["extensions"]'))
      .softenIf(!listsOwnTool(recipe));
  }
}

/** Whether an agent lists a tool that no host has, so that its launch depends on an extension. */
function listsOwnTool(recipe: Recipe): bool {
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const tools = recipe.agents.all[i].own.tools;
    const names = tools ? tools.included.names : <string[]>[];
    for (let j = 0; j < names.length; j++) {
      const name = names[j];
      if (!name.includes("*") && !HOST_OWN_TOOLS.includes(name) && nearest(name, HOST_OWN_TOOLS) === null) return true;
    }
  }
  return false;
}

function ignore(findings: Findings, entry: Entry, because: string, help: string): void {
  findings.add(IGNORED, Span.ofPath(entry.path), `the host does not load this: ${because}`).help(help);
}

function checkRootFiles(recipe: Recipe, findings: Findings): void {
  const rootFiles = recipe.root.child(SYSTEM_PROMPT_PATH) ? NO_ENTRIES : recipe.root.listing();
  for (let i = 0; i < rootFiles.length; i++) {
    if (lowerAscii(rootFiles[i].name) === "system.md")
      ignore(findings, rootFiles[i], "the name must be in capitals", "rename it to SYSTEM.md");
  }
  const folders = recipe.strays.judgeFolders;
  for (let i = 0; i < folders.length; i++)
    ignore(findings, folders[i], 'judges are read only from the folder "judges"', 'move its files to "judges"');
  const judges = recipe.strays.judges;
  for (let i = 0; i < judges.length; i++)
    ignore(findings, judges[i], "a judge's suffix must be in lower case", 'end its name with ".yaml"');
}

/** Names that agents refer to. A stray file of such a name is explained where the reference fails. */
function referencedNames(recipe: Recipe, ofSkills: bool): Set<string> {
  const names = new Set<string>();
  for (let i = 0; i < recipe.agents.all.length; i++) {
    const agent = recipe.agents.all[i];
    const references = textItems(ofSkills ? agent.own.skills : agent.own.subagents);
    for (let j = 0; j < references.length; j++) names.add(references[j].trimmed);
    const from = agent.fromNode;
    if (from && !ofSkills) names.add(from.trimmed);
  }
  return names;
}

function checkStrayAgents(recipe: Recipe, findings: Findings): void {
  const list = recipe.resources.agents;
  if (list.isFaulty()) return;
  const strays = recipe.strays.agents;
  if (strays.length === 0) return;
  const referenced = referencedNames(recipe, false);
  const places = new Set<string>();
  for (let i = 0; i < list.files.length; i++)
    places.add(`${folderOf(list.files[i].path)}/${suffixOf(list.files[i].path)}`);
  for (let i = 0; i < strays.length; i++) {
    const entry = strays[i].entry;
    const name = strays[i].name;
    if (name === null || !strays[i].isNearby || referenced.has(name)) continue;
    if (entry.isLink)
      ignore(
        findings,
        entry,
        "links in an agent folder are skipped",
        'match it with a glob in "pi.agents", or put a copy in its place',
      );
    // If a glob takes some files of a folder and leaves similar ones, that is on purpose.
    else if (!places.has(`${folderOf(entry.path)}/${suffixOf(entry.path)}`))
      ignore(findings, entry, 'no pattern of "pi.agents" matches it', "move or rename it, or add a pattern for it");
  }
}

/** With no agent at all, or one that names the file, an error explains it. An extension may read such files itself. */
function checkMarkdownAgents(recipe: Recipe, findings: Findings): void {
  const files = recipe.strays.markdownAgents;
  if (files.length === 0 || recipe.agents.all.length === 0 || recipe.manifest.get("pi-subagents")) return;
  if (recipe.extensions.modules.all.some(mayReadMarkdown)) return;
  const referenced = referencedNames(recipe, false);
  for (let i = 0; i < files.length; i++) {
    const name = stemOf(files[i].name);
    if (!referenced.has(name) && !recipe.agents.named(name) && !recipe.agents.inFile(name))
      ignore(findings, files[i], "it is an agent in Markdown", inPlaceOfMarkdown(files[i].path));
  }
}

function mayReadMarkdown(module: Module, _index: i32, _all: Module[]): bool {
  const source = module.source;
  return !source || source.search(0, ".md") < source.length;
}

/** The file is often for its author's own coding agent. An agent that selects a server gets an error that names it. */
function checkForeignServers(recipe: Recipe, findings: Findings): void {
  const file = recipe.root.child(FOREIGN_SERVERS);
  if (!file || recipe.manifest.setting("mcp") || recipe.manifest.hasTypoFor("mcp")) return;
  if (recipe.root.child(".claude") || recipe.root.child("CLAUDE.md")) return;
  if (!recipe.agents.all.some((agent: Agent): bool => agent.root !== null && agent.root!.has("mcp")))
    ignore(findings, file, "its servers reach no agent", IN_PLACE_OF_FOREIGN_SERVERS);
}

function checkStraySkills(recipe: Recipe, findings: Findings): void {
  const strays = recipe.strays.skills;
  if (strays.length === 0) return;
  const referenced = referencedNames(recipe, true);
  for (let i = 0; i < strays.length; i++) {
    const stray = strays[i].entry;
    if (!strays[i].isNearby || stray.name === SKILL_FILE || referenced.has(strays[i].skillFolderName)) continue;
    if (stray.isLink)
      ignore(
        findings,
        stray,
        "the search for skills does not follow links",
        'name it in "pi.skills", or put a copy in its place',
      );
    else ignore(findings, stray, "the name must be in capitals", "rename it to SKILL.md");
  }
}

function checkEmptyList(recipe: Recipe, list: ResourceList, findings: Findings): void {
  if (!list.isDeclaredEmpty || recipe.hostDoes(READS_EMPTY_LIST_AS_FOLDER)) return;
  const isSkills = list === recipe.resources.skills;
  const isFull = isSkills ? recipe.strays.skills.length > 0 : recipe.strays.hasUnusedPrompts;
  if (!isFull || (isSkills && referencedNames(recipe, true).size > 0)) return;
  const declared: Node = list.declared!;
  findings
    .add(EMPTY_LIST, declared, `"pi.${list.key}" is empty, so nothing in the folder "${list.key}" is loaded`)
    .help(`write ["${list.key}"], or remove the key`)
    .fix("Declare the folder", false, replaceNode(declared, `["${list.key}"]`));
}

function checkStrayModules(strays: Stray[], findings: Findings): void {
  for (let i = 0; i < strays.length; i++) {
    const entry = strays[i].entry;
    const index = strays[i].index;
    const suffix = suffixOf(entry.name);
    if (suffix === "mts" || suffix === "cts")
      ignore(findings, entry, `.${suffix} is not a suffix of extensions`, 'end its name with ".ts"');
    else if (!isModuleName(entry.name)) continue;
    else if (index)
      ignore(
        findings,
        entry,
        `in a folder with ${quote(index.name)}, only that file is loaded`,
        'import it there, or name it in "pi.extensions"',
      );
    else if (entry.isLink)
      ignore(findings, entry, "links in an extension folder are skipped", 'name it in "pi.extensions"');
  }
}
