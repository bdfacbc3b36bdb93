// Takes known secrets out of text. The core finds those that only look like one.

const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|(?:^|_)(?:PAT|PASS))(?:_|$)/i;
const URL_PASSWORD = /^\w[\w+.-]*:\/\/[^/:@]*:([^/@]+)@/;
/** A shorter value, such as `true`, would be found in ordinary text. */
const SHORTEST = 8;

/** A server may repeat a secret inside a URL or inside JSON, where some also escape a slash. */
function spellingsOf(secret: string): string[] {
  const inJson = JSON.stringify(secret).slice(1, -1);
  return [secret, encodeURIComponent(secret.toWellFormed()), inJson, inJson.replaceAll("/", "\\/")];
}

export const REDACTED = "[redacted]";

export class Masker {
  /** As they were given, the short ones too. */
  readonly values = new Set<string>();
  #secrets: string[] = [];

  constructor(values: Iterable<string>) {
    this.add(values);
  }

  add(values: Iterable<string>): void {
    const known = this.values.size;
    for (const value of values) if (value) this.values.add(value);
    if (this.values.size === known) return;
    // Streamed text is shown line by line, and a private key has many.
    const lines = [...this.values].flatMap((value) => value.split(/\r?\n/)).filter(({ length }) => length >= SHORTEST);
    this.#secrets = [...new Set(lines.flatMap(spellingsOf))].sort((a, b) => b.length - a.length);
  }

  text(text: string): string {
    return this.#secrets.reduce((rest, secret) => rest.replaceAll(secret, REDACTED), text);
  }

  /** A copy of JSON data, with each of its texts masked. */
  data<Data>(data: Data): Data {
    return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? this.text(value) : value)));
  }
}

export function isNamedLikeSecret(name: string): boolean {
  return SECRET_NAME.test(name);
}

/** The values of the variables that are named like a secret, and the passwords in URLs. */
export function secretsIn(env: NodeJS.ProcessEnv): string[] {
  return Object.entries(env).map(([name, value = ""]) =>
    isNamedLikeSecret(name) ? value.trim() : (URL_PASSWORD.exec(value)?.[1] ?? ""),
  );
}
