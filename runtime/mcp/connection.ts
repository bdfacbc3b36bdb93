// One server's client. It connects when first used, and again only if the server has lost its session or has ended.

import { basename } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import {
  type CallToolResult,
  type JsonRpcMessage,
  McpAbortError,
  McpClient,
  McpConnectionClosedError,
  McpInitializeRejectedError,
  McpTimeoutError,
  STATELESS_PROTOCOL_VERSION,
  type StdioTransport,
  type Tool,
} from "@earendil-works/pi-mcp";
import type { McpAuthProvider } from "@earendil-works/pi-mcp/oauth";
import { unlessAborted } from "../session/lifetime.js";
import type { Endpoint } from "./endpoints.js";
import { explain, isBusy, isOutcomeKnown, isSessionLost } from "./failures.js";
import { isRecord, rounded, unmarked } from "./json.js";
import { loginFor } from "./login.js";
import type { McpLimits } from "./options.js";
import { ServerMasker } from "./secrets.js";
import { httpTransport, stdioTransport } from "./transports.js";

export interface CallOptions {
  signal?: AbortSignal | undefined;
  onProgress?: ((text: string) => void) | undefined;
}

/** Pi's pauses before it tries a busy server again. */
const RETRY_MS = [250, 1000];

/** Pi's client would refuse the whole list for one such entry. */
function repairToolList(message: JsonRpcMessage): void {
  const result = "result" in message ? message.result : undefined;
  if (!isRecord(result) || !Array.isArray(result.tools) || "content" in result) return;
  result.tools = result.tools
    .filter((tool) => typeof tool?.name === "string")
    .map((tool) => (isRecord(tool.inputSchema) ? tool : { ...tool, inputSchema: {} }));
}

export class Connection {
  instructions = "";
  #current: Promise<McpClient> | undefined;
  /** All that have to be closed. One whose session is lost may still have requests under way. */
  readonly #clients = new Set<McpClient>();
  readonly #closed = new AbortController();
  /** Ends the calls that wait for an answer which was too large to be read. */
  #overflow = new AbortController();
  #login: McpAuthProvider | undefined;
  #program: StdioTransport | undefined;
  /** The client that has a subscription to changes of tools. */
  #listening: McpClient | undefined;
  #wasConnected = false;
  readonly #masker: ServerMasker;

  constructor(
    private readonly endpoint: Endpoint,
    private readonly workspace: string,
    private readonly limits: McpLimits,
    private readonly onToolsChanged: () => void,
  ) {
    this.#masker = new ServerMasker(endpoint);
  }

