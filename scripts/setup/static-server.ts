// Serves a folder to a browser on this machine.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

/** The strictest policy under which a page can still compile WebAssembly. */
export const STRICT_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface ServeOptions {
  /** Sent with every file. */
  headers?: Record<string, string>;
  /** Text that is served beside the folder's files, by its path in the URL, such as `/index.html`. */
  pages?: Record<string, string>;
  /** Default: any that is free. */
  port?: number;
}

export interface StaticServer {
  /** Ends with a slash. */
  url: string;
  close(): Promise<void>;
}

export async function serveFolder(
  folder: string,
  { headers = {}, pages = {}, port = 0 }: ServeOptions = {},
): Promise<StaticServer> {
  const server = createServer(async (request, response) => {
    try {
      // Parsing removes each `..`, and the path is not decoded afterwards, so it stays inside the folder.
      const path = new URL(request.url ?? "/", "http://127.0.0.1").pathname.replace(/\/$/, "/index.html");
      const body = pages[path] ?? (await readFile(join(folder, path)));
      const type = MEDIA_TYPES[extname(path)] ?? "application/octet-stream";
      response.writeHead(200, { "content-type": type, ...headers }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
    async close() {
      server.close();
      server.closeAllConnections();
      await once(server, "close");
    },
  };
}
