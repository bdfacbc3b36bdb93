import { isSameText } from "../base/strings";
import { Node } from "./node";

/** Below this many keys a scan is cheaper than a hash table. */
const SCAN_LIMIT = 16;

class Named {
  constructor(
    readonly name: string,
    public node: Node,
    readonly previous: Named | null,
  ) {}
}

/** Finds repeats among nodes by a name that the caller gives each, in linear time. */
export class KeyIndex {
  private last: Named | null = null;
  private count: i32 = 0;
  private table: Map<string, Named> | null = null;

  /** Records the node, and returns the one that had this name before. */
  put(name: string, node: Node): Node | null {
    const known = this.find(name);
    if (known) {
      const earlier = known.node;
      known.node = node;
      return earlier;
    }
    const added = new Named(name, node, this.last);
    this.last = added;
    if (this.table) this.table!.set(name, added);
    else if (++this.count > SCAN_LIMIT) this.switchToTable();
    return null;
  }

  private find(name: string): Named | null {
    const table = this.table;
    if (table) return table.has(name) ? table.get(name) : null;
    let at = this.last;
    while (at && (at.name.length !== name.length || !isSameText(at.name, name))) at = at.previous;
    return at;
  }

  private switchToTable(): void {
    const table = new Map<string, Named>();
    let at = this.last;
    while (at) {
      table.set(at.name, at);
      at = at.previous;
    }
    this.table = table;
  }
}
