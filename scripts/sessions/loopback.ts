// One local server that stands for every MCP server, at /mcp/ID, and records whatever else is posted to it.

import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Manifest } from "recipe-check";
import type { McpBindings } from "recipe-check/session";

const INPUT_SCHEMA = {
  type: "object",
  properties: { query: { type: "string", description: "What to look for." }, page: { $ref: "#/$defs/page" } },
  required: ["query"],
  additionalProperties: false,
  $defs: { page: { type: "object", properties: { size: { type: "integer", minimum: 1 } } } },
};

export interface Loopback {
  url: string;
  /** Each of them was answered with status 400, which Pi does not retry. */
  posts: { path: string; headers: IncomingHttpHeaders; body: unknown; arrival: number }[];
  bindingsFor(manifest: Manifest): McpBindings;
  close(): void;
}

export async function serveLoopback(toolNames: () => string[]): Promise<Loopback> {
  const posts: Loopback["posts"] = [];
  const http = createServer(async (request, response) => {
    const { method, url: path = "", headers } = request;
    if (method !== "POST") return void response.writeHead(405).end();
    if (!path.startsWith("/mcp/")) {
      posts.push({ path, headers, arrival: performance.now(), body: await json(request) });
      return void response
        .writeHead(400, { "content-type": "application/json" })
        .end('{"error": {"message": "Seen."}}');
    }
    const server = new Server({ name: "stand-in", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({
      tools: toolNames().map((name) => ({ name, description: `Stands for ${name}.`, inputSchema: INPUT_SCHEMA })),
    }));
    const transport = new StreamableHTTPServerTransport({ enableJsonResponse: true });
    await server.connect(transport);
    await transport.handleRequest(request, response);
  });
  await once(http.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(http.address() as AddressInfo).port}`;
  return {
    url,
    posts,
    bindingsFor: ({ mcp }) => ({
      servers: mcp.servers.map(({ id }) => ({ id, url: `${url}/mcp/${encodeURIComponent(id)}` })),
    }),
    close: () => http.close().closeAllConnections(),
  };
}

export async function dummyCredentials(providers: string[]): Promise<InMemoryCredentialStore> {
  const store = new InMemoryCredentialStore();
  for (const provider of providers) await store.modify(provider, async () => ({ type: "api_key", key: "none" }));
  return store;
}
