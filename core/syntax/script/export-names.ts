// The names that a module exports.

import { Char } from "../../base/chars";
import { Export, Import, ModuleFacts, NamedImport, Need } from "./facts";
import { statementEnd } from "./flow";
import { ListItem } from "./imports";
import { Token } from "./kinds";
import { MAX_HOPS, Names } from "./names";
import { NOWHERE, Tokens } from "./tokens";
import { isDeclarer } from "./usage";

export class ExportNames {
  private readonly tokens: Tokens;
  /** Those of `export { a }`, which may be imports. */
  private readonly listed: Export[] = [];

  constructor(
    private readonly facts: ModuleFacts,
    private readonly names: Names,
  ) {
    this.tokens = names.tokens;
  }

  add(name: i32, value: i32): Export {
    const tokens = this.tokens;
    const found = new Export(tokens.span(name), value, tokens.hash(value));
    if (tokens.kind(name) < Token.Prefix) this.facts.hasHiddenExports = true;
    // A type may have the name of a value.
    else if (value !== NOWHERE || !this.facts.exports.has(tokens.hash(name)))
      this.facts.exports.set(tokens.hash(name), found);
    return found;
  }

  /** `export const a = 1, b = 2` and every other declaration. */
  readDeclaration(keyword: i32): void {
    const tokens = this.tokens;
    let name = keyword + 1;
    while (name < keyword + MAX_HOPS && !tokens.startsLine(name + 1) && !tokens.is(name + 1, "implements")) {
      const next = tokens.kind(name + 1);
      if (next === Token.Extends || (next < Token.Prefix && next !== Char.Star)) break;
      name++;
    }
    if (!tokens.isName(name)) this.facts.hasHiddenExports = true;
    const lead = tokens.kind(name - 1);
    this.add(name, lead === Token.Const || lead === Token.Function ? name : NOWHERE);
    if (!isDeclarer(lead)) return;
    for (let at = name + 1, end = statementEnd(tokens, name); at < end; at = tokens.after(at)) {
      if (tokens.kind(at - 1) === Char.Comma) this.add(at, NOWHERE);
    }
  }

  readItem(item: ListItem, from: Import | null, isType: bool): void {
    const tokens = this.tokens;
    const found = this.add(item.alias, isType ? NOWHERE : item.original);
    found.from = from;
    if (isType) return;
    if (!from) this.listed.push(found);
    else if (tokens.isName(item.original))
      this.facts.namedImports.push(new NamedImport(from, found.name, tokens.span(item.original), Need.Never));
  }

  /** Once every name is known. */
  settle(): void {
    for (let i = 0; i < this.listed.length; i++) {
      const found = this.listed[i];
      const binding = this.names.meaning(found.value);
      if (!binding || !binding.from) continue;
      found.from = binding.from;
      found.name = this.names.importedName(binding);
    }
  }
}
