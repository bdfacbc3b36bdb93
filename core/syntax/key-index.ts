import { Node } from "./node";

/** Below this many keys a scan is cheaper than a hash table. */
const SCAN_LIMIT = 16;

/** Finds repeats among nodes by a name that the caller gives each, in linear time. */
export class KeyIndex {
  private readonly names: string[] = [];
  private readonly nodes: Node[] = [];
  private table: Map<string, Node> | null = null;

  /** Records the node, and returns the one that had this name before. */
  put(name: string, node: Node): Node | null {
    const table = this.table;
    if (table) {
      const earlier = table.has(name) ? table.get(name) : null;
      table.set(name, node);
      return earlier;
    }
    const index = this.names.indexOf(name);
    if (index >= 0) {
      const earlier = this.nodes[index];
      this.nodes[index] = node;
      return earlier;
    }
    this.names.push(name);
    this.nodes.push(node);
    if (this.names.length > SCAN_LIMIT) this.switchToTable();
    return null;
  }

  private switchToTable(): void {
    const table = new Map<string, Node>();
    for (let i = 0; i < this.names.length; i++) table.set(this.names[i], this.nodes[i]);
    this.table = table;
  }
}
