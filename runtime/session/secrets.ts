// What a root session and its children hold as credentials: masked in errors, and kept from the model's shell.

import { getBuiltinProviders } from "@earendil-works/pi-ai/providers/all";
import { credentialVariables } from "recipe-check";
import { copyEnvironment } from "../environment.js";
import { isNamedLikeSecret, Masker, secretsIn } from "../masker.js";

/** What the providers' SDKs read by themselves, beside the keys that Pi knows. */
const SDK_VARIABLE =
  /^((AZURE_)?OPENAI_|ANTHROPIC_|GOOGLE_(API_KEY|APPLICATION_CREDENTIALS)|AWS_(ACCESS_KEY|SECRET_|SESSION_TOKEN|CONTAINER_))/i;
const MCP_TOKEN = /_MCP_TOKEN$/i;
/** Without the name of a profile, a tool would work on the default account. A dummy key may be part of a path. */
const NEVER_SECRET = /^AWS_PROFILE$|(PATH|HOME|DIR|PWD)$/i;
const PLAIN_HEADER = /beta|version|agent|accept|content-type|referer|title|editor|integration/i;

let providerVariables: Set<string> | undefined;

function isOfProvider(name: string): boolean {
  providerVariables ??= new Set(getBuiltinProviders().flatMap((provider) => credentialVariables(provider)));
  return providerVariables.has(name.toUpperCase()) || SDK_VARIABLE.test(name);
}

/** As a masker, it also knows the values of the variables that are only named like a secret. */
export class SessionSecrets extends Masker {
  readonly #held = new Masker([]);

  constructor(
    env: NodeJS.ProcessEnv,
    /** The variables that the caller wants the shell to have in any case. */
    private readonly exposed: string[] = [],
    /** The host's own `mcp` command needs its tokens. */
    private readonly hasHostsMcp = false,
  ) {
    super(secretsIn(env));
  }

  hold(values: Iterable<string | null | undefined>): void {
    const texts = [...values].map((value) => value?.trim() ?? "");
    this.#held.add(texts);
    this.add(texts);
  }

  /** A server may quote a token without the scheme before it. */
  holdHeaders(headers: Record<string, string | null> = {}): void {
    const secret = Object.entries(headers).filter(([name]) => !PLAIN_HEADER.test(name));
    this.hold(secret.map(([, value]) => value?.replace(/^(Bearer|Basic|Token) /i, "")));
  }

  /** A copy with no provider's variable, and none that has a held credential under another name. */
  forShell(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    const copy = copyEnvironment(env);
    for (const [name, value = ""] of Object.entries(env)) if (this.#isSecret(name, value)) delete copy[name];
    for (const name of this.exposed) if (env[name] !== undefined) copy[name] = env[name];
    return copy;
  }

  #isSecret(name: string, value: string): boolean {
    if (NEVER_SECRET.test(name)) return false;
    if (isOfProvider(name) || (MCP_TOKEN.test(name) && !this.hasHostsMcp)) return true;
    return this.#held.text(value) !== value || (isNamedLikeSecret(name) && this.#held.values.has(value.trim()));
  }
}
