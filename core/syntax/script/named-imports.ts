// The names that a module takes from others, and how soon it needs them.

import { Char } from "../../base/chars";
import { ModuleFacts, NamedImport, Need } from "./facts";
import { opensObject, runsIn } from "./flow";
import { FunctionParts } from "./functions";
import { Names } from "./names";
import { NOWHERE, TOP } from "./tokens";
import { isValue } from "./usage";

/** Marks the imported names that are called whenever a block runs. It passes over the functions within. */
function markCalls(names: Names, block: i32, end: i32, need: Need): void {
  const tokens = names.tokens;
  for (let at = block + 1; at < end; at++) {
    if (tokens.kind(at) === Char.OpenBrace && !opensObject(tokens, at)) at = tokens.partner(at);
    const binding = !tokens.isMember(at) ? names.known(at) : null;
    if (!binding || !binding.from || binding.need >= need || binding.token === at) continue;
    if (tokens.callOf(tokens.lastMember(at)) !== NOWHERE && isValue(tokens, at) && runsIn(tokens, at, block))
      binding.need = need;
  }
}

export function readNamedImports(facts: ModuleFacts, names: Names, factory: FunctionParts | null): void {
  const tokens = names.tokens;
  const imported = names.imported;
  if (imported.length === 0) return;
  markCalls(names, TOP, tokens.count, Need.OnLoad);
  if (factory) markCalls(names, factory.body, factory.sureEnd(tokens), Need.InFactory);
  for (let i = 0; i < imported.length; i++) {
    const binding = imported[i];
    if (binding.isAmbiguous || binding.isProbed || binding.need === Need.Never) continue;
    // Without a default export, a default import is the module itself, which fails only as a function.
    const isDefault = binding.exportedAs === NOWHERE;
    if (isDefault ? !binding.isCalled : !tokens.isName(binding.exportedAs)) continue;
    const span = tokens.span(isDefault ? binding.token : binding.exportedAs);
    facts.namedImports.push(new NamedImport(binding.from!, names.importedName(binding), span, binding.need));
  }
}
