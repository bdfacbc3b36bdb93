// The OAuth login that `pi mcp login` keeps. Refresh tokens are rotated under Pi's locks, so Pi's own store is used,
// though its package does not export it.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import type { McpAuthProvider } from "@earendil-works/pi-mcp/oauth";
import { expandHome } from "../programs.js";
import type { Remote } from "./endpoints.js";

const ofPi = (path: string) => import(pathToFileURL(join(getPackageDir(), "dist", path)).href);

/** Pi's folder by the session's variables, so that a session with its own `env` does not get the host's logins. */
function agentDirOf(env: NodeJS.ProcessEnv): string {
  const folder = expandHome(env.PI_CODING_AGENT_DIR || "~/.pi/agent", env);
  if (!folder.startsWith("~")) return folder;
  throw new Error("its login cannot be found, since neither HOME nor PI_CODING_AGENT_DIR is set");
}

export async function loginFor(url: URL, oauth: NonNullable<Remote["oauth"]>): Promise<McpAuthProvider> {
  const folder = agentDirOf(oauth.env);
  const { FileAuthStorageBackend } = await ofPi("core/auth-storage.js");
  const { McpOAuthCredentialStore, createMcpAuthProvider } = await ofPi("extensions/mcp/oauth.js");
  const logins = new McpOAuthCredentialStore(new FileAuthStorageBackend(join(folder, "mcp-auth.json")), folder);
  const { clientId, clientSecret, authServerMetadataUrl: metadata } = oauth.settings;
  return createMcpAuthProvider({
    serverUrl: url.href,
    store: logins.forServer(oauth.server, url.href),
    settings: () => ({ clientId, clientSecret, authServerMetadataUrl: metadata ? new URL(metadata) : undefined }),
    onChallenge: () => {},
  });
}
