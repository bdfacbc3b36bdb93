// The credentials of a root session and its children: masked in errors, and kept from the model's tools.

import type { ExtensionAPI, ToolResultEvent } from "@earendil-works/pi-coding-agent";
import { copyEnvironment, unlist } from "../environment.js";
import { isNamedLikeSecret, Masker, secretsIn } from "../masker.js";
import { isNeverSecret, isProviderVariable, isSecretVariable } from "./secret-variables.js";
import { SHELL_TOOLS } from "./shell.js";
import type { RecipeSessionOptions } from "./types.js";

const MCP_TOKEN = /_MCP_TOKEN$/i;
const PLAIN_HEADER = /beta|version|agent|accept|content-type|referer|title|editor|integration/i;
/** No ordinary text has such a value by chance. */
const RANDOM_KEY = /^(?=.*\d)(?=.*[a-z])(?!\/|arn:|.*:\/\/)\S{16,}$/i;
const SHORTEST_KEY = 8;
const FILE_READERS = ["read", "grep"];
const PROXY = /^(https?|all)_proxy$/i;

const textsOf = (content: ToolResultEvent["content"]): string =>
  content.map((block) => (block.type === "text" ? block.text : "")).join("\n");

/** As a masker, it also knows the values of the variables that are only named like a secret. */
export class SessionSecrets extends Masker {
  /** What the session itself uses to reach a model or a server. */
  readonly #held = new Masker([]);
  /** Those of them that are certainly keys. */
  readonly #keys = new Set<string>();
  readonly #exposed: string[];
  /** The withheld variables that the host has been told of. */
  readonly #told = new Set<string>();
  /** The host's own `mcp` command needs its tokens. */
  readonly #hasHostsMcp: boolean;
  /** The session has the process's variables, which nobody has chosen for it. */
  readonly #isInherited: boolean;

  constructor(
    private readonly env: NodeJS.ProcessEnv,
    options: Pick<RecipeSessionOptions, "env" | "exposeEnv" | "mcpMode"> = {},
  ) {
    super(secretsIn(env));
    this.#exposed = options.exposeEnv ?? [];
    this.#hasHostsMcp = options.mcpMode === "inherit";
    this.#isInherited = options.env === undefined || options.env === process.env;
  }

  hold(keys: (string | null | undefined)[]): void {
    for (const key of keys) if (key) this.#keys.add(key.trim());
    this.holdDetails(keys);
  }

  /** For values that may or may not be secret, such as the address of a server. */
  holdDetails(values: (string | null | undefined)[]): void {
    const texts = values.map((value) => value?.trim() ?? "");
    this.#held.add(texts);
    this.add(texts);
  }

  /** A server may quote a token without the scheme before it. */
  holdHeaders(headers: Record<string, string | null> = {}): void {
    const secret = Object.entries(headers).filter(([name]) => !PLAIN_HEADER.test(name));
    this.holdDetails(secret.map(([, value]) => value?.replace(/^(Bearer|Basic|Token) /i, "")));
  }

  /** A copy without the variables that the model must not see. */
  forShell(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const copy = copyEnvironment(env);
    for (const [name, value] of Object.entries(env)) if (this.#isWithheld(name, value)) delete copy[name];
    for (const name of this.#exposed) if (env[name] !== undefined) copy[name] = env[name];
    return copy;
  }

  /** Extensions can still read an inherited secret by its name, but the programs that they start do not get it. */
  unlistInherited(env: NodeJS.ProcessEnv): void {
    if (!this.#isInherited) return;
    for (const [name, value] of Object.entries(env))
      if (this.#isWithheld(name, value) && !this.#exposed.includes(name)) unlist(env, name);
  }

  /** A result is never altered, so a call that would show a credential, as from `.env`, fails as a whole. */
  guardFileReaders(pi: ExtensionAPI, ofExtensions: NodeJS.ProcessEnv): void {
    pi.on("tool_result", ({ toolName, input, content }) => {
      const found = FILE_READERS.includes(toolName) && this.#findIn(textsOf(content), ofExtensions);
      if (!found) return undefined;
      const line = found.line + Math.max(Number(input.offset) || 1, 1);
      const way = toolName === "read" ? `Read the lines before or after line ${line}.` : "Narrow the search.";
      const text = `This would show ${found.name ?? "a key"}, a credential of the session, so it was refused. ${way}`;
      return { content: [{ type: "text", text }], details: {}, isError: true };
    });
  }

  /** A program that lacks a variable often names it, but none names a proxy. */
  explainFailedCommands(pi: ExtensionAPI, tell: (message: string) => void): void {
    pi.on("tool_result", ({ toolName, input, content, isError }) => {
      if (!isError || !SHELL_TOOLS.includes(toolName)) return;
      const words = new Set(`${input.command} ${textsOf(content)}`.match(/\w+/g));
      const lacking = Object.keys(this.env)
        .filter((name) => (words.has(name) || PROXY.test(name)) && this.#isWithheld(name, this.env[name]))
        .filter((name) => !this.#exposed.includes(name) && !this.#told.has(name))
        .sort();
      for (const name of lacking) this.#told.add(name);
      if (lacking.length > 0)
        tell(`A command failed, and secrets are kept from it. If it needs ${lacking.join(" or ")}, use exposeEnv.`);
    });
  }

  /** The first line with a credential, from 0. A key that could be an ordinary word counts only beside its variable's name. */
  #findIn(text: string, ofExtensions: NodeJS.ProcessEnv): { line: number; name?: string } | undefined {
    // An extension may have loaded more variables.
    const env = { ...ofExtensions, ...this.env };
    const exposed = this.#exposed.map((name) => env[name]?.trim());
    const ofVariables = Object.entries(env).flatMap(([name, value = ""]) => {
      const [key = ""] = secretsIn({ [name]: value });
      // The password of a URL may be the name of its database too.
      const spelt = key === value.trim() || RANDOM_KEY.test(key) ? key : `:${key}@`;
      return key.length >= SHORTEST_KEY && isSecretVariable(name, value) ? [{ name, key: spelt, value }] : [];
    });
    const shown = [...ofVariables, ...[...this.#keys].map((key) => ({ name: undefined, key, value: key }))]
      .filter(({ key, value }) => !exposed.includes(key) && !exposed.includes(value.trim()))
      .flatMap(({ name, key }) => key.split(/\r?\n/).map((part) => ({ name, part })))
      .filter(({ part }) => part.length >= SHORTEST_KEY && text.includes(part));
    if (shown.length === 0) return undefined;
    for (const [line, words] of text.split("\n").entries()) {
      const found = shown.find(
        ({ name, part }) => words.includes(part) && (RANDOM_KEY.test(part) || (name && words.includes(name))),
      );
      if (found) return { line, name: found.name };
    }
    return undefined;
  }

  #isWithheld(name: string, value = ""): boolean {
    if (isNeverSecret(name)) return false;
    if (isProviderVariable(name)) return true;
    if (MCP_TOKEN.test(name) ? !this.#hasHostsMcp : this.#isInherited && isSecretVariable(name, value)) return true;
    return this.#held.text(value) !== value || (isNamedLikeSecret(name) && this.#held.values.has(value.trim()));
  }
}
