// The real `pi` command, with a home of its own and every model on loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { text as readAll } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import { folderWith } from "./support.js";
import { eventually } from "./wires/support/loopback.js";
import { modelServer } from "./wires/support/model-server.js";

const PI = resolve("node_modules/@earendil-works/pi-coding-agent/dist/bundle/cli.js");
export const IN_PTY = "import os, pty, sys; sys.exit(os.waitstatus_to_exitcode(pty.spawn(sys.argv[1:])))";

export function start(
  args,
  {
    model,
    env = {},
    home = {},
    workspace = {},
    extension = resolve("."),
    session,
    cwd = folderWith(workspace),
    inTerminal,
  } = {},
) {
  const { baseUrl, api } = model ?? {};
  const keyless = { baseUrl, api, models: [{ id: "small" }] };
  const providers = model ? { anthropic: { baseUrl, apiKey: "from-models-json" }, keyless } : {};
  const HOME = folderWith({ ".pi/agent/models.json": JSON.stringify({ providers }), ...home });
  // With null, Pi chooses the file.
  const store = session === undefined ? ["--no-session"] : session ? ["--session", session] : [];
  const command = [process.execPath, PI, ...(extension ? ["-e", extension] : []), ...store, ...args];
  const [program, ...rest] = inTerminal ? ["python3", "-c", IN_PTY, ...command] : command;
  const child = spawn(program, rest, {
    cwd,
    env: {
      PATH: process.env.PATH,
      HOME,
      PI_OFFLINE: "1",
      PI_TELEMETRY: "0",
      NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE,
      ...env,
    },
  });
  onTestFinished(() => void child.kill());
  return { child, cwd };
}

export async function pi(args, options?) {
  const { child, cwd } = start(["-p", ...args], options);
  child.stdin.end();
  const [stdout, stderr, [status]] = await Promise.all([
    readAll(child.stdout),
    readAll(child.stderr),
    once(child, "close"),
  ]);
  return { status, stdout, stderr, cwd };
}

/** A session with a user. Sends a prompt or a command, waits for an event, and gives the last notice. */
export function converse(recipe, model) {
  const { child } = start(["--mode", "rpc", "--recipe", recipe], { model });
  const events = [];
  createInterface(child.stdout).on("line", (line) => events.push(JSON.parse(line)));
  return async (message, until = "response") => {
    const from = events.length;
    child.stdin.write(`${JSON.stringify(message.type ? message : { type: "prompt", message })}\n`);
    await eventually(() => expect(events.slice(from).map(({ type }) => type)).toContain(until));
    return events.slice(from).findLast(({ method }) => method === "notify")?.message;
  };
}

/** Takes these steps, and then answers with the last tool's result. */
export const stepsOf =
  (...steps) =>
  ({ results }) =>
    steps[results.length] ?? { text: results.at(-1) ?? "Done." };
export const serving = (...steps) => modelServer("anthropic", stepsOf(...steps));
