// Stands for Pi's MCP client in the bundle that `pi` loads. Pi lends extensions its other packages but not this one,
// and installs no peers, so it is taken from beside the running Pi.

import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import { createJiti } from "jiti";

export const {
  isMcpInputSchemaDeclarable,
  limitMcpContent,
  McpAbortError,
  McpAuthRequiredError,
  McpClient,
  McpConnectionClosedError,
  McpError,
  McpHttpError,
  McpInitializeRejectedError,
  McpSessionExpiredError,
  McpTimeoutError,
  normalizeMcpInputSchema,
  STATELESS_PROTOCOL_VERSION,
  StdioTransport,
  StreamableHttpTransport,
  toMcpModelContent,
} = await createJiti(join(getPackageDir(), "package.json")).import<typeof import("@earendil-works/pi-mcp")>(
  "@earendil-works/pi-mcp",
);
