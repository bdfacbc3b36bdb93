// The credentials of a root session and its children: masked in errors, and kept from the model's tools.

import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { copyEnvironment, unlist } from "../environment.js";
import { isNamedLikeSecret, Masker, secretsIn } from "../masker.js";
import { isNeverSecret, isProviderVariable, isSecretVariable } from "./secret-variables.js";
import type { RecipeSessionOptions } from "./types.js";

const MCP_TOKEN = /_MCP_TOKEN$/i;
const PLAIN_HEADER = /beta|version|agent|accept|content-type|referer|title|editor|integration/i;
/** No ordinary text has such a value by chance. */
const RANDOM_KEY = /^(?=.*\d)(?=.*[a-z])\w[\w+/=.~-]{15,}$/i;
const SHORTEST_KEY = 8;
const FILE_READERS = ["read", "grep"];
const REFUSAL =
  "This would show one of the session's credentials, so it was refused. Choose other files, or other lines of the file.";

/** As a masker, it also knows the values of the variables that are only named like a secret. */
export class SessionSecrets extends Masker {
  /** What the session itself uses to reach a model or a server. */
  readonly #held = new Masker([]);
  /** Those of them that are certainly keys. */
  readonly #keys = new Set<string>();
  readonly #exposed: string[];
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
    pi.on("tool_result", ({ toolName, content }) => {
      const isRefused =
        FILE_READERS.includes(toolName) &&
        content.some((block) => block.type === "text" && this.#isIn(block.text, ofExtensions));
      return isRefused ? { content: [{ type: "text", text: REFUSAL }], details: {}, isError: true } : undefined;
    });
  }

  /** A key that could be an ordinary word counts only on a line that also has its variable's name. */
  #isIn(text: string, ofExtensions: NodeJS.ProcessEnv): boolean {
    // An extension may have loaded more variables.
    const env = { ...ofExtensions, ...this.env };
    const exposed = this.#exposed.map((name) => env[name]?.trim());
    const isShown = (key: string): boolean =>
      key.length >= SHORTEST_KEY && !exposed.includes(key) && text.includes(key);
    if ([...this.#keys].some((key) => RANDOM_KEY.test(key) && isShown(key))) return true;
    return Object.entries(env).some(([name, value]) => {
      const [key = ""] = secretsIn({ [name]: value });
      if (!isShown(key) || !isSecretVariable(name, value)) return false;
      return RANDOM_KEY.test(key) || text.split("\n").some((line) => line.includes(name) && line.includes(key));
    });
  }

  #isWithheld(name: string, value = ""): boolean {
    if (isNeverSecret(name)) return false;
    if (isProviderVariable(name)) return true;
    if (MCP_TOKEN.test(name) ? !this.#hasHostsMcp : this.#isInherited && isSecretVariable(name, value)) return true;
    return this.#held.text(value) !== value || (isNamedLikeSecret(name) && this.#held.values.has(value.trim()));
  }
}
