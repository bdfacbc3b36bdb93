// The `allow` and `deny` lists of a policy. In a pattern, `*` is any text, and nothing else is special.

import { lowerAscii } from "../../base/strings";
import { Node, trimmedTexts } from "../../syntax/node";

export function matchesPattern(pattern: string, name: string): bool {
  return pattern.includes("*") ? matchesPieces(pattern.split("*"), name) : pattern === name;
}

/** `pieces` lie between the stars. */
function matchesPieces(pieces: string[], name: string): bool {
  if (!name.startsWith(pieces[0])) return false;
  let at = pieces[0].length;
  for (let i = 1; i < pieces.length - 1; i++) {
    const found = pieces[i] === "" ? at : name.indexOf(pieces[i], at);
    if (found < 0) return false;
    at = found + pieces[i].length;
  }
  const last = pieces[pieces.length - 1];
  return name.length - last.length >= at && name.endsWith(last);
}

export class Patterns {
  private readonly exact: Set<string> = new Set<string>();
  private readonly open: string[][] = [];

  constructor(readonly all: string[]) {
    for (let i = 0; i < all.length; i++) {
      if (all[i].includes("*")) this.open.push(all[i].split("*"));
      else this.exact.add(all[i]);
    }
  }

  /** By that very name, and not by a pattern. */
  spellsOut(name: string): bool {
    return this.exact.has(name);
  }

  matches(name: string): bool {
    if (this.spellsOut(name)) return true;
    for (let i = 0; i < this.open.length; i++) if (matchesPieces(this.open[i], name)) return true;
    return false;
  }
}

export class NameLists {
  /** Null allows everything. */
  readonly allow: Patterns | null;
  /** Folded, since another spelling must not be a way round. */
  private readonly deny: Patterns;
  /** The same in the policy's own case. */
  readonly denials: string[];

  /** `normal` gives a pattern the spelling of the names that it is held against. */
  constructor(
    lists: Node | null,
    normal: (pattern: string) => string,
    private readonly fold: (name: string) => string = lowerAscii,
  ) {
    const allowed = lists ? lists.get("allow") : null;
    const allow = trimmedTexts(allowed);
    const deny = trimmedTexts(lists ? lists.get("deny") : null);
    for (let i = 0; i < allow.length; i++) allow[i] = normal(allow[i]);
    for (let i = 0; i < deny.length; i++) deny[i] = normal(deny[i]);
    this.allow = allowed ? new Patterns(allow) : null;
    this.denials = deny;
    const folded: string[] = [];
    for (let i = 0; i < deny.length; i++) folded.push(fold(deny[i]));
    this.deny = new Patterns(folded);
  }

  get restricts(): bool {
    return this.allow !== null || this.denials.length > 0;
  }

  denies(name: string): bool {
    return this.deny.matches(this.fold(name));
  }

  /** Whether `allow` is there and covers a name, which is the only way to admit what has no sure name. */
  lists(name: string): bool {
    return this.allow !== null && this.allow!.matches(name);
  }

  permits(name: string): bool {
    return !this.denies(name) && (!this.allow || this.lists(name));
  }
}
