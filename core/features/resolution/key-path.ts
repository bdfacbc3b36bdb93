import { Node } from "../../syntax/node";
import { ValueWriter } from "./value-writer";

/** The keys that lead to a value in its file, with dots between them. */
export function keyPath(writer: ValueWriter, value: Node): string {
  const keys: string[] = [];
  for (let at: Node | null = value; at; at = (at as Node).parent) if (at.key) keys.unshift(writer.name(at.name));
  return keys.join(".");
}
