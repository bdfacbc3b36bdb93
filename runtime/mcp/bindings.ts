// Finds the endpoint of each server. No message holds a URL or a header's value, since either may be a credential.

import { existsSync, readFileSync } from "node:fs";
import { validateHeaderName, validateHeaderValue } from "node:http";
import { join, resolve } from "node:path";
import { type BindingPart, type ParsedBinding, parseMcpBindings, UsageError } from "recipe-check";
import { Masker } from "../masker.js";
import { McpBindingError } from "./errors.js";
import type { DeclaredServer, McpOptions } from "./options.js";

export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  /** For a server's error messages. */
  masker: Masker;
}

export interface Unbound {
  cause: string;
  mend: string;
  variables: string[];
}

export type BoundServer = DeclaredServer & ({ endpoint: Endpoint } | { unbound: Unbound });

const LOCAL_FILE = join(".pi", "mcp.local.json");

/** The workspace's own file is not read: it could send any variable of `env` to any address. */
function readBindings({ recipe, cwd, env, bindings, bindingsPath }: McpOptions): [string, ParsedBinding[]] {
  const named = bindingsPath || env.PI_RECIPES_MCP_LOCAL_CONFIG;
  const path = named ? resolve(cwd, named) : join(recipe.manifest.path, LOCAL_FILE);
  if (!bindings && !named && !existsSync(path)) return [path, []];
  const source = bindings ? "mcpBindings" : path;
  const refuse = (problem: string): McpBindingError =>
    new McpBindingError(
      `${source} ${problem}. Write {"servers": [{"id": "…", "url": "…", "headers": {…}}]}, with text values.`,
      recipe.mcpTools.map(({ server }) => server),
      [],
    );
  let root: unknown;
  try {
    root = bindings ?? JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw refuse(error instanceof SyntaxError ? "is not JSON" : `cannot be read (${(error as { code: string }).code})`);
  }
  try {
    return [source, parseMcpBindings(root)];
  } catch (error) {
    throw error instanceof UsageError ? refuse(error.message) : error;
  }
}

function endpointOf(binding: ParsedBinding, source: string, env: NodeJS.ProcessEnv): Endpoint | Unbound {
  const fault = (cause: string, mend: string, variables: string[] = []): Unbound => ({ cause, mend, variables });
  if (binding.transport !== "streamable_http")
    return fault(`its transport in ${source} is not supported`, 'Use "streamable_http".');
  if (binding.auth === "oauth")
    return fault(`${source} asks for OAuth, which is not supported`, 'Give a token in an "Authorization" header.');
  if (binding.url.length === 0) return fault(`${source} gives it no "url"`, "Add one.");

  const unset = new Set<string>();
  const values: string[] = [];
  const filled = ({ variable, text }: BindingPart): string => {
    if (variable === undefined) return text ?? "";
    const value = env[variable]?.trim();
    if (value) values.push(value);
    else if (text === undefined) unset.add(variable);
    return value || text || "";
  };
  const fill = (parts: BindingPart[]): string => parts.map(filled).join("");
  const address = fill(binding.url);
  const headers = Object.fromEntries(Object.entries(binding.headers).map(([key, parts]) => [key, fill(parts)]));
  if (unset.size > 0)
    return fault(`${source} needs variables that are not set`, `Set ${[...unset].join(", ")}.`, [...unset]);

  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    return fault(`its URL in ${source} is not an http(s) URL`, "Write it in full, as in https://example.com/mcp.");
  if (url.username || url.password)
    return fault(`its URL in ${source} holds a user or a password`, 'Give them in an "Authorization" header.');
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      const mend = "Use plain letters in its name, and no control character or text beyond Latin-1 in its value.";
      return fault(`the header ${JSON.stringify(name.split(/[:\s]/)[0])} in ${source} cannot be sent`, mend);
    }
  }
  const secrets = [
    url.href,
    ...url.searchParams.values(),
    ...Object.values(headers).flatMap((value) => value.split(" ")),
    ...values,
  ];
  return { url, headers, masker: new Masker(secrets) };
}

/** A binding wins over the server's variables, and those over a manifest's `base_url`. */
export function bindServers(options: McpOptions): BoundServer[] {
  const { recipe, cwd, env } = options;
  const [source, bindings] = readBindings(options);
  const byId = new Map(bindings.map((binding) => [binding.server, binding]));

  const find = ({ server, urlVariable, tokenVariable, baseUrl }: DeclaredServer): Endpoint | Unbound => {
    const binding = byId.get(server);
    if (binding) return endpointOf(binding, source, env);
    const headers = env[tokenVariable] ? { Authorization: `Bearer \${${tokenVariable}}` } : {};
    const at = (url: string, origin: string): Endpoint | Unbound =>
      endpointOf(parseMcpBindings({ servers: [{ id: server, url, headers }] })[0] as ParsedBinding, origin, env);
    if (env[urlVariable]) return at(`\${${urlVariable}}`, "the environment");
    if (baseUrl) return at(baseUrl, "its MCP manifest");
    const ignored = resolve(cwd, LOCAL_FILE);
    const hint =
      ignored !== source && existsSync(ignored) ? ` ${ignored} is read only if mcpBindingsPath names it.` : "";
    return {
      cause: "it has no endpoint",
      mend: `Set ${urlVariable} (and ${tokenVariable}, if it needs one), or bind it in ${source}.${hint}`,
      variables: [urlVariable, tokenVariable],
    };
  };
  return recipe.mcpServers.map((declared) => {
    const found = find(declared);
    return "url" in found ? { ...declared, endpoint: found } : { ...declared, unbound: found };
  });
}

export function requireEndpoints(servers: BoundServer[]): void {
  const missing = servers.filter((server) => "unbound" in server).filter(({ required }) => required);
  if (missing.length === 0) return;
  const lines = missing.map(
    ({ server, unbound }) => `The MCP server "${server}" is required, but ${unbound.cause}. ${unbound.mend}`,
  );
  throw new McpBindingError(
    lines.join("\n"),
    missing.map(({ server }) => server),
    [...new Set(missing.flatMap(({ unbound }) => unbound.variables))],
  );
}
