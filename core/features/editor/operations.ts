import { Operation, Request } from "../operation";
import { AtCaret, complete, definition, hover } from "./caret";

/** Null unless editors have an operation of that name. */
export function startEditorOperation(name: string, request: Request): Operation | null {
  if (name === "complete") return new AtCaret(request, complete);
  if (name === "hover") return new AtCaret(request, hover);
  if (name === "definition") return new AtCaret(request, definition);
  return null;
}