  async listTools(signal?: AbortSignal): Promise<Tool[]> {
    try {
      const tools = await this.#withClient((client) => client.listTools({ signal }), signal);
      return this.#masker.data(rounded(unmarked(tools)));
    } catch (error) {
      throw new Error(this.#explain(error));
    }
  }

  /** Each report of progress gives the call its full time again. */
  async callTool(name: string, args: Record<string, unknown>, options: CallOptions): Promise<CallToolResult> {
    const overflow = this.#overflow.signal;
    const signal = AbortSignal.any([overflow, ...(options.signal ? [options.signal] : [])]);
    let wasSent = false;
    const call = (client: McpClient): Promise<CallToolResult> => {
      void this.#listen(client, this.onToolsChanged);
      wasSent = true;
      return client.callTool(name, args, {
        signal,
        timeoutMs: this.limits.callMs,
        onProgress: ({ message, progress, total }) =>
          options.onProgress?.(
            this.#masker.data(unmarked(message ?? `Progress ${progress}${total ? `/${total}` : ""}`)),
          ),
      });
    };
    try {
      return this.#masker.result(unmarked(await this.#withClient(call, signal)));
    } catch (error) {
      const caution = ". The call may have taken effect; find out before you repeat it";
      const cause = this.#explain(overflow.aborted ? overflow.reason : error);
      throw new Error(wasSent && !isOutcomeKnown(error) ? cause + caution : cause);
    }
  }

  async close(): Promise<void> {
    this.#closed.abort();
    await Promise.allSettled([...[...this.#clients].map((client) => client.close()), this.#current]);
    // A refresh may have rotated the token, which is lost unless it is saved.
    await this.#login?.settled();
  }

  async #withClient<T>(request: (client: McpClient) => Promise<T>, signal?: AbortSignal, isRepeat = false): Promise<T> {
    if (this.#closed.signal.aborted || signal?.aborted) throw new McpAbortError();
    const opening = this.#current ?? this.#open();
    const client = await unlessAborted(opening, signal);
    try {
      return await request(client);
    } catch (error) {
      if (!isSessionLost(error) || isRepeat) throw error;
      // A server that has forgotten the session has not run the request, so it is safe to repeat.
      if (this.#current === opening) this.#current = undefined;
      return this.#withClient(request, signal, true);
    }
  }

  #open(): Promise<McpClient> {
    const opening = this.#connectWithRetries(RETRY_MS);
    const forget = (): void => {
      if (this.#current === opening) this.#current = undefined;
    };
    this.#current = opening;
    opening.then((client) => {
      client.onClose(forget);
      if (this.#wasConnected) this.onToolsChanged();
      this.#wasConnected = true;
    }, forget);
    return opening;
  }

  async #connectWithRetries([pause, ...later]: number[]): Promise<McpClient> {
    try {
      return await this.#connect();
    } catch (error) {
      if (pause && isBusy(error))
        return sleep(pause, undefined, { signal: this.#closed.signal }).then(() => this.#connectWithRetries(later));
      // A program that speaks only the stateless revision may end once it has refused the older handshake.
      const isRefused =
        error instanceof McpInitializeRejectedError && !(error.discoverError instanceof McpTimeoutError);
      if (!isRefused || "url" in this.endpoint) throw error;
      return this.#connect(STATELESS_PROTOCOL_VERSION).catch(() => Promise.reject(error));
    }
  }

  async #connect(protocol?: typeof STATELESS_PROTOCOL_VERSION): Promise<McpClient> {
    const { endpoint, workspace, limits } = this;
    const requestTimeoutMs = "url" in endpoint ? limits.connectMs : limits.startMs;
    const roots = [{ uri: pathToFileURL(workspace).href, name: basename(workspace) }];
    const client = new McpClient({ name: "recipe-check", version: "1", requestTimeoutMs, roots, protocol });
    const transport = await this.#transport();
    this.#closed.signal.throwIfAborted();
    transport.onMessage(repairToolList);
    client.onNotification("notifications/tools/list_changed", this.onToolsChanged);
    client.onError((error) => {
      if (!/^MCP stdio message exceeds/.test(error.message)) return;
      this.#overflow.abort(error);
      this.#overflow = new AbortController();
    });
    this.#clients.add(client);
    // The client's own time-out does not cover the notification that ends the handshake.
    const timer = setTimeout(() => void client.close(), requestTimeoutMs + 500);
    await client.connect(transport).finally(() => clearTimeout(timer));
    this.instructions = this.#masker.data(client.instructions?.trim() ?? "");
    void this.#listen(client);
    return client;
  }

  /** A stateless server tells of changed tools only on a subscription. One that has ended is opened at the next call. */
  async #listen(client: McpClient, onOpen?: () => void): Promise<void> {
    const isNeeded =
      client.protocolVersion === STATELESS_PROTOCOL_VERSION && client.serverCapabilities?.tools?.listChanged;
    if (!isNeeded || this.#listening === client) return;
    this.#listening = client;
    const subscription = await client.listen({ toolsListChanged: true }).catch(() => undefined);
    if (subscription) onOpen?.();
    await subscription?.closed.catch(() => {});
    if (this.#listening === client) this.#listening = undefined;
  }

  async #transport() {
    const { endpoint } = this;
    if ("command" in endpoint) {
      this.#program = stdioTransport(endpoint);
      return this.#program;
    }
    if (endpoint.oauth) this.#login ??= await loginFor(endpoint.url, endpoint.oauth);
    const login = this.#login;
    const token = async (): Promise<string | undefined> => {
      const token = await login?.token();
      this.#masker.add(token);
      return token;
    };
    return httpTransport(endpoint, login && { ...login, token });
  }

  #explain(error: unknown): string {
    const hasEnded = error instanceof McpConnectionClosedError || (error as { code?: string }).code === "EPIPE";
    const stderr = hasEnded || !this.#wasConnected ? this.#program?.stderr : "";
    const { endpoint } = this;
    const path = "url" in endpoint ? endpoint.url.pathname.split("/") : [];
    return explain(error, endpoint, this.#masker.forFailure(path), stderr);
  }
}
