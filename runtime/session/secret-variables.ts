// Which environment variables hold a secret, as far as their names and values show.

import { getBuiltinProviders } from "@earendil-works/pi-ai/providers/all";
import { credentialVariables } from "recipe-check";
import { isHarmless, secretsIn } from "../masker.js";

/** What the providers' SDKs read by themselves, beside the keys that Pi knows. */
const SDK_VARIABLE =
  /^((AZURE_)?OPENAI_|ANTHROPIC_|GOOGLE_(API_KEY|APPLICATION_CREDENTIALS)|AWS_(ACCESS_KEY|SECRET_|SESSION_TOKEN|CONTAINER_))/i;
/** Without the name of a profile, a tool would work on the default account. A dummy key may be part of a path. */
const NEVER_SECRET = /^(AWS_PROFILE|(OLD)?PWD)$|(PATH|HOME|DIR)$/i;
/** Such a value contains a secret, although the name does not say so. */
const CARRIES_SECRET =
  /(^|_)(AUTH|AUTHORIZATION|COOKIES?|DSN|HEADERS|PASSPHRASE|PWD|SECRETS|WEBHOOK|CONNECTION_STRING)(_|$)/i;
/** These only look like secrets, and git or ssh fails without them. */
const LOOKS_SECRET = /^(GIT_CONFIG_KEY_\d+|SSH_AUTH_SOCK)$/;
const SWITCH = /^(|0|1|true|false|yes|no|on|off)$/i;

let providerVariables: Set<string> | undefined;

export function isNeverSecret(name: string): boolean {
  return NEVER_SECRET.test(name);
}

export function isProviderVariable(name: string): boolean {
  providerVariables ??= new Set(getBuiltinProviders().flatMap((provider) => credentialVariables(provider)));
  return providerVariables.has(name.toUpperCase()) || SDK_VARIABLE.test(name);
}

export function isSecretVariable(name: string, value = ""): boolean {
  if (isNeverSecret(name) || LOOKS_SECRET.test(name) || SWITCH.test(value)) return false;
  if (isProviderVariable(name) || secretsIn({ [name]: value })[0] !== "") return true;
  return CARRIES_SECRET.test(name) && !isHarmless(name, value);
}
