// What Pi's own loaders, and those of the two subagent extensions, make of projects. Run through `askHost`.
// None of these calls runs an extension or reaches a server.

import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { installed, load, PI } from "../../setup/in-host.js";

export type Files = Record<string, string | null>;

export interface Question {
  projects: Files[];
  /** The folders of pi-subagents and @tintinweb/pi-subagents. */
  readers: [string, string];
}

export interface Loaded {
  /** What was refused or dropped. */
  losses: string[];
  /** What Pi took, though its schema does not allow it or nothing is there. */
  oddities: string[];
  /** Absent if the settings were not fit to be followed. */
  counts?: { extensions: number; skills: number; prompts: number };
}

const LISTS = ["extensions", "skills", "prompts", "themes"];

/** A copy beside the host's packages, which it imports. */
function loadReader(folder: string, module: string) {
  const copy = mkdtempSync(join(tmpdir(), "reader-"));
  cpSync(folder, copy, { recursive: true });
  symlinkSync(installed(""), join(copy, "node_modules"), "junction");
  return import(pathToFileURL(join(copy, module)).href);
}

const { projects, readers }: Question = JSON.parse(readFileSync(0, "utf8"));
const { SettingsManager } = await load(`${PI}/core/settings-manager.js`);
const { DefaultPackageManager } = await load(`${PI}/core/package-manager.js`);
const { loadSkills } = await load(`${PI}/core/skills.js`);
const { loadPromptTemplates } = await load(`${PI}/core/prompt-templates.js`);
const { loadMcpConfig } = await load(`${PI}/extensions/mcp/config.js`);
const { ModelRuntime } = await load(`${PI}/core/model-runtime.js`);
const { KeybindingsManager } = await load(`${PI}/core/keybindings.js`);
const { stripJsonComments } = await load(`${PI}/utils/json.js`);
const { discoverAgents } = await loadReader(readers[0], "src/agents/agents.js");
const { loadCustomAgents } = await loadReader(readers[1], "dist/custom-agents.js");
const { default: Ajv } = (await load("ajv/dist/2020.js")).default;
const fitsSchema = new Ajv({ strict: false }).compile(
  JSON.parse(readFileSync(installed(`${PI}/../schemas/settings.schema.json`), "utf8")),
);

function isListOfPaths(list: unknown): boolean {
  return list == null || (Array.isArray(list) && list.every((item) => typeof item === "string"));
}

/** Pi takes each character of a string for a path, and would search the whole disk. It never gets one from here. */
function hasSoundLists({ packages, ...settings }: Record<string, unknown>): boolean {
  const entries = packages ?? [];
  if (!Array.isArray(entries)) return false;
  const filters = entries.filter((entry) => typeof entry !== "string");
  // Once a package is installed, Pi fails on a filter that is null.
  const isUnfit = (entry: Record<string, unknown> | null) =>
    typeof entry?.source !== "string" || LISTS.some((key) => entry[key] === null);
  if (filters.some(isUnfit)) return false;
  return [settings, ...filters].every((holder) => LISTS.every((key) => isListOfPaths(holder[key])));
}

async function loadResources(cwd: string, agentDir: string, found: Loaded): Promise<string[]> {
  const settingsManager = SettingsManager.create(cwd, agentDir);
  for (const { scope } of settingsManager.drainErrors()) found.losses.push(`${scope} settings`);
  const settings = settingsManager.getProjectSettings();
  if (![settings, settingsManager.getGlobalSettings()].every(hasSoundLists)) {
    found.losses.push("a list of the settings");
    return [];
  }
  const withoutNulls = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== null));
  if (!fitsSchema(withoutNulls)) found.oddities.push("settings against their schema");
  const sources: string[] = (settings.packages ?? []).map((entry: { source?: string }) => entry.source ?? entry);
  for (const entry of [...LISTS.flatMap((key) => settings[key] ?? []), ...sources]) {
    const path = resolve(cwd, ".pi", entry);
    if (entry.startsWith("~") || relative(cwd, path).startsWith("..")) throw new Error(`${entry} leaves the project`);
    if (!/^([!+-]|npm:|git:|https:|$)|[*?]/.test(entry) && !existsSync(path)) found.oddities.push(`no ${entry}`);
  }
  const resolved = await new DefaultPackageManager({ cwd, agentDir, settingsManager }).resolve(async () => "skip");
  const own = (key: string): string[] =>
    (resolved[key] as { path: string; enabled: boolean; metadata: { origin: string; source: string } }[])
      .filter(({ enabled, metadata }) => enabled && metadata.origin === "top-level" && metadata.source !== "builtin")
      .map(({ path }) => path);
  const common = { cwd, agentDir, includeDefaults: false };
  const { skills, diagnostics } = loadSkills({ ...common, skillPaths: own("skills") });
  const prompts = loadPromptTemplates({ ...common, promptPaths: own("prompts") });
  const isLoaded = (path: string) => skills.some(({ filePath }: { filePath: string }) => filePath === path);
  let collisions = 0;
  for (const { type, path, message } of [...diagnostics, ...prompts.diagnostics]) {
    if (type === "collision") collisions++;
    (type === "collision" || isLoaded(path) ? found.oddities : found.losses).push(`${relative(cwd, path)}: ${message}`);
  }
  // An empty source makes a package of `.pi` itself, whose resources then count as that package's.
  if (!sources.includes(""))
    found.counts = {
      extensions: own("extensions").length,
      skills: skills.length + collisions,
      prompts: own("prompts").length,
    };
  return sources;
}

