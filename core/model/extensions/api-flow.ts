// Follows the extension API from each factory into the functions that are handed it.

import { valueIn } from "../../base/maps";
import { Resource } from "../../snapshot/resource";
import { ApiUser, DefaultExport, Handover } from "../../syntax/script/facts";
import { DEFAULT_NAME } from "../../syntax/script/kinds";
import { Exports } from "./exports";
import { Module, Modules } from "./modules";
import { isInert } from "./specifiers";

/** How many of the extensions that share some code are remembered, which keeps the work linear. */
export const MAX_SHARERS = 8;

/** A function that is handed the API. */
class Receiver {
  /** The extensions that cannot load without calling it. */
  readonly sureCallers: Resource[] = [];

  constructor(
    readonly module: Module,
    readonly user: ApiUser,
  ) {}
}

export class ApiFlow {
  readonly receivers: Receiver[] = [];
  /** The members that any of them asks for or assigns. */
  readonly probed: Set<string> = new Set<string>();
  /** Extensions that may give the API to code that is not seen. Of those that do so through one helper, the first. */
  readonly leaking: Module[] = [];
  private readonly byUser: Map<ApiUser, Receiver> = new Map<ApiUser, Receiver>();

  constructor(
    private readonly modules: Modules,
    private readonly exports: Exports,
  ) {}

  follow(extension: Module): void {
    const home = this.modules.factoryOf(extension);
    const known = this.receivers.length;
    const factory = home ? this.receiverIn(home, DEFAULT_NAME) : null;
    let leaks = !home || home.facts.defaultExport === DefaultExport.Unknown;
    for (let i = known; i < this.receivers.length; i++) if (this.explore(this.receivers[i])) leaks = true;
    if (leaks) this.leaking.push(extension);
    if (factory) this.markSure(factory, extension.extension);
  }

  receiverOf(user: ApiUser): Receiver | null {
    return valueIn(this.byUser, user);
  }

  /** Adds the functions that it hands the API to, and says whether that may go further still. */
  private explore(receiver: Receiver): bool {
    const user = receiver.user;
    let leaks = user.losesTrack;
    for (let i = 0; i < user.probed.length; i++) this.probed.add(user.probed[i]);
    for (let i = 0; i < user.handovers.length; i++) {
      const from = user.handovers[i].from;
      if (!this.callee(receiver.module, user.handovers[i]) && !(from && isInert(from.specifier))) leaks = true;
    }
    return leaks;
  }

  private markSure(factory: Receiver, extension: Resource): void {
    const queue: Receiver[] = [factory];
    while (queue.length > 0) {
      const receiver = queue.pop();
      if (receiver.sureCallers.length === MAX_SHARERS || receiver.sureCallers.includes(extension)) continue;
      receiver.sureCallers.push(extension);
      const handovers = receiver.user.handovers;
      for (let i = 0; i < handovers.length; i++) {
        const next = handovers[i].isUnconditional ? this.callee(receiver.module, handovers[i]) : null;
        if (next) queue.push(next);
      }
    }
  }

  private callee(caller: Module, call: Handover): Receiver | null {
    const from = call.from;
    if (!from) return this.receiverIn(caller, call.name, call.argument);
    const origin = this.exports.originOf(caller, from, call.name);
    return origin ? this.receiverIn(origin.module, origin.found.name, call.argument) : null;
  }

  private receiverIn(module: Module, name: i32, argument: i32 = 0): Receiver | null {
    const users = module.facts.apiUsers;
    if (!users.has(name) || users.get(name).parameter !== argument) return null;
    const user = users.get(name);
    if (!this.byUser.has(user)) {
      this.byUser.set(user, new Receiver(module, user));
      this.receivers.push(this.byUser.get(user));
    }
    return this.byUser.get(user);
  }
}
