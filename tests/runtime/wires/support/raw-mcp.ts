// An MCP server that says what no SDK would let it. Its messages are texts, so that no number is rounded on the way.

import { text as read } from "node:stream/consumers";
import { serve } from "./loopback.js";

/**
 * `tools` maps names to what is listed of each, with `answer`: the JSON text of the result, or a function of the call
 * that gives it. One that gives nothing has answered by itself. By default a tool echoes the request's text.
 */
export async function rawServer(tools, { instructions = undefined, stream = false } = {}) {
  const seen = { handshakes: 0, calls: [] };
  const http = await serve(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const body = await read(request);
    const { id, method, params } = JSON.parse(body);
    if (id === undefined) return response.writeHead(202).end();
    response.setHeader("mcp-session-id", "one");
    response.setHeader("content-type", stream ? "text/event-stream" : "application/json");
    const send = (json) => response.write(stream ? `data: ${json}\n\n` : json);
    const notify = (method, params = {}) => send(JSON.stringify({ jsonrpc: "2.0", method, params }));
    const end = (key, json) => {
      send(`{"jsonrpc":"2.0","id":${id},"${key}":${json}}`);
      response.end();
    };
    if (method === "initialize") {
      seen.handshakes++;
      const serverInfo = { name: "raw", version: "1" };
      const { protocolVersion } = params;
      return end("result", JSON.stringify({ protocolVersion, capabilities: { tools: {} }, serverInfo, instructions }));
    }
    if (method === "tools/list")
      return end(
        "result",
        JSON.stringify({ tools: Object.entries(tools).map(([name, { answer, ...rest }]) => ({ name, ...rest })) }),
      );
    seen.calls.push(body);
    const { answer = says(body) } = tools[params.name];
    const result = typeof answer === "string" ? answer : await answer({ request, response, params, notify, end });
    if (typeof result === "string") end("result", result);
  });
  return Object.assign(seen, http);
}

export const says = (text) => JSON.stringify({ content: [{ type: "text", text }] });
