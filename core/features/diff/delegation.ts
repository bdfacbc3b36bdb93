import { Change } from "./change";
import { Comparison } from "./comparison";
import { Grant, Grants, gainOf } from "./grants";

/** What one subagent brings that its caller's earlier subagents did not. */
class Gain {
  constructor(
    readonly through: string,
    readonly grants: Grants,
    readonly named: Grant[],
  ) {}
}

/** How a list of subagents has changed in what it grants. The agents that inherit the list share this. */
export class Delegation {
  private readonly gains: Gain[] = [];
  private readonly seen: Set<Grants> = new Set<Grants>();

  /** `earlier` is what the old list granted. */
  constructor(private readonly earlier: Grants[]) {}

  /** Adds a part of what a subagent brings. `before` is any part of what the old list granted; a like one saves time. */
  add(subagent: string, grants: Grants, before: Grants): void {
    if (this.seen.has(grants)) return;
    this.seen.add(grants);
    const named = grants.beyond(this.earlier, grants.since(before));
    if (named.length > 0) this.gains.push(new Gain(subagent, grants, named));
  }

  /** Adds the gains of a caller that has, or had, these grants by itself. */
  report(comparison: Comparison, changes: Change[], own: Grants[]): void {
    const held = this.earlier.concat(own);
    for (let i = 0; i < this.gains.length; i++) {
      const gain = this.gains[i];
      const gained = gain.grants.beyond(held, gain.named);
      for (let j = 0; j < gained.length; j++) {
        const change = gainOf(comparison, gained[j]);
        change.through = comparison.after.mask.name(gain.through);
        changes.push(change);
      }
    }
  }
}
