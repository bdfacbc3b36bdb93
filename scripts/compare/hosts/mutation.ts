import type { Random } from "../../fuzz/random.js";

export type Kind = "recipe" | "pi-package";
export type Files = Record<string, string | Uint8Array>;

/** One kind of change to a sound recipe or Pi package, harmful or not. */
export interface Mutation {
  name: string;
  /** Both, if it is left out. */
  kind?: Kind;
  /** Edits a copy of the files. */
  apply(files: Files, random: Random): void;
  /** The first lets a refusal go unreported, and the others let an error stand for what the host loads. */
  excuse?: "only running decides" | "a MUST of the format" | "what loads is not what was written";
}

/** A word with one letter dropped, doubled, swapped with the next or put in the other case. */
export function typo(word: string, random: Random): string {
  const at = random.below(word.length - 1);
  const [letter = "", next = ""] = word.slice(at);
  const otherCase = letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
  const middle = random.pick([next, letter + letter + next, next + letter, otherCase + next]);
  return word.slice(0, at) + middle + word.slice(at + 2);
}

export function replaceIn(files: Files, path: string, old: string | RegExp, text: string): void {
  files[path] = String(files[path]).replace(old, () => text);
}

export function editManifest(files: Files, edit: (manifest: { pi: Record<string, unknown> }) => unknown): void {
  const manifest = JSON.parse(String(files["package.json"]));
  edit(manifest);
  files["package.json"] = JSON.stringify(manifest);
}
