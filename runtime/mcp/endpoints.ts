// From one binding to what is needed to reach its server. No message holds a value, since any may be a credential.

import { existsSync } from "node:fs";
import { validateHeaderName, validateHeaderValue } from "node:http";
import { resolve } from "node:path";
import type { BindingPart, ParsedBinding } from "recipe-check";
import { expandHome, findProgram } from "../programs.js";
import type { McpOptions } from "./options.js";
import { type BindingSecrets, secretsOf } from "./secrets.js";

type Texts = Record<string, string>;

export interface Remote {
  url: URL;
  headers: Texts;
  /** The login that Pi keeps for this server, and the settings of its client. */
  oauth?: { server: string; env: NodeJS.ProcessEnv; settings: Texts };
}

export interface Program {
  command: string;
  args: string[];
  env: Texts;
  cwd: string;
}

export type Endpoint = (Remote | Program) & BindingSecrets;

/** Why a server has no endpoint. `variables` are those that would give it one. */
export interface Unbound {
  cause: string;
  fix: string;
  variables: string[];
}

export const unbound = (cause: string, fix: string, variables: string[] = []): Unbound => ({ cause, fix, variables });

/** A binding with its variables read. */
function fill(binding: ParsedBinding, env: NodeJS.ProcessEnv) {
  const variables = new Map<string, string>();
  const unset = new Set<string>();
  const part = ({ variable, text }: BindingPart): string => {
    if (variable === undefined) return text ?? "";
    const value = env[variable]?.trim() ?? "";
    variables.set(variable, value);
    if (!value && text === undefined) unset.add(variable);
    return value || text || "";
  };
  const one = (parts: BindingPart[] = []): string => parts.map(part).join("");
  const each = (all: Record<string, BindingPart[]> = {}): Texts =>
    Object.fromEntries(Object.entries(all).map(([name, parts]) => [name, one(parts)]));
  return {
    url: one(binding.url),
    headers: each(binding.headers),
    oauth: each(binding.oauth),
    command: one(binding.command),
    args: (binding.args ?? []).map(one),
    env: each(binding.env),
    cwd: one(binding.cwd),
    variables,
    unset: [...unset],
  };
}

type Filled = ReturnType<typeof fill>;

export const variablesOf = (binding: ParsedBinding): string[] => [...fill(binding, {}).variables.keys()];

function programOf({ command, args, env, cwd: folder }: Filled, source: string, host: McpOptions): Program | Unbound {
  const expand = (path: string): string => expandHome(path, host.env);
  const cwd = resolve(host.cwd, expand(folder));
  if (!existsSync(cwd)) return unbound(`its "cwd" in ${source} is not found`, "Create that folder, or name another.");
  const found = findProgram(expand(command), { ...host.env, ...env }, cwd);
  if (found) return { command: found, args: args.map(expand), env, cwd };
  return unbound(`its "command" in ${source} is not found`, 'Install it or give its path; arguments go in "args".');
}

function remoteOf({ url: address, headers }: Filled, source: string): Remote | Unbound {
  const url = URL.parse(address);
  if (!url || !/^https?:$/.test(url.protocol))
    return unbound(`its URL in ${source} is not an http(s) URL`, "Write it in full, as in https://example.com/mcp.");
  if (url.username || url.password)
    return unbound(`its URL in ${source} holds a user or a password`, 'Give them in an "Authorization" header.');
  for (const [name, value] of Object.entries(headers)) {
    try {
      validateHeaderName(name);
      validateHeaderValue(name, value);
    } catch {
      const fix = "Use plain letters in its name, and no control character or text beyond Latin-1 in its value.";
      return unbound(`the header ${JSON.stringify(name.split(/[:\s]/)[0])} in ${source} cannot be sent`, fix);
    }
  }
  return { url, headers };
}

export const usesLogin = ({ auth, oauth }: ParsedBinding): boolean => auth === "oauth" || oauth !== undefined;

/** Why a binding cannot be used, or else where it leads. */
export function endpointOf(binding: ParsedBinding, source: string, host: McpOptions): Endpoint | Unbound {
  const { command, url, server, transport } = binding;
  if (command && url.length > 0) return unbound(`${source} gives it both a "url" and a "command"`, "Keep one.");
  if (transport !== (command ? "stdio" : "streamable_http"))
    return unbound(
      `its transport in ${source} is not supported`,
      'Use "streamable_http", or "stdio" with a "command".',
    );
  if (!command && url.length === 0) return unbound(`${source} gives it no "url" and no "command"`, "Add one.");
  const filled = fill(binding, host.env);
  const { unset } = filled;
  if (unset.length > 0) return unbound(`${source} needs variables that are not set`, `Set ${unset.join(", ")}.`, unset);
  const found = command ? programOf(filled, source, host) : remoteOf(filled, source);
  if ("cause" in found) return found;
  const login = "url" in found && usesLogin(binding) && { oauth: { server, env: host.env, settings: filled.oauth } };
  return { ...found, ...login, ...secretsOf(filled) };
}
