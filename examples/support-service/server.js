// A support agent for several shops, over HTTP. It keeps nothing in memory, so it may be killed at any time.
//
//   node examples/support-service/server.js DATA [PORT]
//
// DATA/tenants.json is {"acme": {"token": "…", "modelKey": "…"}}; a tenant may also have the "baseUrl" of a gateway.
// The agent of acme reads DATA/acme/workspace. Each request needs the header "Authorization: Bearer TOKEN".
//
//   POST /CONVERSATION      {"prompt": "…"}      one turn
//   GET  /CONVERSATION                           what it waits for
//   POST /CONVERSATION/ID   {"approved": true}   answers a request, and goes on

import { createHash, timingSafeEqual } from "node:crypto";
import { mkdir, readFile, realpath } from "node:fs/promises";
import { createServer } from "node:http";
import { join, resolve, sep } from "node:path";
import { json } from "node:stream/consumers";
import { InMemoryCredentialStore } from "@earendil-works/pi-ai";
import { getModel } from "@earendil-works/pi-ai/compat";
import { createReadToolDefinition } from "@earendil-works/pi-coding-agent";
import { createRecipeSession } from "recipe-check/session";

const data = resolve(process.argv[2] ?? "data");
const tenants = JSON.parse(await readFile(join(data, "tenants.json"), "utf8"));
const LARGEST_BODY = 100_000;
const STATUS_OF = { usage: 400, request_not_pending: 409, conversation_busy: 409 };

const digest = (text) => createHash("sha256").update(text).digest();

function tenantOf({ headers }) {
  const given = digest(headers.authorization ?? "");
  const fits = ({ token }) => token && timingSafeEqual(given, digest(`Bearer ${token}`));
  return Object.keys(tenants).find((name) => fits(tenants[name]));
}

/** Pi's own `read`, on files that are inside the workspace once every link has been followed. */
function confinedRead(workspace) {
  async function inside(path) {
    const real = await realpath(path).catch(() => "");
    if (!real.startsWith(workspace + sep)) throw new Error("The workspace has no such file.");
    return real;
  }
  const operations = { access: inside, readFile: async (path) => readFile(await inside(path)) };
  return createReadToolDefinition(workspace, { operations });
}

async function openSession(tenant, conversation) {
  const { modelKey, baseUrl } = tenants[tenant];
  const credentials = new InMemoryCredentialStore();
  await credentials.modify("anthropic", async () => ({ type: "api_key", key: modelKey }));
  await mkdir(join(data, tenant, "workspace"), { recursive: true });
  const cwd = await realpath(join(data, tenant, "workspace"));
  return createRecipeSession({
    recipeDir: new URL("recipe", import.meta.url),
    cwd,
    env: {}, // Nothing of the server's own environment.
    credentials,
    modelOverride: baseUrl && { ...getModel("anthropic", "claude-sonnet-4-6"), baseUrl },
    customTools: [confinedRead(cwd)],
    limits: { requests: 20, costUsd: 0.5 },
    sessionFile: join(data, tenant, "conversations", `${conversation}.jsonl`), // Outside the workspace.
    ask: ["refund"],
  });
}

async function serve(request) {
  const tenant = tenantOf(request);
  if (!tenant) return [401, { error: "No tenant has this token." }];
  const [, conversation, id] = /^\/([a-z0-9-]{1,64})(?:\/(\w+))?$/.exec(request.url) ?? [];
  if (!conversation) return [404, { error: "There is no such path." }];
  const isPost = request.method === "POST";
  const fits = Number(request.headers["content-length"]) <= LARGEST_BODY;
  const body = isPost && fits ? await json(request).catch(() => null) : null;
  if (isPost && !body) return [400, { error: `The body must be JSON of at most ${LARGEST_BODY} bytes.` }];

  const handle = await openSession(tenant, conversation);
  try {
    if (!isPost) return [200, { pending: handle.pending() }];
    const options = { timeoutMs: 120_000 };
    const turn = id ? handle.resume(id, body, options) : handle.prompt(body.prompt, options);
    const { status, text, error, pending = [], usage } = await turn;
    return [200, { status, text, error, pending, usage }];
  } finally {
    await handle.dispose();
  }
}

function failed(error) {
  if (STATUS_OF[error.code]) return [STATUS_OF[error.code], { error: error.code }];
  console.error(error);
  return [500, { error: "The server failed." }];
}

const server = createServer(async (request, response) => {
  const [status, body] = await serve(request).catch(failed);
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
});
server.listen(Number(process.argv[3] ?? 8080), "127.0.0.1", () => {
  console.log(`Listening on http://127.0.0.1:${server.address().port}`);
});
