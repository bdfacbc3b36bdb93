// The way of a request: through the proxy, and within what a local model takes.

import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { connect } from "node:net";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { sizesOf } from "../../../apps/cli/hosting/context-window.js";
import { recipeWith } from "../support.js";
import { serve } from "../wires/support/loopback.js";
import { STYLES } from "../wires/support/model-server.js";
import { cli } from "./support.js";

/** It leads to one port of this machine, whatever it is asked for. */
async function proxyTo(port) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    const { method, headers } = request;
    const onward = forward(
      { host: "127.0.0.1", port, method, headers, path: new URL(request.url).pathname },
      (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward);
  }).on("connect", (request, socket) => {
    asked.push(request.url);
    const onward = connect(port, "127.0.0.1", () => socket.write("HTTP/1.1 200 OK\r\n\r\n"));
    for (const end of [socket, onward]) end.on("error", () => {});
    socket.pipe(onward).pipe(socket);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

/** As vLLM does, it refuses a request whose reply would not fit. It has bash print its variables, and repeats them. */
async function smallServer(listed, context) {
  const requests = [];
  const server = await serve(async (request, response) => {
    if (request.url === "/v1/models") return response.end(JSON.stringify({ data: [{ id: "small", ...listed }] }));
    const body = await json(request);
    requests.push({ headers: request.headers, maxTokens: body.max_tokens });
    if (body.max_tokens + 120 > context) return response.writeHead(400).end("{}");
    const [result] = STYLES.openai.read(body, request.headers).results;
    const answer = result
      ? { text: result }
      : { tool: "bash", args: { command: "echo names: $(env | grep -o -e ^HF_TOKEN -e ^LOCAL_API_KEY)" } };
    response
      .writeHead(200, { "content-type": "text/event-stream" })
      .end(STYLES.openai.events(answer, 1, "small").join(""));
  });
  const args = ["run", recipeWith({ agent: { tools: ["bash"] } }), "-p", "Go.", "--base-url", `${server.url}/v1`];
  return { ...server, requests, args };
}

test("run follows the proxy's variables and the listed context, and sends a local server nothing meant for OpenAI", async () => {
  const { port, requests, args } = await smallServer({ max_model_len: 16_384 }, 16_384);
  const proxy = await proxyTo(port);
  const env = {
    HTTP_PROXY: proxy.url,
    NO_PROXY: "other.invalid",
    OPENAI_CUSTOM_HEADERS: "x-team: planted",
    HF_TOKEN: "a",
  };
  expect(await cli(args, { env })).toMatchObject({ code: 0, stdout: "names:\n" });
  expect(proxy.asked.length).toBeGreaterThan(0);
  expect(requests.map(({ maxTokens }) => maxTokens)).toEqual([4096, 4096]);
  expect(JSON.stringify(requests)).not.toContain("planted");
});

test("run takes --context-window and --expose-env, and by default asks no proxy for this machine", async () => {
  const { port, requests, args } = await smallServer({}, 4096);
  const proxy = await proxyTo(port);
  const flags = ["--context-window", "4096", "--expose-env", "HF_TOKEN"];
  expect(await cli([...args, ...flags], { env: { HTTP_PROXY: proxy.url, HF_TOKEN: "a" } })).toMatchObject({
    code: 0,
    stdout: "names: HF_TOKEN\n",
  });
  expect([proxy.asked, requests.map(({ maxTokens }) => maxTokens)]).toEqual([[], [1024, 1024]]);
});

test.each([
  [{ meta: { n_ctx: 8192, n_ctx_train: 131_072 } }, undefined, 2048],
  [{ max_model_len: 0, context_length: 32_768 }, undefined, 8192],
  [{ context_window: 200_000, max_completion_tokens: 8000 }, undefined, 8000],
  [{ max_model_len: 32_768 }, 4096, 1024],
  [{ max_model_len: "much" }, undefined, 16_384],
])("a model listed with %j, and given %j, is asked for %i tokens", (listed, given, maxTokens) => {
  expect(sizesOf({ id: "a", ...listed }, given).maxTokens).toBe(maxTokens);
});

test("the host's fetch stays on its proxy when it imports the runtime", async () => {
  const target = await serve((_, response) => response.end("Hello."));
  const proxy = await proxyTo(target.port);
  const code = `await import("recipe-check/session"); console.log(await (await fetch("${target.url}")).text()); process.exit();`;
  const env = { NODE_USE_ENV_PROXY: "1", HTTP_PROXY: proxy.url, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE };
  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", code], { env });
  expect([stdout, proxy.asked.length]).toEqual(["Hello.\n", 1]);
});

test("doctor examines the rest of a recipe when a server with --context-window refuses it", async () => {
  const { url } = await serve((_, response) => response.writeHead(503).end());
  const flags = ["--base-url", `${url}/v1`, "--context-window", "4096", "--json"];
  const { code, stdout } = await cli(["doctor", recipeWith({ agent: { tools: ["read"] } }), ...flags]);
  expect(code).toBe(1);
  expect(JSON.parse(stdout).agents[0].capabilities).toContainEqual(
    expect.objectContaining({ name: "read", status: "verified" }),
  );
});
