import { json } from "node:stream/consumers";
import { serve } from "../wires/support/loopback.js";

export const start = (name, rest = {}) => ({ tool: "agent", args: { name, prompt: "Help.", ...rest } });

/** Dollars for a million tokens. */
export const PRICE = { input: 1000, output: 2000, cacheRead: 0, cacheWrite: 0 };

/**
 * A Chat Completions server that keeps its own bill. `reply(request)` gives `{text?, thinking?, tools?, finish?}`, with
 * `cut` to end the stream early or `untold` to leave the usage out; or `{status, message?}`; or `{hang: true}`.
 */
export async function billingServer(reply) {
  const requests = [];
  const bill = { input_tokens: 0, output_tokens: 0 };
  const http = await serve(async (incoming, response) => {
    if (incoming.method === "GET") return response.writeHead(404).end();
    const body = await json(incoming).catch(() => undefined);
    if (!body) return;
    const agent = /I am (\w+)\./.exec(JSON.stringify(body.messages[0]))?.[1];
    const request = { agent, body, headers: incoming.headers, last: body.messages.at(-1) };
    const id = requests.push(request);
    const answer = await reply(request);
    if (answer.hang) return;
    if (answer.status) {
      response.writeHead(answer.status, { "content-type": "application/json", "retry-after-ms": "1" });
      return response.end(JSON.stringify({ error: { message: answer.message ?? "Not now." } }));
    }
    const tool_calls = answer.tools?.map(({ tool, args = {} }, index) => ({
      index,
      id: `call_${id}_${index}`,
      type: "function",
      function: { name: tool, arguments: JSON.stringify(args) },
    }));
    const chunks = [{ choices: [{ delta: { content: answer.text, reasoning_content: answer.thinking, tool_calls } }] }];
    const finish_reason = answer.finish ?? (tool_calls ? "tool_calls" : "stop");
    if (!answer.cut) chunks.push({ choices: [{ delta: {}, finish_reason }] });
    if (!answer.cut && !answer.untold) {
      const [prompt_tokens, completion_tokens] = answer.tokens ?? [100, 10];
      bill.input_tokens += prompt_tokens;
      bill.output_tokens += completion_tokens;
      chunks.push({ choices: [], usage: { prompt_tokens, completion_tokens } });
    }
    response.writeHead(200, { "content-type": "text/event-stream" });
    response.end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(""));
  });
  const baseUrl = `${http.url}/v1`;
  const model = { provider: "local", id: "small", name: "small", api: "openai-completions", baseUrl, cost: PRICE };
  const modelOverride = { ...model, reasoning: false, input: ["text"], contextWindow: 200_000, maxTokens: 10 };
  return { requests, bill, baseUrl, options: { modelOverride, env: { LOCAL_API_KEY: "the-model-key" } } };
}

/** An agent that tells that server its name, and retries at once. */
export function named(name, rest = {}) {
  return {
    ai: { model: "local/small" },
    tools: [],
    system_instructions: { mode: "append", content: `I am ${name}.` },
    session: { retry: { max_retries: 1, base_delay_ms: 1 } },
    ...rest,
  };
}

/** Each agent's replies in order, of which the last repeats. */
export function inOrder(replies) {
  return (request) => {
    const own = replies[request.agent];
    const next = own.length > 1 ? own.shift() : own[0];
    return typeof next === "function" ? next(request) : next;
  };
}
