// From the model names of a recipe to Pi's models, each with a credential.

import { type Api, InMemoryCredentialStore, type Model, type Provider } from "@earendil-works/pi-ai";
import { type ExtensionRuntime, ModelRuntime } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { messageOf, RecipeExtensionError, RecipeModelError, RecipeModelTransportError } from "../errors.js";
import type { Plan } from "../session/plan.js";
import { extensionName } from "../session/resources.js";
import { confineRequests } from "./confinement.js";
import { bindCredential, type CredentialSources, withEnvironment } from "./credentials.js";
import { type ModelChain, type ModelName, modelNamesOf } from "./names.js";
import { withProviderSettings } from "./requests.js";
import type { ModelStandIn } from "./stand-in.js";

/** Each session has its own catalogue, since extensions may add providers to it. */
export class ModelCatalogue {
  readonly #standIn: ModelStandIn | undefined;
  readonly #transport: Model<Api> | undefined;
  readonly #bound = new Set<string>();
  /** What Pi listed for a provider before the transport took its place. */
  #displaced: readonly Model<Api>[] = [];

  private constructor(
    readonly runtime: ModelRuntime,
    private readonly sources: CredentialSources,
    private readonly plan: Plan,
  ) {
    const { modelOverride } = plan.options;
    if (modelOverride && "standIn" in modelOverride) this.#standIn = modelOverride;
    else this.#transport = modelOverride;
    plan.secrets.holdHeaders(this.#transport?.headers);
  }

  static async open(plan: Plan, extensions: ExtensionRuntime): Promise<ModelCatalogue> {
    const { credentials } = plan.options;
    const store = credentials ?? new InMemoryCredentialStore();
    const runtime = await ModelRuntime.create({
      credentials: withEnvironment(store, plan),
      modelsPath: null,
      refreshOnCreate: false,
    });
    confineRequests(runtime, plan);
    const catalogue = new ModelCatalogue(runtime, { store, isHosts: Boolean(credentials), env: plan.env }, plan);
    catalogue.#adopt(extensions);
    return catalogue;
  }

  async modelsFor(recipe: ResolvedRecipe): Promise<ModelChain> {
    const names = modelNamesOf(recipe, this.plan.options.model);
    if (recipe === this.plan.root) this.#checkTransport(names[0] as ModelName);
    const models: Model<Api>[] = [];
    if (this.#standIn) models.push(...this.#standInsFor(recipe.agentName, names, this.#standIn));
    else for (const name of names) models.push(await this.#find(name));
    return models.map((model) => withProviderSettings(model, recipe.modelConfig)) as ModelChain;
  }

  /** Throws what a child would. One with other extensions may have other providers, and is left to find out itself. */
  async checkAhead(child: ResolvedRecipe): Promise<void> {
    const loaded = this.plan.root.extensionPaths;
    if (!this.#standIn && child.extensionPaths.every((path) => loaded.includes(path))) await this.modelsFor(child);
  }

  #checkTransport({ spec, provider, id }: ModelName): void {
    const given = this.#transport;
    if (given && (given.provider !== provider || given.id !== id))
      throw new RecipeModelTransportError(spec, `${given.provider}/${given.id}`);
  }

  /** Pi would register the extensions' providers only once the session has its model. */
  #adopt(pending: ExtensionRuntime): void {
    const register = <Entry extends { extensionPath: string }>(entries: Entry[], add: (entry: Entry) => void): void => {
      for (const entry of entries.splice(0)) {
        try {
          add(entry);
        } catch (error) {
          throw new RecipeExtensionError([{ path: extensionName(entry.extensionPath), message: messageOf(error) }]);
        }
      }
    };
    const { runtime } = this;
    register(pending.pendingProviderRegistrations, ({ name, config }) => runtime.registerProvider(name, config));
    register(pending.pendingNativeProviderRegistrations, ({ provider }) => runtime.registerNativeProvider(provider));
    register(pending.pendingVirtualModelRegistrations, ({ definition }) => runtime.registerVirtualModel(definition));
  }

  async #find({ spec, provider: providerId, id }: ModelName): Promise<Model<Api>> {
    const { runtime } = this;
    const transport = this.#transport?.provider === providerId ? this.#transport : undefined;
    // A provider speaks only the APIs of its own models, whatever the model of a request says.
    if (transport && !runtime.getModels(providerId).some(({ api }) => api === transport.api)) {
      const { api, baseUrl } = transport;
      this.#displaced = runtime.getModels(providerId);
      runtime.registerProvider(providerId, { api, baseUrl, models: [transport] });
    }
    await this.authorise(spec, providerId, Object.keys(transport?.headers ?? {}).length > 0);
    if (transport?.id === id) return transport;
    const listed = runtime.getModel(providerId, id);
    // The provider's other models take the same way, since the credential may be the gateway's.
    if (transport && listed) return { ...listed, baseUrl: transport.baseUrl, headers: transport.headers };
    if (transport) return this.#through(transport, id);
    if (listed) return listed;
    throw new RecipeModelError(spec, this.whyUnlisted(providerId, id));
  }

  /** Makes sure that Pi has the provider of a model, and a credential for it. */
  async authorise(spec: string, providerId: string, hasHeaders = false): Promise<void> {
    const provider = this.runtime.getProvider(providerId);
    if (!provider) throw new RecipeModelError(spec, `Pi has no provider "${providerId}"`);
    if (this.#bound.has(providerId)) return;
    this.plan.secrets.hold([await bindCredential(this.runtime, provider, this.sources, hasHeaders)]);
    this.#bound.add(providerId);
  }

  /** Another model in the transport's API. Its price and its limits are its own, or unknown. */
  #through(transport: Model<Api>, id: string): Model<Api> {
    const own = this.#displaced.find((model) => model.id === id);
    if (!own) return { ...transport, id, name: id, cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } };
    const { name, cost, contextWindow, maxTokens, input } = own;
    const reasoning = own.reasoning && transport.reasoning;
    return { ...transport, id, name, cost, contextWindow, maxTokens, input, reasoning };
  }

  /** Names the provider's models of the same family, since one of them is usually meant. */
  whyUnlisted(providerId: string, id: string): string {
    const family = id.replace(/[\d.-]*$/, "");
    const similar = this.runtime
      .getModels(providerId)
      .map((model) => model.id)
      .filter((each) => each.startsWith(family));
    return `Pi does not list it${similar.length > 0 ? `, but it has ${similar.slice(-5).join(", ")}` : ""}`;
  }

  /** A stand-in serves one model, but Pi takes one provider of each name. So that provider passes each request on. */
  #standInsFor(agentName: string, names: ModelName[], standIn: ModelStandIn): Model<Api>[] {
    for (const [providerId, own] of Map.groupBy(names, ({ provider }) => provider)) {
      const byModel = new Map(own.map(({ id }) => [id, standIn.standIn(agentName, providerId, id)]));
      const all = [...byModel.values()] as [Provider, ...Provider[]];
      this.runtime.registerNativeProvider({
        ...all[0],
        getModels: () => all.flatMap((provider) => provider.getModels()),
        streamSimple: (model, ...request) => (byModel.get(model.id) ?? all[0]).streamSimple(model, ...request),
      });
    }
    return names.map(({ provider, id }) => this.runtime.getModel(provider, id) as Model<Api>);
  }
}
