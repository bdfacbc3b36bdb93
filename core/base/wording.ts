import { maskCredentials } from "./credential-search";
import { jsonString } from "./json-writer";

const MAX_QUOTED_LENGTH = 80;
const MAX_LISTED = 16;

/** An author's text, made fit for a message: quoted, on one line, short, and without credentials. */
export function quote(text: string): string {
  const masked = maskCredentials(text.length > 4 * MAX_QUOTED_LENGTH ? text.slice(0, 4 * MAX_QUOTED_LENGTH) : text);
  return jsonString(masked.length > MAX_QUOTED_LENGTH ? `${masked.slice(0, MAX_QUOTED_LENGTH - 1)}…` : masked);
}

/** `a, b or c`, with "or" or "and" as the conjunction. */
export function series(words: string[], conjunction: string): string {
  if (words.length > MAX_LISTED) return `${words.slice(0, MAX_LISTED).join(", ")}, …`;
  if (words.length < 2) return words.join("");
  return `${words.slice(0, -1).join(", ")} ${conjunction} ${words[words.length - 1]}`;
}

export function quotedSeries(words: string[], conjunction: string): string {
  return series(
    words.slice(0, MAX_LISTED + 1).map<string>((word: string): string => quote(word)),
    conjunction,
  );
}

/** Splits a list that a table writes as one string. */
export function words(spaced: string): string[] {
  return spaced.split(" ");
}
