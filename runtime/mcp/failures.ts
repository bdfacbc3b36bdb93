// What a failed request says about the server, its session and the call.

import { McpAuthRequiredError, McpError, McpHttpError, McpSessionExpiredError } from "@earendil-works/pi-mcp";
import { messageOf } from "../errors.js";
import type { Masker } from "../masker.js";
import type { Endpoint } from "./endpoints.js";

const LONGEST_QUOTE = 500;

const causeOf = (error: unknown) => (error as { cause?: NodeJS.ErrnoException }).cause;
const needsLogin = (error: unknown): boolean =>
  error instanceof McpAuthRequiredError || (error as Error).name === "McpOAuthAuthorizationRequiredError";

/** The specification says 404, and the SDKs' own examples answer 400. */
export const isSessionLost = (error: unknown): boolean =>
  error instanceof McpSessionExpiredError ||
  (error instanceof McpHttpError && error.status === 400 && /session|not initialized/i.test(error.body));

export const isBusy = (error: unknown): boolean =>
  error instanceof McpHttpError && [408, 429, 502, 503, 504].includes(error.status);

/** Whether the server has answered the call, turned it away or never got it. */
export function isOutcomeKnown(error: unknown): boolean {
  // The client reports a response that broke off as an error of the server's.
  if (error instanceof McpError) return !error.message.startsWith("MCP response stream failed");
  if (error instanceof McpHttpError) return error.status >= 300 && error.status < 500 && error.status !== 408;
  return needsLogin(error) || causeOf(error)?.code === "ECONNREFUSED";
}

/** One line without the binding's values. A quote is cut only once it is masked, or half a secret would be left. */
export function explain(error: unknown, endpoint: Endpoint, masker: Masker, stderr = ""): string {
  const line = (text: string): string =>
    masker
      .text(text)
      .replace(/\p{Cc}+/gu, " ")
      .trim();
  const server = "url" in endpoint ? endpoint.oauth?.server : undefined;
  if (needsLogin(error))
    return server
      ? `it needs a login: run \`pi mcp add ${server} --url URL\` once, and then \`pi mcp login ${server}\``
      : 'the server refused the credential (HTTP 401); if it uses OAuth, give its binding "auth": "oauth"';
  if (error instanceof McpHttpError && error.status >= 300)
    return `the server answered HTTP ${error.status} ${line(error.body).slice(0, LONGEST_QUOTE)}`.trim();
  const cause = causeOf(error);
  const text = line(cause ? `${messageOf(error)} (${cause.code ?? messageOf(cause)})` : messageOf(error));
  if (!stderr.trim()) return text;
  const lacksPath = "env" in endpoint && !endpoint.env.PATH && /not found|no such file/i.test(stderr);
  const hint = lacksPath ? ` (it gets only the variables of its binding's "env", which may need PATH)` : "";
  return `${text}; it wrote: ${line(stderr).slice(-LONGEST_QUOTE)}${hint}`;
}
