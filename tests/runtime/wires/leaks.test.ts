import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { watchForLeaks } from "./support/leaks.js";
import { serve } from "./support/loopback.js";

test.each([
  ["Timeout", () => setTimeout(() => {}, 60_000), clearTimeout],
  ["Timeout", () => setInterval(() => {}, 60_000).unref(), clearInterval],
  ["TCPWRAP", ({ port }) => connect(port, "127.0.0.1"), (socket) => socket.destroy()],
  ["PROCESSWRAP", () => spawn("sleep", ["60"], { stdio: "ignore" }), (child) => child.kill()],
  ["left-", () => mkdtempSync(join(tmpdir(), "left-")), (path) => rmSync(path, { recursive: true })],
])("the watch of the fault tests sees a %s until it is gone (%#)", async (sign, leak, release) => {
  const server = await serve(() => {});
  const expectNoLeaks = watchForLeaks(server);
  const leaked = leak(server);
  expect(JSON.stringify(await expectNoLeaks(1).catch(({ actual }) => actual))).toContain(sign);
  release(leaked);
  await expectNoLeaks();
});
