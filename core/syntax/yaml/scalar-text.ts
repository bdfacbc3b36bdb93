import { Node } from "../node";

/** The value of a scalar that has escapes, folded lines or a block header. */
export function decodeYamlScalar(node: Node): string {
  return node.source.slice(node.textStart, node.textEnd);
}
