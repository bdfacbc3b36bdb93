import { words } from "../../base/wording";
import { Kind, Node } from "../node";
import { isTimestamp } from "./tags";

const YES = words("y Y yes Yes YES on On ON");
const NO = words("n N no No NO off Off OFF");

/** YAML 1.1 has more booleans than the core schema, and dates. */
export function typeAsOlderVersion(node: Node): void {
  const text = node.text;
  if (isTimestamp(text)) node.kind = Kind.Other;
  else if (YES.includes(text) || NO.includes(text)) {
    node.kind = Kind.Boolean;
    node.number = YES.includes(text) ? 1 : 0;
  }
}
