import { once } from "node:events";
import { createServer } from "node:http";
import { afterAll, beforeAll, onTestFinished, vi } from "vitest";

/** An HTTP server that lasts as long as the test. `open` holds the responses that have not ended. */
export async function serve(listener, port = 0) {
  const open = new Set();
  const server = createServer((request, response) => {
    open.add(response);
    response.once("close", () => open.delete(response));
    listener(request, response);
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port, open, close };
}

/** A binding that went astray must fail here, and not at a real provider. */
export function keepToLoopback() {
  const { fetch } = globalThis;
  beforeAll(() => {
    vi.stubGlobal("fetch", (input, init) => {
      const { hostname } = new URL(input.url ?? input);
      return hostname === "127.0.0.1" ? fetch(input, init) : Promise.reject(new Error(`${hostname} is not loopback`));
    });
  });
  afterAll(() => vi.unstubAllGlobals());
}

export const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 10 });
