// Pi's functions that make its built-in tools, which an extension may register as they are or spread into its own.

import { Char } from "../../base/chars";
import { PI_TOOLS } from "../../base/host-facts";
import { lowerAscii } from "../../base/strings";
import { Binding } from "./names";
import { NOWHERE, Tokens } from "./tokens";

/** The names of the tools that a call of an imported name makes, with spaces between; else "". */
export function toolsMadeBy(tokens: Tokens, binding: Binding, callee: i32): string {
  const from = binding.from;
  if (!from || binding.exportedAs === NOWHERE || !from.specifier.endsWith("/pi-coding-agent")) return "";
  if (tokens.callOf(callee) === NOWHERE) return "";
  const name = lowerAscii(tokens.text(tokens.kind(binding.exportedAs) === Char.Star ? callee : binding.exportedAs));
  if (name === "createcodingtools") return "read bash edit write";
  if (name === "createreadonlytools") return "read grep find ls";
  for (let i = 0; i < PI_TOOLS.length; i++) {
    const maker = `create${PI_TOOLS[i]}tool`;
    if (name === maker || name === `${maker}definition`) return PI_TOOLS[i];
  }
  return "";
}
