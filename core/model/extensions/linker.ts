// Reads the registrations whose arguments come from other modules.

import { Import, Registration } from "../../syntax/script/facts";
import { reopenModule } from "../../syntax/script/module";
import { RegistrationReader } from "../../syntax/script/registrations";
import { NOWHERE } from "../../syntax/script/tokens";
import { Evaluator, Place, Script } from "../../syntax/script/values";
import { Exports } from "./exports";
import { Module } from "./modules";

const MAX_STEPS = 5_000_000;
/** Their tokens are kept, which takes several times as much memory. Past it, names stay unknown. */
const MAX_REOPENED_BYTES = 8 << 20;

/** Only the few modules that a registration leads to are read a second time. */
export class Linker extends Evaluator {
  private readonly scripts: Map<Module, Script> = new Map<Module, Script>();
  private readonly homes: Map<Script, Module> = new Map<Script, Module>();
  private bytes: i32 = 0;

  constructor(
    private readonly exports: Exports,
    /** The names of commands and the like matter only where they can clash. */
    private readonly needsAllNames: bool,
  ) {
    super(MAX_STEPS);
  }

  /** Adds a module's linked registrations to a list, and says whether the name of each tool could be read. */
  read(module: Module, registrations: Registration[]): bool {
    const facts = module.facts;
    const calls = this.needsAllNames ? facts.linkedSupplies.concat(facts.linkedCalls) : facts.linkedSupplies;
    if (calls.length === 0) return true;
    const script = this.scriptOf(module);
    if (!script) return false;
    const reader = new RegistrationReader(script, this);
    let isRead = true;
    for (let i = 0; i < calls.length; i++) if (!reader.read(calls[i])) isRead = false;
    for (let i = 0; i < reader.found.length; i++) registrations.push(reader.found[i]);
    return isRead;
  }

  protected imported(importer: Script, from: Import, name: i32): Place | null {
    const origin = this.exports.originOf(this.homes.get(importer), from, name);
    const script = origin ? this.scriptOf(origin.module) : null;
    if (!origin || !script) return null;
    const place = new Place(script, origin.found.value);
    return script.names.definition(place.at) === NOWHERE ? this.evaluate(place) : this.declared(place);
  }

  private scriptOf(module: Module): Script | null {
    if (this.scripts.has(module)) return this.scripts.get(module);
    const source = module.source!;
    if (source.length > MAX_REOPENED_BYTES - this.bytes) return null;
    this.bytes += source.length;
    const script = reopenModule(source, module.facts);
    this.scripts.set(module, script);
    this.homes.set(script, module);
    return script;
  }
}
