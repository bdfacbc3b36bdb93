// Stand-ins for Anthropic's Messages API and OpenAI's Chat Completions, as their SSE streams.

import { json } from "node:stream/consumers";
import { serve } from "./loopback.js";

const textOf = (content) => (typeof content === "string" ? content : content.map(({ text }) => text ?? "").join(""));
const halves = (text) => [text.slice(0, text.length >> 1), text.slice(text.length >> 1)];

const anthropic = {
  api: "anthropic-messages",
  path: "",
  route: "/v1/messages",
  read: (body, headers) => ({
    key: headers["x-api-key"],
    system: textOf(body.system),
    tools: (body.tools ?? []).map(({ name }) => name),
    results: body.messages
      .flatMap(({ content }) => (Array.isArray(content) ? content : []))
      .filter(({ type }) => type === "tool_result")
      .map(({ content }) => textOf(content)),
  }),
  events({ text, tool, args }, id, model) {
    const usage = { input_tokens: 100, cache_read_input_tokens: 20, output_tokens: 1 };
    const block = tool ? { type: "tool_use", id: `call_${id}`, name: tool, input: {} } : { type: "text", text: "" };
    const deltas = tool
      ? halves(JSON.stringify(args)).map((partial_json) => ({ type: "input_json_delta", partial_json }))
      : halves(text).map((text) => ({ type: "text_delta", text }));
    return [
      { type: "message_start", message: { id: `reply_${id}`, role: "assistant", model, content: [], usage } },
      { type: "content_block_start", index: 0, content_block: block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index: 0, delta })),
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: tool ? "tool_use" : "end_turn" }, usage: { output_tokens: 7 } },
      { type: "message_stop" },
    ].map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  },
};

const openai = {
  api: "openai-completions",
  path: "/v1",
  route: "/v1/chat/completions",
  read: (body, headers) => ({
    key: headers.authorization?.replace("Bearer ", ""),
    system: textOf(body.messages[0].content),
    tools: (body.tools ?? []).map((tool) => tool.function.name),
    results: body.messages.filter(({ role }) => role === "tool").map(({ content }) => textOf(content)),
  }),
  events({ text, tool, args }, id, model) {
    const call = (rest) => ({ tool_calls: [{ index: 0, ...rest }] });
    const deltas = tool
      ? [
          call({ id: `call_${id}`, type: "function", function: { name: tool, arguments: "" } }),
          ...halves(JSON.stringify(args)).map((part) => call({ function: { arguments: part } })),
        ]
      : [{ role: "assistant" }, ...halves(text).map((content) => ({ content }))];
    const usage = { prompt_tokens: 120, completion_tokens: 7, prompt_tokens_details: { cached_tokens: 20 } };
    return [
      ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
      { choices: [{ index: 0, delta: {}, finish_reason: tool ? "tool_calls" : "stop" }] },
      { choices: [], usage },
    ]
      .map((chunk) => `data: ${JSON.stringify({ id: `reply_${id}`, model, ...chunk })}\n\n`)
      .concat("data: [DONE]\n\n");
  },
};

export const STYLES = { anthropic, openai };

/**
 * `reply(request)` gives `{text}` or `{tool, args}`, or a fault: `{status}`; `{hang: true}` for no answer; or `half`,
 * which stops the stream in its middle by `"ending"` it, `"dropping"` the socket or `"hanging"`.
 */
export async function modelServer(style, reply) {
  const { api, path, route, read, events } = STYLES[style];
  const requests = [];
  const http = await serve(async (incoming, response) => {
    if (!incoming.url.startsWith(route)) return response.writeHead(404).end(`${incoming.url} is not ${route}`);
    const body = await json(incoming);
    const request = { ...read(body, incoming.headers), body };
    const id = requests.push(request);
    const answer = await reply(request);
    if (answer.hang) return;
    if (answer.status) {
      const error = { type: answer.status === 429 ? "rate_limit_error" : "api_error", message: "Not now." };
      response.writeHead(answer.status, { "content-type": "application/json" });
      return response.end(JSON.stringify({ type: "error", error }));
    }
    const stream = events(answer, id, body.model).slice(0, answer.half ? 3 : undefined);
    response.writeHead(200, { "content-type": "text/event-stream" }).write(stream.join(""), () => {
      if (answer.half === "dropping") response.destroy();
      else if (answer.half !== "hanging") response.end();
    });
  });
  return { ...http, api, baseUrl: http.url + path, requests };
}
