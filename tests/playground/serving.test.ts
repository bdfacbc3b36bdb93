// `npm run playground`, without the build that comes before it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { folderWith, ROOT } from "../support.js";

test("a second run leaves the first one serving, and neither leaves a folder behind", async () => {
  const temporary = folderWith({});
  const start = (port) => {
    const args = ["--import", "tsx", "scripts/playground.ts", "--port", port];
    const child = spawn(process.execPath, args, { cwd: ROOT, env: { ...process.env, TMPDIR: temporary } });
    onTestFinished(() => void child.kill());
    return { child, exited: once(child, "exit") };
  };
  const first = start("0");
  const url = new URL(/http:\S+/.exec(`${await once(first.child.stdout, "data")}`)[0]);
  const second = start(url.port);
  expect(await text(second.child.stderr)).toContain("choose another with --port");
  expect(await second.exited).toEqual([1, null]);
  for (const path of ["", "main.js", "worker.js", "core.wasm"])
    expect((await fetch(url + path, { method: "HEAD" })).status).toBe(200);
  first.child.kill("SIGINT");
  await first.exited;
  expect(readdirSync(temporary).filter((name) => name.includes("playground"))).toEqual([]);
}, 60_000);
