// Building Pi's list of models is half of a short trial's work, so the trials of one version reuse theirs.

import type { ExtensionRuntime, ModelRuntime } from "@earendil-works/pi-coding-agent";
import { ModelCatalogue } from "../model/catalogue.js";
import type { Plan, SessionModels } from "../session/plan.js";

const CHANGING_METHODS = [
  "registerProvider",
  "registerNativeProvider",
  "unregisterProvider",
  "registerVirtualModel",
  "unregisterVirtualModel",
  "setRuntimeApiKey",
  "removeRuntimeApiKey",
  "login",
  "logout",
  "refresh",
] satisfies (keyof ModelRuntime)[];

function registersModels(pending: ExtensionRuntime): boolean {
  const { pendingProviderRegistrations, pendingNativeProviderRegistrations, pendingVirtualModelRegistrations } =
    pending;
  return [pendingProviderRegistrations, pendingNativeProviderRegistrations, pendingVirtualModelRegistrations].some(
    ({ length }) => length > 0,
  );
}

/**
 * Sessions that run no code of the recipe or the host all share one catalogue. Code may change a provider at any time,
 * so such a session has one to itself, which goes to a later session only if it is unchanged.
 */
export class CataloguePool {
  readonly #idle: ModelCatalogue[] = [];

  constructor(
    private readonly plan: Plan,
    private readonly runsCode: boolean,
  ) {}

  async open(extensions: ExtensionRuntime): Promise<SessionModels> {
    if (registersModels(extensions)) return ModelCatalogue.open(this.plan, extensions);
    const catalogue =
      (this.runsCode ? this.#idle.pop() : this.#idle[0]) ?? (await ModelCatalogue.open(this.plan, extensions));
    const { runtime } = catalogue;
    // A session wraps its runtime's methods, which must not reach the other sessions.
    const view: ModelRuntime = Object.create(runtime);
    let isChanged = false;
    for (const name of this.runsCode ? CHANGING_METHODS : [])
      Reflect.set(view, name, (...args: unknown[]) => {
        isChanged = true;
        return Reflect.apply(runtime[name], runtime, args);
      });
    view.dispose = async () => {
      if (isChanged) await runtime.dispose();
      else if (!this.#idle.includes(catalogue)) this.#idle.push(catalogue);
    };
    return {
      runtime: view,
      modelsFor: (recipe) => catalogue.modelsFor(recipe),
      checkAhead: (child) => catalogue.checkAhead(child),
    };
  }

  async dispose(): Promise<void> {
    await Promise.all(this.#idle.splice(0).map(({ runtime }) => runtime.dispose()));
  }
}
