// Models come from the `pi` command's own registry, with the user's logins and models.json.

import type { Api, Model, Provider } from "@earendil-works/pi-ai";
import type { AgentSession, ExtensionAPI, InlineExtension, ModelRegistry } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { asHost } from "../../runtime/environment.js";
import { holdEachCredential } from "../../runtime/model/confinement.js";
import { withFallbacks } from "../../runtime/model/fallbacks.js";
import { type ModelChain, modelNamesOf } from "../../runtime/model/names.js";
import { withProviderSettings, withRequestSettings } from "../../runtime/model/requests.js";
import type { Parent } from "../../runtime/session/assemble.js";
import type { Plan } from "../../runtime/session/plan.js";
import type { Startup } from "../../runtime/session/startup.js";

export class HostModels {
  /** Sends a child's request, which the child's own session has counted already. */
  readonly #send: Provider["streamSimple"];

  constructor(
    private readonly session: AgentSession,
    private readonly registry: ModelRegistry,
    private readonly plan: Plan,
  ) {
    const send = session.modelRuntime.streamSimple.bind(session.modelRuntime);
    this.#send = (...request) => asHost(() => send(...request));
  }

  /** Gives the session the root's model, once it is known that its children have theirs. */
  async select(pi: ExtensionAPI, startup: Startup, { meter, turn }: Parent): Promise<void> {
    const { root, agents } = this.plan;
    const chain = this.#chainOf(root);
    // A child with other extensions may have other providers.
    for (const agent of agents.values())
      if (agent.extensionPaths.every((path) => root.extensionPaths.includes(path))) this.#chainOf(agent);
    if (!(await pi.setModel(chain[0]))) throw noCredential(chain[0].provider);

    const { agent, modelRuntime } = this.session;
    startup.lifetime.restore(modelRuntime, "stream", "streamSimple", "getAuth");
    meter.install(modelRuntime, turn);
    holdEachCredential(modelRuntime, this.plan);
    startup.lifetime.restore(agent, "streamFunction");
    const plain = agent.streamFunction;
    const withSettings = withFallbacks(withRequestSettings(plain, root), chain, (text) =>
      startup.report("warning", text),
    );
    // After /model, the recipe's options may mean nothing to the new provider.
    agent.streamFunction = (model, ...request) =>
      (model.provider === chain[0].provider ? withSettings : plain)(model, ...request);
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

  #chainOf(recipe: ResolvedRecipe): ModelChain {
    return modelNamesOf(recipe, this.plan.options.model).map(({ spec, provider, id }) => {
      const model = this.registry.find(provider, id);
      if (!model) throw new Error(`Pi has no model "${spec}". Add it to Pi's models.json, or pass --model.`);
      if (!this.registry.hasConfiguredAuth(model)) throw noCredential(provider);
      return withProviderSettings(model, recipe.modelConfig);
    }) as ModelChain;
  }
}

function noCredential(provider: string): Error {
  return new Error(`Pi has no credential for "${provider}". Set its API key, use /login, or pass --model.`);
}
