// Models come from the `pi` command's own registry, with the user's logins and models.json.

import type { Api, Model, Provider } from "@earendil-works/pi-ai";
import type { ExtensionAPI, InlineExtension, ModelRegistry } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { asHost } from "../../runtime/environment.js";
import { withFallbacks } from "../../runtime/model/fallbacks.js";
import { type ModelChain, modelNamesOf } from "../../runtime/model/names.js";
import { withProviderSettings, withRequestSettings } from "../../runtime/model/requests.js";
import type { Parent } from "../../runtime/session/assemble.js";
import type { Lifetime } from "../../runtime/session/lifetime.js";
import type { Plan } from "../../runtime/session/plan.js";

/** Marks the options of a request that has its settings already: a child's, or one to a fallback. */
const SETTLED = Symbol("settled");

export class HostModels {
  constructor(
    private readonly pi: ExtensionAPI,
    private readonly registry: ModelRegistry,
    private readonly plan: Plan,
    private readonly parent: Pick<Parent, "meter" | "turn">,
  ) {}

  /** Gives the session the root's model, once it is known that its children have theirs. */
  async select(lifetime: Lifetime, warn: (message: string) => void): Promise<void> {
    const { root, agents } = this.plan;
    const chain = this.#chainOf(root);
    // A child with other extensions may have other providers.
    for (const agent of agents.values())
      if (agent.extensionPaths.every((path) => root.extensionPaths.includes(path))) this.#chainOf(agent);
    if (!(await this.pi.setModel(chain[0]))) throw this.#noCredential(chain[0].provider);
    const wrapped = new Set<string>();
    const wrap = (id: string): void => {
      if (!wrapped.has(id)) this.#wrapProvider(id, chain, lifetime, warn);
      wrapped.add(id);
    };
    wrap(chain[0].provider);
    // The limits also hold after /model.
    this.pi.on("model_select", ({ model }) => wrap(model.provider));
  }

  /** Stands in a child's session for each provider of the registry, which authorises each request itself. */
  forChildren(): InlineExtension {
    const { registry, plan } = this;
    const names = [...plan.agents.values()].flatMap((agent) => modelNamesOf(agent, plan.options.model));
    const factory = (child: ExtensionAPI): void => {
      for (const id of new Set(names.map(({ provider }) => provider))) {
        const provider = registry.getProvider(id);
        if (!provider) continue;
        const auth = { apiKey: { name: provider.name, resolve: async () => ({ auth: {} }) } };
        const getModels = (): Model<Api>[] => registry.getAll().filter((model) => model.provider === id);
        child.registerProvider({ ...provider, auth, getModels, refreshModels: undefined, streamSimple: this.#send });
      }
    };
    return { name: "providers of pi", factory };
  }

  readonly #send: Provider["streamSimple"] = (model, context, options) =>
    asHost(() => this.registry.streamSimple(model, context, { ...options, [SETTLED]: true } as typeof options));

  #chainOf(recipe: ResolvedRecipe): ModelChain {
    return modelNamesOf(recipe, this.plan.options.model).map(({ spec, provider, id }) => {
      const model = this.registry.find(provider, id);
      if (!model) throw new Error(`Pi has no model "${spec}". Add it to Pi's models.json, or pass --model.`);
      if (!this.registry.hasConfiguredAuth(model)) throw this.#noCredential(provider);
      return withProviderSettings(model, recipe.modelConfig);
    }) as ModelChain;
  }

  #noCredential(provider: string): Error {
    return new Error(`Pi has no credential for "${provider}". Set its API key, use /login, or pass --model.`);
  }

  /** An extension cannot reach the session's stream function, so the provider's is wrapped. */
  #wrapProvider(id: string, chain: ModelChain, lifetime: Lifetime, warn: (message: string) => void): void {
    const { registry } = this;
    const provider = registry.getProvider(id) as Provider;
    const [native, config] = [registry.getRegisteredNativeProvider(id), registry.getRegisteredProviderConfig(id)];
    const streamSimple: Provider["streamSimple"] = (first, context, options) => {
      this.plan.secrets.hold([options?.apiKey]);
      if (options && SETTLED in options) return provider.streamSimple(first, context, options);
      // Only the first model's request has been authorised.
      const route: Provider["streamSimple"] = (model, ...request) =>
        model === first ? provider.streamSimple(model, ...request) : this.#send(model, ...request);
      const send = this.parent.meter.guard(route, this.parent.turn);
      if (id !== chain[0].provider) return send(first, context, options);
      const stream = withFallbacks(withRequestSettings(send, this.plan.root), chain, warn);
      return stream(first, context, options) as ReturnType<Provider["streamSimple"]>;
    };
    registry.registerProvider({ ...provider, streamSimple });
    // The registry outlives a reload.
    lifetime.add(() => {
      registry.unregisterProvider(id);
      if (native) registry.registerProvider(native);
      if (config) registry.registerProvider(id, config);
    });
  }
}
