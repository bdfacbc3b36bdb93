import { Extent } from "../../model/staged-load";
import { AfterCheck } from "../check";
import { Operation, Request } from "../operation";
import { actions } from "../refactoring/actions";
import { Listing } from "../refactoring/references";
import { AtCaret, complete, definition, hover, references, rename } from "./caret";

/** Null unless editors have an operation of that name. */
export function startEditorOperation(name: string, request: Request): Operation | null {
  if (name === "complete") return new AtCaret(request, complete);
  if (name === "hover") return new AtCaret(request, hover);
  if (name === "definition") return new AtCaret(request, definition);
  if (name === "references") return new AtCaret(request, references, Extent.Code);
  if (name === "rename") return new AtCaret(request, rename, Extent.Whole);
  if (name === "symbols") return new Listing(request);
  if (name === "actions") return new AfterCheck(request, actions);
  return null;
}
