// Pi's transports, which here round no number and keep a credential within its origin.

import { type AuthProvider, type McpFetch, StdioTransport, StreamableHttpTransport } from "@earendil-works/pi-mcp";
import type { Program, Remote } from "./endpoints.js";
import { NumberMarker } from "./json.js";

const maxMessageBytes = 64 * 1024 * 1024;

/** `fetch` would take a header such as `X-Api-Key` along to another origin. */
const fetchWithinOrigin: McpFetch = async (input, init) => {
  let url = new URL(input);
  for (let hops = 0; ; hops++) {
    const response = await fetch(url, { ...init, redirect: "manual" });
    const next = new URL(response.headers.get("location") ?? "", url);
    if (![307, 308].includes(response.status) || next.origin !== url.origin || hops === 3) return response;
    await response.body?.cancel();
    url = next;
  }
};

function withNumbersMarked(response: Response): Response {
  if (response.status !== 200 || !response.body) return response;
  const marker = new NumberMarker(maxMessageBytes);
  const marking = new TransformStream<Uint8Array, Uint8Array>({
    transform: (bytes, output) => output.enqueue(marker.take(bytes)),
    flush: (output) => output.enqueue(marker.rest()),
  });
  return new Response(response.body.pipeThrough(marking), response);
}

export function httpTransport(
  { url, headers }: Remote,
  authProvider: AuthProvider | undefined,
): StreamableHttpTransport {
  const fetch: McpFetch = async (input, init) => {
    const response = await fetchWithinOrigin(input, init);
    // A login's requests come this way too.
    return String(input) === url.href ? withNumbersMarked(response) : response;
  };
  return new StreamableHttpTransport({ url, headers, fetch, authProvider, maxMessageBytes });
}

export function stdioTransport({ command, args, env, cwd }: Program): StdioTransport {
  const transport = new StdioTransport({ command, args, env, cwd, inheritEnv: false, maxMessageBytes });
  // It has no option for its parser, and starting and ending a tree of processes is best left to it.
  const { lines } = transport as unknown as { lines: { readStdout(bytes: Uint8Array): void } };
  const read = lines.readStdout.bind(lines);
  const marker = new NumberMarker(maxMessageBytes);
  lines.readStdout = (bytes) => read(marker.take(bytes));
  return transport;
}
