// One server's client. It connects when first used, and again after the connection was lost.

import {
  type CallToolResult,
  JSON_RPC_ERROR_CODES,
  McpAbortError,
  McpAuthRequiredError,
  McpClient,
  McpError,
  type McpFetch,
  McpSessionExpiredError,
  McpTimeoutError,
  StreamableHttpTransport,
  type Tool,
} from "@earendil-works/pi-mcp";
import { messageOf } from "../errors.js";
import { unlessAborted } from "../session/lifetime.js";
import type { Endpoint } from "./bindings.js";
import type { McpLimits } from "./options.js";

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

/** The client reports a response that broke off as an internal error too. */
const isRefusal = (error: unknown): boolean =>
  error instanceof McpError && error.code !== JSON_RPC_ERROR_CODES.internalError;

interface Link {
  client: McpClient;
  ready: Promise<unknown>;
  users: number;
}

export class Connection {
  private current: Link | undefined;
  private readonly links = new Set<Link>();
  private isClosed = false;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly limits: McpLimits,
  ) {}

  listTools(signal?: AbortSignal): Promise<Tool[]> {
    return this.use((client) => client.listTools({ signal, timeoutMs: this.limits.connectMs }), signal).catch(
      (error: unknown) => {
        throw new Error(this.explain(error));
      },
    );
  }

  async callTool(name: string, args: Record<string, unknown>, signal?: AbortSignal): Promise<CallToolResult> {
    let wasSent = false;
    const call = (client: McpClient): Promise<CallToolResult> => {
      wasSent = true;
      return client.callTool(name, args, { signal, timeoutMs: this.limits.callMs });
    };
    try {
      return await this.use(call, signal).catch((error: unknown) => {
        // A server that has forgotten the session has not run the call, so it is safe to repeat.
        if (error instanceof McpSessionExpiredError) return this.use(call, signal);
        throw error;
      });
    } catch (error) {
      const isUncertain = wasSent && !isRefusal(error) && !(error instanceof McpAuthRequiredError);
      const caution = isUncertain ? ". The call may have taken effect; find out before you repeat it" : "";
      throw new Error(this.explain(error) + caution);
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([...this.links].map(({ client }) => client.close()));
  }

  private open(): Link {
    const { url, headers } = this.endpoint;
    const client = new McpClient({ name: "recipe-check", version: "1", requestTimeoutMs: this.limits.connectMs });
    const transport = new StreamableHttpTransport({ url, headers, fetch: fetchWithinOrigin, openGetStream: false });
    // The client's own time-out does not cover the notification that ends the handshake.
    const timer = setTimeout(() => void client.close(), this.limits.connectMs + 500);
    const link = { client, ready: client.connect(transport).finally(() => clearTimeout(timer)), users: 0 };
    link.ready.catch(() => this.retire(link));
    this.links.add(link);
    return link;
  }

  /** A link that failed takes no new requests, and is closed once those under way have ended. */
  private retire(link: Link): void {
    if (this.current === link) this.current = undefined;
    if (link.users === 0) void Promise.allSettled([link.client.close()]).then(() => this.links.delete(link));
  }

  private async use<T>(request: (client: McpClient) => Promise<T>, signal?: AbortSignal): Promise<T> {
    if (this.isClosed || signal?.aborted) throw new McpAbortError();
    this.current ??= this.open();
    const link = this.current;
    link.users++;
    let isBroken = false;
    try {
      await unlessAborted(link.ready, signal);
      return await request(link.client);
    } catch (error) {
      isBroken = !(isRefusal(error) || signal?.aborted || error instanceof McpTimeoutError);
      throw error;
    } finally {
      link.users--;
      if (isBroken || this.current !== link) this.retire(link);
    }
  }

  private explain(error: unknown): string {
    if (error instanceof McpAuthRequiredError) return "the server refused the credential (HTTP 401)";
    const cause = (error as { cause?: NodeJS.ErrnoException }).cause;
    const text = cause ? `${messageOf(error)} (${cause.code ?? messageOf(cause)})` : messageOf(error);
    // It may quote the server, and end up in a terminal or a log.
    return this.endpoint.masker.text(text).replace(/\p{Cc}+/gu, " ");
  }
}
