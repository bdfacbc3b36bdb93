// Stands for Pi's MCP client in the bundle that `pi` loads. Pi lends extensions its other packages but not this one,
// and installs no peers, so it is taken from beside the running Pi.

import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import { createJiti } from "jiti";

export const {
  JSON_RPC_ERROR_CODES,
  McpAbortError,
  McpAuthRequiredError,
  McpClient,
  McpError,
  McpSessionExpiredError,
  McpTimeoutError,
  StreamableHttpTransport,
  toLlmContent,
} = await createJiti(join(getPackageDir(), "package.json")).import<typeof import("@earendil-works/pi-mcp")>(
  "@earendil-works/pi-mcp",
);
