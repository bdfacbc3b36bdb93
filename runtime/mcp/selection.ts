// From a resolved agent and a host's bindings to the servers that the agent may use.

import type { McpTools } from "recipe-check";
import { type BoundServer, bindServers, requireEndpoints } from "./bindings.js";
import { McpSettingError } from "./errors.js";
import type { McpOptions } from "./options.js";

export function policyOf({ recipe }: McpOptions, server: string): McpTools | undefined {
  return recipe.mcpTools.find((policy) => policy.server === server && policy.include.length > 0);
}

export function usesMcp({ recipe }: McpOptions): boolean {
  return recipe.mcpTools.some(({ include }) => include.length > 0);
}

export function refuseUnsupported({ recipe }: McpOptions): void {
  const [setting] = recipe.host.platformMcpSettings;
  if (setting !== undefined) throw new McpSettingError(setting);
}

/** Throws what a session would before it connects. An agent that selects no server needs no endpoint. */
export function checkMcpBindings(options: McpOptions): BoundServer[] {
  if (!usesMcp(options)) return [];
  refuseUnsupported(options);
  const servers = bindServers(options).filter(({ server }) => !options.standIn?.serves(server));
  requireEndpoints(servers);
  return servers;
}
