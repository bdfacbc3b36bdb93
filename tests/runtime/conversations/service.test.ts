import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { folderWith } from "../support.js";
import { modelServer } from "../wires/support/model-server.js";

async function startService(data) {
  const env = { PI_OFFLINE: "1", HOME: data, NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE };
  const child = spawn(process.execPath, ["examples/support-service/server.js", data, "0"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const url = /http\S+/.exec(String(await once(child.stdout, "data")))[0];
  async function send(token, path, body?) {
    const post = body && { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(url + path, { ...post, headers: { authorization: `Bearer ${token}` } });
    return { code: response.status, ...(await response.json()) };
  }
  return { send, kill: () => child.kill("SIGKILL") && once(child, "close") };
}

test("the example service keeps tenants apart, and refunds once across a kill", async () => {
  const paths = ["orders/7.txt", "../../tenants.json", "link", "~/tenants.json"];
  const steps = [
    ...paths.map((path) => ({ tool: "read", args: { path } })),
    { tool: "refund", args: { order: 7, euros: 42 } },
  ];
  const model = await modelServer("anthropic", ({ results }) => steps[results.length] ?? { text: results.at(-1) });
  const tenant = (name) => ({ token: `${name}-token`, modelKey: `${name}-model-key`, baseUrl: model.baseUrl });
  const data = folderWith({
    "tenants.json": JSON.stringify({ acme: tenant("acme"), other: tenant("other") }),
    "acme/workspace/orders/7.txt": "A kettle, 42 EUR.",
  });
  symlinkSync(join(data, "tenants.json"), join(data, "acme/workspace/link"));

  const first = await startService(data);
  const { status, pending } = await first.send("acme-token", "/ada", { prompt: "My kettle leaks." });
  expect([status, pending]).toMatchObject(["paused", [{ tool: "refund", args: { order: 7, euros: 42 } }]]);
  expect(model.requests.at(-1).results).toEqual([
    "A kettle, 42 EUR.",
    ...Array(3).fill(expect.stringMatching(/no such file/)),
  ]);
  await first.kill();

  const { send } = await startService(data);
  const approve = (token) => send(token, `/ada/${pending[0].id}`, { approved: true });
  expect(await send("acme-token", "/ada")).toEqual({ code: 200, pending });
  expect([(await approve("wrong")).code, (await approve("other-token")).code]).toEqual([401, 409]);
  expect((await send("acme-token", "/ada", { prompt: 5 })).code).toBe(400);
  const both = await Promise.all([approve("acme-token"), approve("acme-token")]);
  expect(both.toSorted((a, b) => a.code - b.code)).toMatchObject([{ text: "Refunded 42 EUR." }, { code: 409 }]);
  expect(readFileSync(join(data, "acme/workspace/refunds.csv"), "utf8")).toBe("7,42\n");
  expect(new Set(model.requests.map(({ key }) => key))).toEqual(new Set(["acme-model-key"]));
  await send("other-token", "/ada", { prompt: "Hello." });
  expect(model.requests.at(-1).key).toBe("other-model-key");
});
