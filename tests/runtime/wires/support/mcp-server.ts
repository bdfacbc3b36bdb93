// MCP servers on the official SDK.

import { randomUUID } from "node:crypto";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { CallToolRequestSchema, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { serve } from "./loopback.js";

export const text = (text) => ({ content: [{ type: "text", text }] });
export const takes = (properties, required = []) => ({ type: "object", properties, required });

/**
 * `tools` maps names to definitions, each with an optional `run`; by default a tool echoes its arguments. The server
 * keeps sessions and answers in SSE, unless `json` is set. It lists two tools a page.
 */
export async function mcpServer(tools, { token = "", json = false, port = 0 } = {}) {
  const calls = [];
  const sessions = new Map();
  const listed = Object.entries(tools).map(([name, { run, ...rest }]) => ({ name, inputSchema: takes({}), ...rest }));

  async function newSession() {
    const server = new Server({ name: "test", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
      const next = Number(params?.cursor ?? 0) + 2;
      return { tools: listed.slice(next - 2, next), ...(next < listed.length && { nextCursor: String(next) }) };
    });
    server.setRequestHandler(CallToolRequestSchema, ({ params: { name, arguments: args } }, { signal }) => {
      calls.push({ name, args });
      return tools[name].run?.(args, signal) ?? text(JSON.stringify(args));
    });
    const transport = new StreamableHTTPServerTransport({
      enableJsonResponse: json,
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await server.connect(transport);
    return transport;
  }

  const http = await serve(async (request, response) => {
    const { authorization, "mcp-session-id": id } = request.headers;
    if (request.url === "/moved") return response.writeHead(307, { location: "/mcp" }).end();
    if (token && authorization !== `Bearer ${token}`) return response.writeHead(401).end();
    const transport = id ? sessions.get(id) : await newSession();
    if (transport) await transport.handleRequest(request, response);
    else response.writeHead(404).end();
  }, port);
  return { ...http, origin: http.url, url: `${http.url}/mcp`, calls, sessions };
}
