// What the extensions register.

import { Char } from "../../base/chars";
import { valueIn } from "../../base/maps";
import { Resource } from "../../snapshot/resource";
import { Source, Span } from "../../snapshot/source";
import { Loading, Registration, RegistrationKind } from "../../syntax/script/facts";
import { ApiFlow, MAX_SHARERS } from "./api-flow";
import { Exports } from "./exports";
import { Linker } from "./linker";
import { Module, Modules } from "./modules";
import { isInert } from "./specifiers";

/** How many names are searched for in the text of the code. */
const MAX_SEARCHES = 32;

/** A tool that an extension registers under a name that can be read. */
export class RegisteredTool {
  constructor(
    readonly name: string,
    readonly span: Span,
    /** The extensions whose code, or whose imports' code, registers it; at most `MAX_SHARERS`. */
    readonly extensions: Resource[],
  ) {}

  get extension(): Resource {
    return this.extensions[0];
  }
}

/** A registration, as one extension makes it. */
export class Claim {
  constructor(
    readonly registration: Registration,
    readonly extension: Resource,
    /** Made whenever the extension loads. */
    readonly isSure: bool,
    /** The call's receiver is known to be the extension API. */
    readonly isOnApi: bool,
  ) {}
}

export class Registry {
  readonly flow: ApiFlow;
  readonly tools: RegisteredTool[] = [];
  /** Whether `tools` is all of them. If not, only a near miss may be called unknown. */
  areToolsKnown: bool = true;
  readonly providers: Set<string> = new Set<string>();
  readonly claims: Claim[] = [];
  private readonly sharers: Map<Module, Resource[]> = new Map<Module, Resource[]>();
  private readonly searched: Map<string, bool> = new Map<string, bool>();

  constructor(
    private readonly modules: Modules,
    exports: Exports,
  ) {
    this.flow = new ApiFlow(modules, exports);
    const all = this.modules.all;
    for (let i = 0; i < all.length && all[i].depth === 0; i++) {
      if (all[i].loading < Loading.Guarded) continue;
      this.flow.follow(all[i]);
      this.share(all[i]);
    }
    const linker = new Linker(exports, all.length > 1 && all[1].depth === 0);
    for (let i = 0; i < all.length; i++) this.add(all[i], linker);
    if (this.leaksToUnseenCode()) this.areToolsKnown = false;
  }

  /** Whether a name is a string anywhere in the code, where it may name a tool in a way that is not followed. */
  isSpeltOut(name: string): bool {
    if (!this.searched.has(name) && this.searched.size < MAX_SEARCHES) {
      const all = this.modules.all;
      let isFound: bool = false;
      for (let i = 0; i < all.length && !isFound; i++) isFound = hasString(all[i].source, name);
      this.searched.set(name, isFound);
    }
    return this.searched.has(name) && this.searched.get(name);
  }

  /** Notes an extension at each module that it may load. */
  private share(extension: Module): void {
    const queue: Module[] = [extension];
    while (queue.length > 0) {
      const module = queue.pop();
      if (!this.sharers.has(module)) this.sharers.set(module, []);
      const sharers = this.sharers.get(module);
      if (sharers.length === MAX_SHARERS || sharers.includes(extension.extension)) continue;
      sharers.push(extension.extension);
      this.modules.addLoadedBy(module, queue);
    }
  }

  private add(module: Module, linker: Linker): void {
    const facts = module.facts;
    const sharers = valueIn(this.sharers, module);
    const found = facts.registrations.slice();
    const isLinked = linker.read(module, found);
    if (sharers && (!isLinked || !facts.isReadable || facts.hasUnreadTool)) this.areToolsKnown = false;
    for (let i = 0; i < found.length; i++) {
      const registration = found[i];
      if (registration.kind === RegistrationKind.Provider) this.providers.add(registration.name);
      if (sharers && registration.kind === RegistrationKind.Tool)
        this.tools.push(new RegisteredTool(registration.name, registration.span, sharers));
      if (module.loading >= Loading.Guarded) this.claim(module, registration);
    }
  }

  private claim(module: Module, registration: Registration): void {
    const use = registration.use;
    const receiver = use ? this.flow.receiverOf(use.user) : null;
    const callers = receiver && registration.isUnconditional ? receiver.sureCallers : <Resource[]>[];
    for (let i = 0; i < callers.length; i++) this.claims.push(new Claim(registration, callers[i], true, true));
    if (callers.length === 0) this.claims.push(new Claim(registration, module.extension, false, receiver !== null));
  }

  /** Code that we cannot see registers tools only if it is given the API. */
  private leaksToUnseenCode(): bool {
    const queue = this.flow.leaking.slice();
    const seen = new Set<Module>();
    while (queue.length > 0) {
      const module = queue.pop();
      if (seen.has(module)) continue;
      seen.add(module);
      const imports = module.facts.imports;
      if (module.facts.hasComputedImport) return true;
      for (let i = 0; i < imports.length; i++) {
        if (imports[i].loading > Loading.Never && !module.targets[i].file && !isInert(imports[i].specifier))
          return true;
      }
      this.modules.addLoadedBy(module, queue);
    }
    return false;
  }
}

function hasString(source: Source | null, text: string): bool {
  for (let at = 0; source && at < source.length; at++) {
    at = source.findAny(at, source.length, Char.DoubleQuote, Char.SingleQuote, Char.Backtick);
    if (source.at(at + 1 + text.length) === source.at(at) && source.has(at + 1, text)) return true;
  }
  return false;
}
