import { createHook } from "node:async_hooks";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";

const WATCHED = /^(Timeout|TCPWRAP|TCPSERVERWRAP|PIPEWRAP|PIPESERVERWRAP|PROCESSWRAP)$/;

/**
 * Notes each timer, socket, process and temporary file made from now on, so start the test's own servers first. The
 * function that it returns fails if one is left, or if one of `servers` still has a request open.
 *
 * Idle keep-alive sockets are not counted: they belong to the pool of Node's `fetch`, and keep no process alive.
 */
export function watchForLeaks(...servers) {
  const folder = mkdtempSync(join(tmpdir(), "leaks-"));
  vi.stubEnv("TMPDIR", folder);
  const alive = new Map();
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 40;
  const hook = createHook({
    init: (id, type, _trigger, resource) => WATCHED.test(type) && alive.set(id, { type, resource, ...stackHere() }),
    destroy: (id) => alive.delete(id),
  }).enable();
  onTestFinished(() => {
    hook.disable();
    Error.stackTraceLimit = stackTraceLimit;
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true, force: true });
  });

  const left = () => ({
    handles: [...alive.values()].filter(isLeak).map(({ type, stack }) => `${type} ${stack}`),
    requests: servers.flatMap(({ open }) => [...open].map(({ req }) => `${req.method} ${req.url}`)),
    // The compiler's cache of extensions is meant to last.
    files: readdirSync(folder).filter((name) => name !== "jiti"),
  });
  return (timeout = 10_000) =>
    vi.waitFor(() => expect(left()).toEqual({ handles: [], requests: [], files: [] }), timeout);
}

const stackHere = () => ({ stack: new Error().stack.split("\n").slice(4).join("\n") });

function isLeak({ type, resource, stack }) {
  const maker = stack.split("\n").find((line) => !/node:|<anonymous>\)$/.test(line)) ?? "";
  if (/node_modules\/@?vitest\//.test(maker)) return false;
  // An accepted socket is the test server's own; `requests` says whether it is in use.
  if (type === "TCPWRAP") return stack.includes("connect") && resource.hasRef();
  if (type === "Timeout" && !resource.hasRef()) return maker !== "" && !/undici|_http_|node:net/.test(stack);
  return true;
}
