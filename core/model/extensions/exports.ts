// What a module exports, through `export *` and other re-exports.

import { MAX_IMPORT_DEPTH } from "../../base/limits";
import { DefaultExport, Export, Import, ModuleFacts } from "../../syntax/script/facts";
import { DEFAULT_NAME } from "../../syntax/script/kinds";
import { Module, Modules } from "./modules";

/** Names looked at in `export *` chains, in one check. Past it, a name may be anywhere. */
const MAX_STEPS = 2_000_000;

class Origin {
  constructor(
    readonly module: Module,
    readonly found: Export,
  ) {}
}

class Surface {
  readonly byName: Map<i32, Origin> = new Map<i32, Origin>();
  isWhole: bool = true;
}

/** The host's loader also finds a name among the properties of a default export. */
function showsAllExports(facts: ModuleFacts): bool {
  const kind = facts.defaultExport;
  const isPlain = kind === DefaultExport.Absent || kind === DefaultExport.Function;
  return isPlain && facts.isReadable && !facts.fault && !facts.hasHiddenExports;
}

/** Names are given by their hashes. */
export class Exports {
  private readonly surfaces: Map<Module, Surface> = new Map<Module, Surface>();
  private steps: i32 = 0;

  constructor(private readonly modules: Modules) {}

  lacks(module: Module, name: i32): bool {
    if (module.facts.exports.has(name)) return false;
    const surface = this.surfaceOf(module);
    return surface.isWhole && !surface.byName.has(name);
  }

  namesOf(module: Module): string[] {
    const origins = this.surfaceOf(module).byName;
    this.steps += origins.size << 4;
    return this.steps < MAX_STEPS
      ? origins.values().map<string>((origin: Origin): string => origin.found.span.raw)
      : [];
  }

  /** Where a name that a module imports is declared. */
  originOf(importer: Module, from: Import, name: i32, hops: i32 = 0): Origin | null {
    const module = this.modules.importedBy(importer, from);
    if (!module || hops > MAX_IMPORT_DEPTH) return null;
    const own = module.facts.exports;
    if (!own.has(name) && !this.surfaceOf(module).byName.has(name)) return null;
    const origin = own.has(name) ? new Origin(module, own.get(name)) : this.surfaceOf(module).byName.get(name);
    const next = origin.found.from;
    return next ? this.originOf(origin.module, next, origin.found.name, hops + 1) : origin;
  }

  private surfaceOf(start: Module): Surface {
    if (this.surfaces.has(start)) return this.surfaces.get(start);
    const surface = new Surface();
    this.surfaces.set(start, surface);
    const queue: Module[] = [start];
    const seen = new Set<Module>().add(start);
    for (let i = 0; i < queue.length && this.steps < MAX_STEPS; i++) {
      const module = queue[i];
      const facts = module.facts;
      if (!showsAllExports(facts)) surface.isWhole = false;
      const names = facts.exports.keys();
      for (let j = 0; j < names.length; j++) {
        if (!surface.byName.has(names[j]) && (i === 0 || names[j] !== DEFAULT_NAME))
          surface.byName.set(names[j], new Origin(module, facts.exports.get(names[j])));
      }
      for (let j = 0; j < facts.starExports.length; j++) {
        const next = this.modules.importedBy(module, facts.starExports[j]);
        if (!next) surface.isWhole = false;
        else if (!seen.has(next)) queue.push(next);
        if (next) seen.add(next);
      }
      this.steps += 1 + names.length + facts.starExports.length;
    }
    if (this.steps >= MAX_STEPS) surface.isWhole = false;
    return surface;
  }
}
