import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";

export interface FixtureOptions {
  /** Of the agent `agent`. Default: `read`. */
  tools?: string[];
  /** Each gets a file of its own. */
  subagents?: string[];
  /** Further lines of `agents/agent.yaml`. */
  agentExtras?: string[];
  /** Further keys of `pi` in `package.json`. */
  manifestPi?: Record<string, unknown>;
  dependencies?: Record<string, string>;
  /** Further files of the recipe, or replacements, by path. */
  files?: Record<string, string>;
  workspaceFiles?: Record<string, string>;
}

export interface Fixture {
  recipeDir: string;
  workspaceDir: string;
  cleanup(): void;
}

export const FIXTURE_PROMPT = "You are a conformance fixture.";
export const instructionsOf = (agent: string): string => `These are the instructions of ${agent}.`;

function agentFile(name: string, tools: string[], extras: string[]): string {
  return [
    `name: ${name}`,
    "model: {name: anthropic/claude-sonnet-4-6, thinking_level: low}",
    `tools: ${JSON.stringify(tools)}`,
    `system_instructions: {mode: append, content: ${JSON.stringify(instructionsOf(name))}}`,
    ...extras,
    "",
  ].join("\n");
}

function writeFolder(folder: string, files: Record<string, string>): string {
  mkdirSync(folder);
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return folder;
}

/** Writes a small recipe and an empty workspace into a new temporary folder. */
export function writeFixtureRecipe(options: FixtureOptions = {}): Fixture {
  const { tools = ["read"], subagents = [], agentExtras = [], manifestPi, dependencies } = options;
  const pi = { agents: ["agents/*.yaml"], ...manifestPi };
  const delegation = subagents.length > 0 ? [`subagents: ${JSON.stringify(subagents)}`] : [];
  const root = mkdtempSync(join(tmpdir(), "recipe-fixture-"));
  return {
    recipeDir: writeFolder(join(root, "recipe"), {
      "package.json": JSON.stringify({ name: "fixture", version: "1.0.0", type: "module", dependencies, pi }),
      "SYSTEM.md": `${FIXTURE_PROMPT}\n`,
      "agents/agent.yaml": agentFile("agent", tools, [...delegation, ...agentExtras]),
      ...Object.fromEntries(subagents.map((name) => [`agents/${name}.yaml`, agentFile(name, ["read"], [])])),
      ...options.files,
    }),
    workspaceDir: writeFolder(join(root, "workspace"), options.workspaceFiles ?? {}),
    cleanup: () => rmSync(root, { recursive: true, force: true }),
  };
}

/** What a shell needs of this process's environment, and no credential. */
export function cleanEnv(): NodeJS.ProcessEnv {
  const needed = /^(PATH|HOME|SHELL|TMPDIR|TEMP|TMP|SystemRoot)$/i;
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => needed.test(name)));
}
