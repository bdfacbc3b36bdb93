import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { AGENT, agent, Client, inFolder, RECIPE } from "./client.js";

const INITIALIZE = { processId: null, rootUri: null, capabilities: {} };

test("requests are served only between initialize and shutdown", async () => {
  const client = new Client([]);
  const request = (method, params = { query: "" }) => client.connection.sendRequest(method, params);
  await expect(request("workspace/symbol")).rejects.toMatchObject({ code: -32002 });
  await request("initialize", INITIALIZE);
  await expect(request("initialize", INITIALIZE)).rejects.toMatchObject({ code: -32600 });
  expect(await request("workspace/symbol")).toEqual([]);
  await client.connection.sendRequest("shutdown");
  await expect(request("workspace/symbol")).rejects.toMatchObject({ code: -32600 });
  const exited = once(client.process, "exit");
  await client.connection.sendNotification("exit");
  expect((await exited)[0]).toBe(0);
});

test("the server ends with the process that --clientProcessId names", { timeout: 60_000 }, async () => {
  const editor = spawn(process.execPath, ["-e", "process.stdin.resume()"]);
  const client = await Client.start(RECIPE, { flags: [`--clientProcessId=${editor.pid}`] });
  editor.stdin.end();
  expect((await once(client.process, "exit"))[0]).toBe(1);
});

test("a root that is deleted, and comes back empty at first, is checked again", { timeout: 60_000 }, async () => {
  const files = inFolder("a", RECIPE);
  const client = await Client.start(files);
  const path = `a/${AGENT}`;
  await client.open(path, agent("agent", "skills: [nothing]\n"));
  await expect.poll(() => client.diagnostics(path)?.length, { timeout: 20_000 }).toBe(1);
  const [{ code }] = client.diagnostics(path);
  rmSync(client.path("a"), { recursive: true });
  mkdirSync(client.path("a"));
  await client.expectCodes(path, []);
  for (const [name, text] of Object.entries(files)) client.write(name, text);
  await client.expectCodes(path, [code]);
});
