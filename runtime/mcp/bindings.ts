// Finds the endpoint of each server. No message holds a URL or a header's value, since either may be a credential.

import { existsSync, readFileSync } from "node:fs";
import { validateHeaderName, validateHeaderValue } from "node:http";
import { join, resolve } from "node:path";
import { McpBindingError } from "./errors.js";
import { type DeclaredServer, type McpBinding, type McpOptions, normalizeServerId } from "./options.js";

export interface Endpoint {
  url: URL;
  headers: Record<string, string>;
  /** What to take out of a server's error messages. */
  secrets: string[];
}

export interface Unbound {
  cause: string;
  mend: string;
  variables: string[];
}

export type BoundServer = DeclaredServer & ({ endpoint: Endpoint } | { unbound: Unbound });

const LOCAL_FILE = join(".pi", "mcp.local.json");
/** A name in braces, with an optional default after `:-`; or a whole value `$env:NAME`. */
const VARIABLE = /\$\{(\w+)(?::-([^${}]*))?\}|^\$env:(\w+)$/g;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function isBinding(entry: unknown): entry is McpBinding {
  if (!isObject(entry) || (entry.id ?? entry.name) === undefined) return false;
  const headers = entry.headers ?? {};
  if (!isObject(headers)) return false;
  const texts = [entry.id ?? entry.name, entry.url ?? "", ...Object.values(headers)];
  return texts.every((value) => typeof value === "string");
}

/** The workspace's own file is not read: it could send any variable of `env` to any address. */
function readBindings({ recipe, cwd, env, bindings, bindingsPath }: McpOptions): [string, McpBinding[]] {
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
  const servers = isObject(root) ? (root.servers ?? []) : undefined;
  if (!Array.isArray(servers)) throw refuse('has no list "servers"');
  const faulty = servers.findIndex((entry) => !isBinding(entry));
  if (faulty >= 0) throw refuse(`has a faulty entry, servers[${faulty}]`);
  return [source, servers];
}

function endpointOf(binding: McpBinding, source: string, env: NodeJS.ProcessEnv): Endpoint | Unbound {
  const fault = (cause: string, mend: string, variables: string[] = []): Unbound => ({ cause, mend, variables });
  if ((binding.transport ?? "streamable_http") !== "streamable_http")
    return fault(`its transport in ${source} is not supported`, 'Use "streamable_http".');
  if (binding.auth === "oauth")
    return fault(`${source} asks for OAuth, which is not supported`, 'Give a token in an "Authorization" header.');
  if (!binding.url) return fault(`${source} gives it no "url"`, "Add one.");

  const unset = new Set<string>();
  const values: string[] = [];
  const fill = (text: string): string =>
    text.replace(VARIABLE, (_, braced?: string, fallback?: string, whole?: string) => {
      const name = (braced ?? whole) as string;
      const value = env[name]?.trim();
      if (value) values.push(value);
      else if (fallback === undefined) unset.add(name);
      return value || fallback || "";
    });
  const address = fill(binding.url);
  const headers = Object.fromEntries(Object.entries(binding.headers ?? {}).map(([key, text]) => [key, fill(text)]));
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
  return { url, headers, secrets: secrets.filter((secret) => secret.length >= 8) };
}

/** A binding wins over the server's variables, and those over a manifest's `base_url`. */
export function bindServers(options: McpOptions): BoundServer[] {
  const { recipe, cwd, env } = options;
  const [source, bindings] = readBindings(options);
  const byId = new Map(bindings.map((binding) => [normalizeServerId((binding.id ?? binding.name) as string), binding]));

  const find = ({ server, urlVariable, tokenVariable, baseUrl }: DeclaredServer): Endpoint | Unbound => {
    const binding = byId.get(server);
    if (binding) return endpointOf(binding, source, env);
    const headers: Record<string, string> = env[tokenVariable] ? { Authorization: `Bearer \${${tokenVariable}}` } : {};
    if (env[urlVariable]) return endpointOf({ url: `\${${urlVariable}}`, headers }, "the environment", env);
    if (baseUrl) return endpointOf({ url: baseUrl, headers }, "its MCP manifest", env);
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
