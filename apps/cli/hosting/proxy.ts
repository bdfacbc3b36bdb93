// Node's `fetch` ignores HTTPS_PROXY. Like the `pi` command, this has Pi's copy of undici follow it.

import nodeModule, { createRequire } from "node:module";
import { UsageError } from "../../../bindings/shared/errors.js";

interface Undici {
  EnvHttpProxyAgent: new (options: object) => unknown;
  setGlobalDispatcher(dispatcher: unknown): void;
  install(): void;
}

/** A proxy cannot reach a local model or MCP server. */
const LOOPBACK = "localhost,127.0.0.1,[::1]";

export function useProxyOfEnvironment(): void {
  const { env } = process;
  if (!(env.https_proxy || env.HTTPS_PROXY || env.http_proxy || env.HTTP_PROXY)) return;
  // Each Node that Pi accepts has this function.
  const { findPackageJSON } = nodeModule as unknown as { findPackageJSON(name: string, from: string): string };
  const undici: Undici = createRequire(findPackageJSON("@earendil-works/pi-coding-agent", `${import.meta.url}`))(
    "undici",
  );
  try {
    const noProxy = env.no_proxy || env.NO_PROXY || LOOPBACK;
    undici.setGlobalDispatcher(new undici.EnvHttpProxyAgent({ noProxy, allowH2: false }));
  } catch {
    // The URL may hold a password.
    throw new UsageError("HTTPS_PROXY and HTTP_PROXY must be whole URLs, such as http://proxy.example:3128");
  }
  // Node's own `fetch` may be of another version than this dispatcher.
  undici.install();
}
