// Loads each folder in upstream's session or in the loader of the `pi` command. Run through `askHost`.

import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { json } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { load, PI, RECIPES, themeValidator } from "../../setup/in-host.js";
import type { Kind } from "./mutation.js";

export interface Launch {
  /** Why the host does not start. */
  refusal?: string;
  /** How many of each resource it has. */
  loaded: Record<string, number>;
}

// biome-ignore lint/suspicious/noExplicitAny: the hosts are loaded by path, and have no types here
type Untyped = any;

const TOKEN = "stand-in";
const pi = await load(`${PI}/bundle/index.js`);
const { InMemoryCredentialStore } = await load("@earendil-works/pi-ai/dist/index.js");
const { resolveRecipe } = await load(`${RECIPES}/recipe/resolve.js`);
const { createAgentSession } = await load(`${RECIPES}/session.js`);
const validateTheme = await themeValidator();

/** An MCP server on loopback with the one tool `search`, for callers that send its token. */
async function serveMcp(): Promise<string> {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return void response.writeHead(405).end();
    if (request.headers.authorization !== `Bearer ${TOKEN}`) return void response.writeHead(403).end();
    const { id, method, params }: Untyped = await json(request);
    if (id === undefined) return void response.writeHead(202).end();
    const serverInfo = { name: "stand-in", version: "1" };
    const result =
      method === "initialize"
        ? { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo }
        : { tools: [{ name: "search", description: "Searches.", inputSchema: { type: "object" } }] };
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`;
}

function countsOf(loader: Untyped): Record<string, number> {
  const { extensions, errors } = loader.getExtensions();
  if (errors.length > 0) throw new Error(errors[0].error);
  return {
    tools: extensions.reduce((sum: number, { tools }: Untyped) => sum + tools.size, 0),
    commands: extensions.reduce((sum: number, { commands }: Untyped) => sum + commands.size, 0),
    skills: loader.getSkills().skills.length,
    prompts: loader.getPrompts().prompts.length,
  };
}

async function launchRecipe(recipeDir: string): Promise<Record<string, number>> {
  const recipe = resolveRecipe({ recipeDir });
  const provider = recipe.selectAgent().modelSpec.split("/")[0].replace("gemini", "google");
  const credentials = new InMemoryCredentialStore();
  await credentials.modify(provider, async () => ({ type: "api_key", key: "none" }));
  const handle = await createAgentSession({ recipe, cwd: tmpdir(), credentials, env: { ...env } });
  try {
    return countsOf(handle.session.resourceLoader);
  } finally {
    await handle.dispose();
  }
}

/** The `pi` command checks themes against a schema, which the loader by itself does not. */
function isSoundTheme({ sourcePath }: Untyped): boolean {
  try {
    validateTheme("theme", JSON.parse(readFileSync(sourcePath, "utf8").replace(/^\uFEFF/, "")));
    return true;
  } catch {
    return false;
  }
}

async function launchPackage(folder: string): Promise<Record<string, number>> {
  const settingsManager = pi.SettingsManager.inMemory({ packages: [folder] });
  const loader = new pi.DefaultResourceLoader({ cwd: tmpdir(), agentDir: tmpdir(), settingsManager });
  await loader.reload();
  return { ...countsOf(loader), themes: loader.getThemes().themes.filter(isSoundTheme).length };
}

const env = { ...process.env, STAND_IN_URL: await serveMcp(), STAND_IN_TOKEN: TOKEN };
let crash: string | undefined;
process.on("unhandledRejection", (error) => {
  crash = String(error);
});

const launches: Launch[] = [];
for (const { folder, kind } of (await json(process.stdin)) as { folder: string; kind: Kind }[]) {
  crash = undefined;
  try {
    const loaded = await (kind === "recipe" ? launchRecipe(folder) : launchPackage(folder));
    await setImmediate();
    launches.push({ refusal: crash, loaded });
  } catch (error) {
    launches.push({ refusal: String(error), loaded: {} });
  }
}
writeFileSync(3, JSON.stringify(launches));
process.exit(0);