async function loadConfiguration(cwd: string, agentDir: string, sources: string[], found: Loaded): Promise<void> {
  const errors: string[] = loadMcpConfig({ cwd, agentDir, projectTrusted: true }).errors;
  if (sources.includes("npm:pi-mcp-adapter") && !suitsAdapter(join(cwd, ".pi/mcp.json"))) found.losses.push("mcp.json");
  if (!sources.includes("npm:pi-mcp-adapter"))
    for (const error of errors) if (!isSoundOverride(cwd, error)) found.losses.push(error.replaceAll(cwd, ""));
  const modelsPath = join(agentDir, "models.json");
  const store = { authPath: join(tmpdir(), "auth.json"), modelsStorePath: join(tmpdir(), "store.json") };
  const error =
    existsSync(modelsPath) && (await ModelRuntime.create({ modelsPath, ...store, refreshOnCreate: false })).getError();
  if (error) found.losses.push(error.replaceAll(cwd, ""));
  const keysPath = join(agentDir, "keybindings.json");
  const keys = KeybindingsManager.loadFromFile(keysPath);
  if (keys.error) found.losses.push("keybindings");
  else if (existsSync(keysPath) && Object.keys(keys.bindings).length < Object.keys(readJson(keysPath)).length)
    found.oddities.push("a dropped key");
}

/** The adapter is not run. It takes any servers, in JSON with comments and trailing commas. */
function suitsAdapter(path: string): boolean {
  try {
    JSON.parse(stripJsonComments(readFileSync(path, "utf8").replace(/^\ufeff|\/\*.*?\*\//g, "")) || "{}");
    return true;
  } catch {
    return !existsSync(path);
  }
}

function readJson(path: string) {
  return JSON.parse(readFileSync(path, "utf8").replace(/^\ufeff/, ""));
}

/** It changes a server of the user's, who has none here. */
function isSoundOverride(cwd: string, error: string): boolean {
  const name = /server "(.*)" needs "command" or "url", or a global server/.exec(error)?.[1];
  const server = name !== undefined && readJson(join(cwd, ".pi/mcp.json")).mcpServers[name];
  return server && Object.keys(server).length === 0;
}

function loadSubagents(cwd: string, files: Files, sources: string[], found: Loaded): void {
  const paths = Object.keys(files).filter((path) => /^\.pi\/agents\/[^/]+\.md$/.test(path));
  const droppedBy = (read: () => string[]): string[] => {
    try {
      const kept = read().map((path) => relative(cwd, path));
      return paths.filter((path) => !kept.includes(path));
    } catch {
      return paths;
    }
  };
  if (paths.length === 0) return;
  const byLines = droppedBy(() =>
    discoverAgents(cwd, "project", undefined, { globalNpmRoot: null }).agents.map(
      ({ filePath }: { filePath: string }) => filePath,
    ),
  );
  const asYaml = droppedBy(() => [...loadCustomAgents(cwd).values()].map(({ sourcePath }) => sourcePath));
  if (sources.includes("npm:pi-subagents")) found.losses.push(...byLines);
  else
    found.losses.push(
      ...asYaml.filter((path) => sources.includes("npm:@tintinweb/pi-subagents") || byLines.includes(path)),
    );
}

async function examine(files: Files): Promise<Loaded> {
  const cwd = mkdtempSync(join(tmpdir(), "project-"));
  mkdirSync(join(cwd, ".git"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text ?? "");
  }
  const found: Loaded = { losses: [], oddities: [] };
  const agentDir = join(cwd, ".pi/agent");
  const sources = await loadResources(cwd, agentDir, found);
  await loadConfiguration(cwd, agentDir, sources, found);
  loadSubagents(cwd, files, sources, found);
  rmSync(cwd, { recursive: true });
  return found;
}

const answers: Loaded[] = [];
for (const files of projects) answers.push(await examine(files));
writeFileSync(3, JSON.stringify(answers));
