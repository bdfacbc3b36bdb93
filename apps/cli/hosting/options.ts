// The flags that `run` and `doctor` share.

import { statSync } from "node:fs";
import { resolve } from "node:path";
import { UsageError } from "../../../bindings/shared/errors.js";
import type { Edition } from "../../../bindings/shared/types.js";
import { agentIn } from "../recipes/agent-file.js";
import { CHECK_FLAGS, type RecipeOnDisk } from "../recipes/recipe.js";
import type { Flags, Values } from "../terminal/command.js";

export interface TrialOptions {
  recipeDir: string;
  agentName?: string;
  edition?: Edition;
  cwd?: string;
  /** `provider/id`; with `baseUrl`, the server's own name for it. */
  model?: string;
  /** An OpenAI-compatible server, which then answers for every agent. */
  baseUrl?: string;
  /** The context size of that server's model, in tokens. */
  contextWindow?: number;
  mcpBindingsPath?: string;
  exposeEnv?: string[];
}

const LONGEST_SECONDS = 2_000_000;
const LEAST_CONTEXT = 1024;

export const RUNS_CODE =
  "Unlike a check, this runs the recipe's code, with your rights. It is not a sandbox.\n" +
  "It needs Node 22.19 or newer, and the package @earendil-works/pi-coding-agent.";

export const TRIAL_FLAGS = {
  cwd: { type: "string", value: "DIR", help: "the agent's workspace (default: the current folder)" },
  model: { type: "string", value: "NAME", help: "provider/id for every agent; with --base-url, the server's id" },
  "base-url": { type: "string", value: "URL", help: "use an OpenAI-compatible server, as at http://127.0.0.1:8080/v1" },
  "context-window": {
    type: "string",
    value: "TOKENS",
    help: "the context of that server's model (default: what it lists, or 128000)",
  },
  "expose-env": {
    type: "string",
    multiple: true,
    value: "NAME",
    help: "give bash this variable, although it is a secret",
  },
  "mcp-bindings": { type: "string", value: "FILE", help: "MCP endpoints (default: the recipe's .pi/mcp.local.json)" },
  edition: CHECK_FLAGS.edition,
  json: { type: "boolean", help: "print the result as JSON" },
} as const satisfies Flags;

function serverAddress(given: string): string {
  const url = URL.canParse(given) ? new URL(given) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new UsageError("--base-url takes a whole URL, such as http://127.0.0.1:8080/v1");
  if (url.username || url.password || url.search)
    throw new UsageError("--base-url takes no user, password or query; put the server's key in LOCAL_API_KEY");
  return url.origin + url.pathname.replace(/(\/chat\/completions)?\/?$/, "");
}

function contextWindow(given: string, baseUrl: string | undefined): number {
  if (baseUrl === undefined) throw new UsageError("--context-window describes the model of --base-url; add that");
  if (/^\d{4,9}$/.test(given) && Number(given) >= LEAST_CONTEXT) return Number(given);
  throw new UsageError(`--context-window takes a whole number of tokens, from ${LEAST_CONTEXT}, such as 16384`);
}

export function trialOptions(
  recipe: RecipeOnDisk,
  values: Values<typeof TRIAL_FLAGS> & { agent?: string },
  path: string | undefined,
): TrialOptions {
  const { cwd, model, "base-url": baseUrl, "mcp-bindings": bindings, "context-window": context } = values;
  const edition = values.edition as TrialOptions["edition"];
  if (cwd !== undefined && !statSync(cwd).isDirectory()) throw new UsageError(`"${cwd}" is not a folder`);
  if (model !== undefined && baseUrl === undefined && !/^[^/]+\/./.test(model))
    throw new UsageError(
      "--model takes provider/id, such as anthropic/claude-sonnet-4-6; for a local server, add --base-url",
    );
  return {
    recipeDir: recipe.directory,
    agentName: values.agent ?? agentIn(path, recipe, { edition }),
    edition,
    cwd,
    model,
    baseUrl: baseUrl && serverAddress(baseUrl),
    ...(context !== undefined && { contextWindow: contextWindow(context, baseUrl) }),
    mcpBindingsPath: bindings && resolve(bindings),
    exposeEnv: values["expose-env"]?.flatMap((names) => names.split(/\s*,\s*/)),
  };
}

export function timeoutMs(given: string): number {
  const seconds = Number(given);
  if (seconds > 0 && seconds <= LONGEST_SECONDS) return Math.ceil(seconds * 1000);
  throw new UsageError(`--timeout takes a number of seconds, above 0 and up to ${LONGEST_SECONDS}`);
}

export function amount(flag: string, given: string | undefined, isWhole: boolean): number | undefined {
  const number = Number(given);
  if (given === undefined) return undefined;
  if (number > 0 && (isWhole ? Number.isInteger(number) : Number.isFinite(number))) return number;
  throw new UsageError(`--${flag} takes a ${isWhole ? "whole " : ""}number above 0`);
}
