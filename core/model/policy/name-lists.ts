// The `allow` and `deny` lists of a policy. In a pattern, `*` is any text, and nothing else is special.

import { lowerAscii } from "../../base/strings";
import { Node, trimmedTexts } from "../../syntax/node";

export function matchesPattern(pattern: string, name: string): bool {
  const pieces = pattern.split("*");
  if (pieces.length === 1) return pattern === name;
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
  private readonly open: string[] = [];

  constructor(readonly all: string[]) {
    for (let i = 0; i < all.length; i++) {
      if (all[i].includes("*")) this.open.push(all[i]);
      else this.exact.add(all[i]);
    }
  }

  matches(name: string): bool {
    if (this.exact.has(name)) return true;
    for (let i = 0; i < this.open.length; i++) if (matchesPattern(this.open[i], name)) return true;
    return false;
  }
}

export class NameLists {
  /** Null allows everything. */
  readonly allow: Patterns | null;
  /** In lower case, since another spelling must not be a way round. */
  private readonly deny: Patterns;
  /** The same in the policy's own case. */
  readonly denials: string[];

  /** `normal` gives a pattern the spelling of the names that it is held against. */
  constructor(lists: Node | null, normal: (pattern: string) => string) {
    const allowed = lists ? lists.get("allow") : null;
    const allow = trimmedTexts(allowed);
    const deny = trimmedTexts(lists ? lists.get("deny") : null);
    for (let i = 0; i < allow.length; i++) allow[i] = normal(allow[i]);
    for (let i = 0; i < deny.length; i++) deny[i] = normal(deny[i]);
    this.allow = allowed ? new Patterns(allow) : null;
    this.denials = deny;
    this.deny = new Patterns(deny.map<string>((pattern: string): string => lowerAscii(pattern)));
  }

  get restricts(): bool {
    return this.allow !== null || this.denials.length > 0;
  }

  denies(name: string): bool {
    return this.deny.matches(lowerAscii(name));
  }

  /** Whether `allow` is there and covers a name, which is the only way to admit what has no sure name. */
  lists(name: string): bool {
    return this.allow !== null && this.allow!.matches(name);
  }

  permits(name: string): bool {
    return !this.denies(name) && (!this.allow || this.lists(name));
  }
}
