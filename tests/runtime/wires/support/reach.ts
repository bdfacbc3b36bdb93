// The runtime as an oracle: what the requests of a recipe's agents really carry, for the recipes of granting-recipes.ts.

import { json } from "node:stream/consumers";
import { createRecipeSession } from "../../../../runtime/session.js";
import { MODELS, SERVER_TOOLS } from "../../../../scripts/compare/granting-recipes.js";
import { folderWith } from "../../support.js";
import { serve } from "./loopback.js";
import { mcpServer } from "./mcp-server.js";
import { STYLES } from "./model-server.js";

const PROVIDERS = [...new Set(MODELS.map((model) => model.split("/")[0]))];

function subagentsIn({ tools = [] }) {
  const description = tools.find((tool) => tool.function?.name === "agent")?.function.description ?? "";
  return [...description.matchAll(/^- ([\w-]+)/gm)].map(([, name]) => name);
}

/**
 * Starts a server for all providers, and two MCP servers at `addresses`. `requestsOf(files)` runs a recipe with a model
 * that starts each subagent that it is offered, and then fails so that each fallback is asked. For each request it gives
 * `agents`, from the root down; `models`, as `provider/id`; `tools`; and `addresses`, which are the provider, the MCP
 * servers that are connected, and the URLs among its tools.
 */
export async function reachOracle() {
  const tools = Object.fromEntries(SERVER_TOOLS.map((name) => [name, {}]));
  const servers = [await mcpServer(tools), await mcpServer(tools)];
  let requests = [];
  const http = await serve(async (incoming, response) => {
    const provider = incoming.url.split("/")[1];
    const body = await json(incoming);
    const { content } = body.messages.find(({ role }) => role === "user");
    const agents = (content[0].text ?? content).split(" ");
    const offered = body.tools ?? [];
    requests.push({
      agents,
      models: [body.model, ...(body.models ?? [])].map((id) => `${provider}/${id}`),
      tools: offered.map((tool) => tool.function?.name ?? tool.type),
      addresses: [
        provider,
        ...servers.filter(({ sessions }) => sessions.size > 0).map(({ url }) => url),
        ...offered.flatMap((tool) => tool.server_url ?? []),
      ],
    });
    const name = subagentsIn(body)[body.messages.filter(({ role }) => role === "tool").length];
    if (!name) return response.writeHead(400).end("Ask the next model.");
    const call = { tool: "agent", args: { name, prompt: [...agents, name].join(" "), wait: true } };
    const events = STYLES.openai.events(call, requests.length, body.model);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(events.join(""));
  });

  const cwd = folderWith();
  const env = Object.fromEntries(PROVIDERS.map((provider) => [`${provider.toUpperCase()}_API_KEY`, "the-model-key"]));
  const toLoopback = (pi) => {
    for (const provider of PROVIDERS) pi.registerProvider(provider, { baseUrl: `${http.url}/${provider}` });
  };
  async function requestsOf(files) {
    requests = [];
    const recipeDir = folderWith(files);
    const handle = await createRecipeSession({ recipeDir, cwd, env, extensionFactories: [toLoopback] });
    await handle.prompt(handle.recipe.agentName);
    await handle.dispose();
    for (const { sessions } of servers) sessions.clear();
    return requests;
  }
  return { addresses: servers.map(({ url }) => url), requestsOf };
}
