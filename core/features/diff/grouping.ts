import { Change } from "./change";
import { Comparison } from "./comparison";

/** Changes, with the agents that have them. */
export class Group {
  readonly changes: Change[] = [];

  /** Places in the list of names. None, for changes to the recipe as a whole. */
  constructor(readonly agents: i32[]) {}

  get widens(): bool {
    return this.changes.some((change: Change): bool => change.widens);
  }
}

/**
 * A bundle is what changed in one setting, with the agents that have that setting from the same files. The result has
 * each change once, together with the others that the same agents have. Groups that widen come first.
 */
export function groupChanges(bundles: Group[], comparison: Comparison): Group[] {
  const byIdentity = new Map<string, Change>();
  for (let i = 0; i < bundles.length && comparison.mayGoOn; i++) {
    const changes = bundles[i].changes;
    for (let j = 0; j < changes.length; j++) {
      const identity = changes[j].identity;
      if (!byIdentity.has(identity)) byIdentity.set(identity, changes[j]);
      const holders = byIdentity.get(identity).holders;
      if (holders.length === 0 || holders[holders.length - 1] !== i) holders.push(i);
    }
  }
  const changes = byIdentity.values();
  const byHolders = new Map<string, Group>();
  const byAgents = new Map<string, Group>();
  for (let i = 0; i < changes.length && comparison.mayGoOn; i++) {
    const holders = changes[i].holders;
    const key = holders.join(" ");
    if (!byHolders.has(key)) {
      const lists: i32[][] = [];
      for (let j = 0; j < holders.length; j++) lists.push(bundles[holders[j]].agents);
      const agents = lists.flat().sort();
      const names = agents.join(" ");
      if (!byAgents.has(names)) byAgents.set(names, new Group(agents));
      byHolders.set(key, byAgents.get(names));
    }
    byHolders.get(key).changes.push(changes[i]);
  }
  const groups = byAgents.values();
  return groups
    .filter((group: Group): bool => group.widens)
    .concat(groups.filter((group: Group): bool => !group.widens));
}
