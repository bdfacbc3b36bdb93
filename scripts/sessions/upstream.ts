// Upstream's session, on the same Pi as ours.

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import type { AgentSession } from "@earendil-works/pi-coding-agent";
import type { RecipeSessionOptions } from "recipe-check/session";
import { writeFiles } from "../setup/files.js";
import { MCP_CLIENT, unpackMcpClient } from "../setup/node.js";
import { importUpstream, upstreamResolver } from "../setup/outside.js";

export type OpenSession = (
  options: RecipeSessionOptions,
) => Promise<{ session: AgentSession; dispose(): Promise<void> }>;

/** `folder` is the unpacked package, below this project. It gets the two dependencies that the project lacks. */
export async function upstreamSessions(folder: string): Promise<OpenSession> {
  const installed = join(folder, "node_modules", MCP_CLIENT);
  if (!existsSync(installed)) cpSync(unpackMcpClient(), installed, { recursive: true });
  // Imported always, and called only with a tracer.
  writeFiles(join(folder, "node_modules/@introspection-sdk/introspection-pi"), {
    "package.json": '{"type": "module", "exports": "./index.js"}',
    "index.js": 'export function instrumentSession() { throw new Error("not installed"); }',
  });
  const resolveRecipe = await upstreamResolver(folder);
  const { createAgentSession } = await importUpstream(folder, "session.js");
  return async ({ recipeDir, edition, ...options }) =>
    createAgentSession({ ...options, recipe: resolveRecipe({ recipeDir: String(recipeDir) }) });
}
