import { valueIn } from "../base/maps";
import { mappingValues, Node } from "../syntax/node";

/** A mapping with no more keys is searched as it is. */
const MAX_SCANNED = 64;

/** Nodes by name, for a long mapping or list that is asked many times. Of two with one name, the later counts. */
export class NodeIndex {
  private readonly nodes: Map<string, Node> = new Map<string, Node>();
  readonly names: string[] = [];

  /** A mapping's values, by their keys. */
  static of(mapping: Node | null): NodeIndex {
    return new NodeIndex().addAll(mappingValues(mapping));
  }

  add(name: string, node: Node): void {
    if (!this.nodes.has(name)) this.names.push(name);
    this.nodes.set(name, node);
  }

  /** A list's items go by their text. */
  addAll(nodes: Node[]): NodeIndex {
    for (let i = 0; i < nodes.length; i++) this.add(nodes[i].key ? nodes[i].name : nodes[i].text, nodes[i]);
    return this;
  }

  has(name: string): bool {
    return this.nodes.has(name);
  }

  get(name: string): Node | null {
    return valueIn(this.nodes, name);
  }
}

/** Indexes each mapping or list once. */
export class NodeIndexes {
  private readonly known: Map<Node, NodeIndex> = new Map<Node, NodeIndex>();

  of(collection: Node): NodeIndex {
    if (!this.known.has(collection)) this.known.set(collection, new NodeIndex().addAll(collection.items));
    return this.known.get(collection);
  }

  /** Like `Node.get`, without searching a long mapping once for each of its keys. */
  get(mapping: Node | null, key: string): Node | null {
    if (!mapping || !mapping.isMapping) return null;
    return mapping.items.length > MAX_SCANNED ? this.of(mapping).get(key) : mapping.get(key);
  }
}
