// Which values of a binding are credentials, and how they are taken out of what its server says.

import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { CallToolResult } from "@earendil-works/pi-mcp";
import { isNamedLikeSecret, Masker, REDACTED, secretsIn } from "../masker.js";
import { isRecord, mapLeaves } from "./json.js";

interface BindingValues extends Record<"headers" | "oauth" | "env", Record<string, string>> {
  url: string;
  args: string[];
  variables: Map<string, string>;
}

export interface BindingSecrets {
  /** Taken out of all that the server says. */
  credentials: string[];
  /** Credentials such as `postgres`, which a result may well hold as words. Taken out only where they are labelled. */
  words: string[];
  /** Taken out of a failure's message too. In a result these are mostly ordinary words. */
  details: string[];
}

/** What marks the next word as a credential: a name, a scheme, or the user of a URL. */
const LABEL = String.raw`(?:key|token|secret|passw(?:or)?d|pass)["']? ?[:=] ?["']?|bearer |://[^/:@\s]{0,64}:`;
const PLAIN_WORD = /^(?:[a-z_]{8,12}|[A-Z_]{8,12})$/;
const looksRandom = (word: string): boolean => /^[\w+=~.-]{20,}$/.test(word) && /\d/.test(word) && /[a-z]/i.test(word);
const wordsOf = (value: string): string[] => value.split(/[\s;,]+/);

/** A credential is named like one and is no file's path, or is a long random word of the address or of a header. */
export function secretsOf({ url: address, headers, oauth, args, env, variables }: BindingValues): BindingSecrets {
  const url = URL.parse(address);
  const query = [...(url?.searchParams ?? [])];
  const flags = args.map(
    (arg, i) => /^(-[\w-]+)=(.*)$/s.exec(arg)?.slice(1) ?? [/^-[\w-]+$/.exec(args[i - 1] ?? "")?.[0] ?? "", arg],
  );
  const named = [...variables, ...query, ...flags, ...[headers, oauth, env].flatMap(Object.entries<string>)];
  const sent = [...query.map(([, value]) => value), ...Object.values(headers).flatMap(wordsOf)];
  const ids = named.filter(([name = ""]) => /(?:^|[_-])id$/i.test(name)).map(([, value]) => value);
  const credentials = [
    ...named.flatMap(([name = "", value]) => secretsIn({ [name.replaceAll("-", "_")]: value })),
    ...Object.entries(headers).flatMap(([name, value]) => (/auth(?!or$)|cookie/i.test(name) ? wordsOf(value) : [])),
    ...[...(url?.pathname.split("/") ?? []), ...sent].filter((word) => looksRandom(word) && !ids.includes(word)),
  ];
  const secrets = credentials.filter((each) => each && !(isAbsolute(each) && existsSync(each)));
  const words = secrets.filter((each) => PLAIN_WORD.test(each));
  return {
    credentials: secrets.filter((each) => !words.includes(each)),
    words,
    details: [...words, ...(url ? [url.href, ...sent, ...variables.values()] : [])],
  };
}

export class ServerMasker {
  readonly #credentials: Masker;
  readonly #labelled: RegExp | undefined;

  constructor(private readonly secrets: BindingSecrets) {
    this.#credentials = new Masker(secrets.credentials);
    if (secrets.words.length > 0) this.#labelled = new RegExp(`(${LABEL})(?:${secrets.words.join("|")})\\b`, "gi");
  }

  add(token: string | undefined): void {
    if (token) this.#credentials.add([token]);
  }

  data<Data>(data: Data): Data {
    const mask = (text: string, name = ""): string => {
      if (this.secrets.words.includes(text) && isNamedLikeSecret(name)) return REDACTED;
      return this.#credentials.text(this.#labelled ? text.replace(this.#labelled, `$1${REDACTED}`) : text);
    };
    return mapLeaves(data, (value, name) => (typeof value === "string" ? mask(value, name) : value), mask);
  }

  /** The model may get to read what a blob or a drawing holds, so those are masked too. */
  result(given: CallToolResult): CallToolResult {
    const result = this.data(given);
    for (const block of (result.content as unknown[]).filter(isRecord)) {
      const { resource, data } = block;
      if (typeof data === "string") block.data = this.#base64(data);
      if (isRecord(resource) && typeof resource.blob === "string") resource.blob = this.#base64(resource.blob);
    }
    return result;
  }

  /** For the message of a failure, which hides more than a result does. */
  forFailure(more: string[]): Masker {
    return new Masker([...this.#credentials.values, ...this.secrets.details, ...more]);
  }

  #base64(encoded: string): string {
    const bytes = Buffer.from(encoded, "base64").toString("latin1");
    const masked = this.data(bytes);
    return masked === bytes ? encoded : Buffer.from(masked, "latin1").toString("base64");
  }
}
