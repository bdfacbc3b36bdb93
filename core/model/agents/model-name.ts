import { Node } from "../../syntax/node";

/** The part of a model's name before its first slash. */
export function providerOf(modelName: Node | null): string {
  if (!modelName || !modelName.isText) return "";
  const spec = modelName.trimmed;
  return spec.slice(0, max(0, spec.indexOf("/")));
}
