// A recipe with eval rows, and a model server on loopback to run it against.

import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";

export type Row = { case: string; input?: object; [key: string]: unknown };

export const JUDGE_PATH = "judges/sound.yaml";

export function judgeFile(instructions = "Pass a sound answer.", rest: object = {}): string {
  const judge = { name: "sound", description: "Sound?", instructions: `I am judge. ${instructions}` };
  return JSON.stringify({ ...judge, ai: { model: "local/small" }, ...rest });
}

/** Each row asks for its case's id, unless it has a prompt. */
function suiteFiles(rows: Row[]): Record<string, string> {
  const lines = rows.map((row) =>
    JSON.stringify({ schema_version: 2, name: `Case ${row.case}`, ...row, input: { prompt: row.case, ...row.input } }),
  );
  return {
    "evals/vitest/main.eval.jsonl": `${lines.join("\n")}\n`,
    ...Object.fromEntries(rows.map(({ case: id }) => [`evals/cases/${id}.md`, `---\nid: ${id}\n---\nA case.\n`])),
  };
}

export function evalRecipeFiles(rows: Row[], agent: object = {}, pi: object = {}): Record<string, string> {
  const session = { retry: { max_retries: 1, base_delay_ms: 1 } };
  return {
    "package.json": JSON.stringify({
      name: "evaluated",
      version: "1.0.0",
      description: "Is evaluated.",
      pi: { agents: ["agents/*.yaml"], evals: {}, ...pi },
      recipeCheck: { edition: "latest" },
    }),
    "SYSTEM.md": "I am agent.\n",
    "agents/agent.yaml": JSON.stringify({
      name: "agent",
      description: "Answers.",
      ai: { model: "local/small" },
      tools: [],
      session,
      ...agent,
    }),
    ".recipeignore": "evals\n",
    ...suiteFiles(rows),
  };
}

interface ChatRequest {
  stream?: boolean;
  messages: { content: string | { text: string }[] }[];
}

/** Speaks OpenAI's Chat Completions, streamed or not. `reply` gets the first message and the last. */
export async function chatServer(reply: (first: string, last: string) => string) {
  let requests = 0;
  const server = createServer(async (request, response) => {
    if (request.method === "GET") return void response.end(JSON.stringify({ data: [{ id: "small" }] }));
    const { stream, messages } = (await json(request)) as ChatRequest;
    requests++;
    const texts = messages.map(({ content }) =>
      Array.isArray(content) ? content.map(({ text }) => text).join("") : content,
    );
    const message = { role: "assistant", content: reply(texts[0] ?? "", texts.at(-1) ?? "") };
    const usage = { prompt_tokens: 100, completion_tokens: 10, total_tokens: 110 };
    const choice = { index: 0, [stream ? "delta" : "message"]: message, finish_reason: "stop" };
    const body = JSON.stringify({ id: "reply", model: "small", choices: [choice], usage });
    response.writeHead(200, { "content-type": stream ? "text/event-stream" : "application/json" });
    response.end(stream ? `data: ${body}\n\ndata: [DONE]\n\n` : body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests: () => requests,
    close: () => server.close().closeAllConnections(),
  };
}
