import { rmSync } from "node:fs";
import { onTestFinished, vi } from "vitest";
import { createRecipeSession, type RecipeSessionOptions } from "../../runtime/session.js";
import { type Script, scriptedModel } from "../../runtime/test-utils/scripted-model.js";
import { temporaryFolder, writeFiles } from "../../scripts/setup/files.js";

export const MODEL = "anthropic/claude-sonnet-4-6";

/** A folder that lasts as long as the test. */
export function folderWith(files: Record<string, string> = {}): string {
  const folder = temporaryFolder();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFiles(folder, files);
  return folder;
}

/** Agents by name, each with a model unless it has `ai` or `model`. Files directly in extensions/ are declared. */
export function recipeWith(
  agents: Record<string, object>,
  files: Record<string, string> = {},
  pi: object = {},
): string {
  const extensions = Object.keys(files).filter((path) => /^extensions\/[^/]+$/.test(path));
  const agentFiles = Object.entries(agents).map(([name, agent]) => [
    `agents/${name}.yaml`,
    JSON.stringify({
      name,
      description: `The ${name}.`,
      ...(!("model" in agent) && { ai: { model: MODEL } }),
      ...agent,
    }),
  ]);
  const manifest = { agents: ["agents/*.yaml"], ...(extensions.length > 0 && { extensions }), ...pi };
  return folderWith({
    "package.json": JSON.stringify({
      name: "fixture",
      version: "1.0.0",
      description: "A fixture.",
      type: "module",
      pi: manifest,
    }),
    "SYSTEM.md": "You are a fixture.\n",
    ...Object.fromEntries(agentFiles),
    ...files,
  });
}

/** A session in an empty workspace, which is disposed when the test ends. */
export async function open(recipeDir: string, options: Partial<RecipeSessionOptions> = {}) {
  const handle = await createRecipeSession({
    recipeDir,
    cwd: folderWith(),
    env: { PATH: process.env.PATH },
    ...options,
  });
  onTestFinished(handle.dispose);
  return handle;
}

/** Runs one prompt on a scripted model, until the children have settled too. */
export async function play(
  recipeDir: string,
  script: Script | Record<string, Script>,
  options: Partial<RecipeSessionOptions> = {},
) {
  const model = scriptedModel(script);
  const handle = await open(recipeDir, { modelOverride: model, ...options });
  await handle.session.prompt("Go.");
  await handle.settled();
  return { ...handle, model, results: model.toolResults.map(({ text }) => text) };
}

/** The source of an extension with one tool, whose result is the JSON of an expression. */
export function toolExtension(name: string, expression: string, prelude = ""): string {
  return `${prelude}
export default function (pi) {
  pi.registerTool({
    name: "${name}", label: "${name}", description: "A probe.", parameters: { type: "object", properties: {} },
    async execute(toolCallId, params, signal, onUpdate, ctx) {
      return { content: [{ type: "text", text: JSON.stringify(${expression}) }] };
    },
  });
}`;
}

/** A host's tool that records its calls. */
export function hostTool(name: string, run: (...args) => unknown = () => name) {
  const execute = vi.fn(async (...args) => ({
    content: [{ type: "text", text: String(await run(...args)) }],
    details: {},
  }));
  return { name, label: name, description: "The host's.", parameters: { type: "object", properties: {} }, execute };
}

export function stubEnvironment(variables: Record<string, string>): void {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}
