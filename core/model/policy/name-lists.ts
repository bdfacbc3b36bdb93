// The `allow` and `deny` lists of a policy.

import { lowerAscii } from "../../base/strings";
import { Node, trimmedTexts } from "../../syntax/node";
import { NearMisses } from "./near-misses";
import { Patterns } from "./patterns";

export class NameLists {
  /** Null allows everything. */
  readonly allow: Patterns | null;
  /** In one spelling, which `fold` gives, so that another does not get round a denial. */
  private deny: Patterns;
  /** The same patterns, as the policy spells them. */
  readonly denials: string[];
  private nearMisses: NearMisses | null = null;

  /** `normal` gives a pattern the spelling of the names that it is compared with. */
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

  /** Makes a denial of `name` cover `twin`, which grants the same, unless `allow` spells that out. */
  denyAlong(name: string, twin: string): void {
    if (this.denies(name) && !this.vouchesFor(twin)) this.deny = new Patterns(this.deny.all.concat([twin]));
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

  /** Whether `allow` has this very name, by which the policy says that it is no typo and is no other's alias. */
  vouchesFor(name: string): bool {
    const allow = this.allow;
    return allow !== null && (name.includes("*") ? allow.all.includes(name) : allow.spellsOut(name));
  }

  /** For a name that is permitted, a denial that was probably meant for it. */
  denialLike(name: string): string | null {
    if (this.denials.length === 0 || this.vouchesFor(name)) return null;
    if (!this.nearMisses) {
      const doubtful: string[] = [];
      for (let i = 0; i < this.denials.length; i++)
        if (!this.vouchesFor(this.denials[i])) doubtful.push(this.denials[i]);
      this.nearMisses = new NearMisses(doubtful);
    }
    return this.nearMisses!.denialLike(name);
  }

  permits(name: string): bool {
    return !this.denies(name) && (!this.allow || this.lists(name));
  }
}
