// An extension's error, a tool's result or a model's answer may quote the environment.

const SECRET_NAME = /(?:KEY|TOKEN|SECRET|PASSWORD|PASSWD|CREDENTIALS?|(?:^|_)(?:PAT|PASS))(?:_|$)/i;
const URL_PASSWORD = /^\w[\w+.-]*:\/\/[^/:@]*:([^/@]+)@/;
/** A shorter value, such as `true`, would be found in ordinary text. */
const SHORTEST = 8;

let secrets: string[] | undefined;

export function withoutSecrets(text: string): string {
  secrets ??= Object.entries(process.env)
    .map(([name, value = ""]) => (SECRET_NAME.test(name) ? value.trim() : (URL_PASSWORD.exec(value)?.[1] ?? "")))
    // Streamed text is shown line by line, and a private key has many.
    .flatMap((value) => value.split(/\r?\n/))
    .filter((value) => value.length >= SHORTEST)
    .sort((a, b) => b.length - a.length);
  return secrets.reduce((rest, secret) => rest.replaceAll(secret, "[redacted]"), text);
}

/** A copy of JSON data, with each of its texts treated so. */
export function dataWithoutSecrets<Data>(data: Data): Data {
  return JSON.parse(JSON.stringify(data, (_, value) => (typeof value === "string" ? withoutSecrets(value) : value)));
}
