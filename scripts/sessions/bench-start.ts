// Times new processes to their first request to a model on loopback, on a Node that Pi accepts. Prints JSON.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { median } from "../bench/timing.js";
import { ROOT } from "../build/compile.js";
import { CLI } from "../setup/cli.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";
import { serveLoopback } from "./loopback.js";
import { upstreamSessions } from "./upstream.js";

const WARM_UP = 1;
const ROUNDS = 5;
const PI = join(ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");

const upstream = process.argv[2] as string;
const recipeDir = join(ROOT, "examples/research-brief");
await upstreamSessions(upstream);
const loopback = await serveLoopback(() => ["search", "fetch_document"]);
const baseUrl = loopback.url;
const LIBRARY_MCP_URL = `${baseUrl}/mcp/library`;
const home = temporaryFolder();
writeFiles(home, {
  ".pi/agent/models.json": JSON.stringify({ providers: { anthropic: { baseUrl, apiKey: "none" } } }),
});
// Plain JavaScript beside upstream's package, so that no compiler's time counts against it.
writeFiles(upstream, {
  "first-request.mjs": `
    import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
    import { builtinProviders } from "@earendil-works/pi-ai/providers/all";
    import { resolveRecipe } from "./dist/recipe/resolve.js";
    import { createAgentSession } from "./dist/session.js";
    const [recipeDir, baseUrl] = process.argv.slice(2);
    const provider = builtinProviders().find(({ id }) => id === "anthropic");
    const models = provider.getModels().map((model) => ({ ...model, baseUrl }));
    const credentials = new InMemoryCredentialStore();
    await credentials.modify("anthropic", async () => ({ type: "api_key", key: "none" }));
    const { session } = await createAgentSession({
      recipe: resolveRecipe({ recipeDir }),
      credentials,
      mcpBindings: { servers: [{ id: "library", url: process.env.LIBRARY_MCP_URL }] },
      extensionFactories: [(pi) => pi.registerProvider({ ...provider, getModels: () => models, getAllModels: () => models })],
    });
    await session.prompt("Hello.");
    process.exit();`,
});

const RUN = [CLI, "run", recipeDir, "--base-url", baseUrl, "--model", "any", "--prompt", "Hello."];
const PROGRAMS = {
  run: RUN,
  // A preloaded module keeps the command to Pi's library, as a recipe's own dependencies do.
  runOnLibrary: ["--import=data:text/javascript,", ...RUN],
  upstream: [join(upstream, "first-request.mjs"), recipeDir, baseUrl],
  piRecipe: [PI, "--no-session", "-e", ROOT, "--recipe", recipeDir, "-p", "Hello."],
  pi: [PI, "--no-session", "--provider", "anthropic", "--model", "claude-sonnet-4-6", "-p", "Hello."],
};

/** Each program keeps whatever caches it makes by itself, and is given none. */
async function timeToRequest(args: string[]): Promise<number> {
  const env = { PATH: process.env.PATH, HOME: home, TMPDIR: home, PI_OFFLINE: "1", PI_TELEMETRY: "0", LIBRARY_MCP_URL };
  loopback.posts.length = 0;
  const start = performance.now();
  const child = spawn(process.execPath, args, { cwd: home, env, stdio: ["ignore", "ignore", "pipe"] });
  const [complaints] = await Promise.all([text(child.stderr), once(child, "close")]);
  const [post] = loopback.posts;
  if (!post) throw new Error(`${args.join(" ")} sent no request: ${complaints}`);
  return post.arrival - start;
}

const samples = Object.entries(PROGRAMS).map(([name, args]) => ({ name, args, times: [] as number[] }));
for (let round = 0; round < WARM_UP + ROUNDS; round++)
  for (const { args, times } of samples) times.push(await timeToRequest(args));
loopback.close();
rmSync(home, { recursive: true });
const figures = samples.map(({ name, times }) => [name, { first: times[0], later: median(times.slice(WARM_UP)) }]);
console.log(JSON.stringify(Object.fromEntries(figures)));
