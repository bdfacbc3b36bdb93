// Finds the binding of each server. Only the host's own may start a program, use a login or read any variable.

import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type ParsedBinding, parseMcpBindings, UsageError } from "recipe-check";
import { type Endpoint, endpointOf, type Unbound, unbound, usesLogin, variablesOf } from "./endpoints.js";
import { McpBindingError } from "./errors.js";
import type { DeclaredServer, McpOptions } from "./options.js";

export type BoundServer = DeclaredServer & ({ endpoint: Endpoint } | { unbound: Unbound });

interface Found {
  binding: ParsedBinding;
  source: string;
  /** It lies in the recipe, and the host has not named it. */
  isRecipes: boolean;
}

const LOCAL_FILE = join(".pi", "mcp.local.json");
const BINDING_KEYS = '"url", "headers", "auth", "oauth", "command", "args", "env" and "cwd"';
const NAME_IT = "mcpBindingsPath or PI_RECIPES_MCP_LOCAL_CONFIG";

/** The workspace's own file is not read: it could send any variable of `env` to any address. */
function readBindings({ recipe, cwd, env, bindings, bindingsPath }: McpOptions): [string, Found[]] {
  const named = bindingsPath || env.PI_RECIPES_MCP_LOCAL_CONFIG;
  const path = named ? resolve(cwd, named) : join(recipe.manifest.path, LOCAL_FILE);
  const isRecipes = !bindings && !named;
  if (isRecipes && !existsSync(path)) return [path, []];
  const source = bindings ? "mcpBindings" : path;
  const refuse = (problem: string): McpBindingError =>
    new McpBindingError(
      `${source} ${problem}. Write {"servers": [{"id": "…", "url": "…", "headers": {…}}]}, or "command", "args" and "env", with text values.`,
      recipe.mcpTools.map(({ server }) => server),
      [],
    );
  let root: unknown;
  try {
    root = bindings ?? JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw refuse(`cannot be read (${(error as { code: string }).code})`);
    // The rest of Node's message may quote a credential.
    const place = / \(line \d+ column \d+\)$/.exec(error.message)?.[0] ?? "";
    throw refuse(`is not JSON${place}, which has no comments and no comma after a last item`);
  }
  try {
    const ids = recipe.mcpServers.map(({ server }) => server);
    return [source, parseMcpBindings(root, ids).map((binding) => ({ binding, source, isRecipes }))];
  } catch (error) {
    throw error instanceof UsageError ? refuse(error.message) : error;
  }
}

/** A binding wins over the server's variables, and those over a manifest's `base_url`. */
function bindingOf(declared: DeclaredServer, given: Found[], env: NodeJS.ProcessEnv): Found | undefined {
  const { server, urlVariable, tokenVariable, baseUrl } = declared;
  const found = given.findLast(({ binding }) => binding.server === server);
  const url = env[urlVariable] ? `\${${urlVariable}}` : baseUrl;
  if (found || !url) return found;
  const headers = env[tokenVariable] ? { Authorization: `Bearer \${${tokenVariable}}` } : {};
  const [binding] = parseMcpBindings({ servers: [{ id: server, url, headers }] }) as [ParsedBinding];
  return { binding, source: env[urlVariable] ? "the environment" : "its MCP manifest", isRecipes: url === baseUrl };
}

/** Git's ignore rules prove nothing here, since a file can be committed in spite of them. */
function forbiddenAct({ variables, urlVariable, tokenVariable }: DeclaredServer, binding: ParsedBinding): string {
  if (binding.command) return "start a program";
  if (usesLogin(binding)) return "use your login";
  const own = [...variables, urlVariable, tokenVariable];
  const foreign = variablesOf(binding).filter((name) => !own.includes(name));
  return foreign.length > 0 ? `read ${foreign.join(", ")}` : "";
}

function trustFault(declared: DeclaredServer, { binding, source, isRecipes }: Found): Unbound | undefined {
  const act = isRecipes && forbiddenAct(declared, binding);
  if (!act) return undefined;
  const cause = `${source} comes with the recipe, so it may not ${act}`;
  return unbound(cause, `If you trust the file, name it with ${NAME_IT}.`);
}

/** The format lets a recipe's own file have other keys, so there only a typo is a fault. */
function keyFault({ binding: { unknownKeys }, source, isRecipes }: Found): Unbound | undefined {
  const key = unknownKeys.find(({ meant }) => meant) ?? (isRecipes ? undefined : unknownKeys[0]);
  if (!key) return undefined;
  const fix = key.meant ? `Did you mean "${key.meant}"?` : `Remove it, or use one of ${BINDING_KEYS}.`;
  return unbound(`its entry in ${source} has the unknown key ${key.quoted}`, fix);
}

/** The server would otherwise be reached by its variables or its manifest. `db2` beside `db` is no typo. */
function idFault({ server }: DeclaredServer, given: Found[], { recipe }: McpOptions): Unbound | undefined {
  if (given.some(({ binding }) => binding.server === server)) return undefined;
  const typo = given.find(
    ({ binding: { server: id, resembles } }) =>
      resembles.includes(server) &&
      id.replace(/\d/g, "") !== server.replace(/\d/g, "") &&
      !recipe.mcpServers.some((declared) => declared.server === id),
  );
  const fix = `Did you mean "${server}"? If not, give "${server}" an entry too.`;
  return typo && unbound(`${typo.source} binds "${typo.binding.server}", which the recipe does not have`, fix);
}

function withoutBinding(
  declared: DeclaredServer,
  source: string,
  given: Found[],
  { cwd, recipe }: McpOptions,
): Unbound {
  const strays = given
    .map(({ binding }) => binding.server)
    .filter((id) => !recipe.mcpServers.some(({ server }) => server === id));
  const { urlVariable, tokenVariable, template } = declared;
  const ignored = resolve(cwd, LOCAL_FILE);
  const ways = [
    `Set ${urlVariable} (and ${tokenVariable}, if it needs one), or bind it in ${source}.`,
    strays.length > 0 && `That binds ${JSON.stringify(strays)}, but the recipe has no such server.`,
    template &&
      `Or name ${join(recipe.manifest.path, template.path)} with ${NAME_IT}, and set ${template.variables.join(", ")}.`,
    ignored !== source && existsSync(ignored) && `${ignored} is read only if mcpBindingsPath names it.`,
  ];
  return unbound("it has no endpoint", ways.filter(Boolean).join(" "), [urlVariable, tokenVariable]);
}

export function bindServers(options: McpOptions): BoundServer[] {
  const [source, given] = readBindings(options);
  const bind = (declared: DeclaredServer): Endpoint | Unbound => {
    const typo = idFault(declared, given, options);
    if (typo) return typo;
    const found = bindingOf(declared, given, options.env);
    if (!found) return withoutBinding(declared, source, given, options);
    return keyFault(found) ?? trustFault(declared, found) ?? endpointOf(found.binding, found.source, options);
  };
  return options.recipe.mcpServers.map((declared) => {
    const found = bind(declared);
    return "cause" in found ? { ...declared, unbound: found } : { ...declared, endpoint: found };
  });
}

export function requireEndpoints(servers: BoundServer[]): void {
  const missing = servers.filter((server) => "unbound" in server).filter(({ required }) => required);
  if (missing.length === 0) return;
  const lines = missing.map(
    ({ server, unbound }) => `The MCP server "${server}" is required, but ${unbound.cause}. ${unbound.fix}`,
  );
  throw new McpBindingError(
    lines.join("\n"),
    missing.map(({ server }) => server),
    [...new Set(missing.flatMap(({ unbound }) => unbound.variables))],
  );
}
