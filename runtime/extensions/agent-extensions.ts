// Runs extensions for one agent: inside its scope, and within what a recipe may register.

import { relative } from "node:path";
import type { ExtensionAPI, ExtensionFactory, InlineExtension } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import { asHost, copyEnvironment, hosted, withProcessEnv } from "../environment.js";
import { RecipeExtensionError } from "../errors.js";
import { SHELL_TOOLS } from "../session/shell.js";
import type { AnyTool } from "../session/types.js";
import { checkingResults } from "../turns/tool-results.js";
import { SessionModules } from "./modules.js";
import { currentScope, type RecipeSessionContext, type SessionScope, scopeOfApi } from "./scope.js";
import { ensureTheme } from "./ui.js";

const HOST = "the host";
/** Two extensions may not register the same name with one of these. */
const EXCLUSIVE = {
  registerTool: "tool",
  registerCommand: "command",
  registerShortcut: "shortcut",
  registerFlag: "flag",
  registerMessageRenderer: "renderer",
  registerProvider: "provider",
};

type Method = (...args: unknown[]) => unknown;

export class AgentExtensions {
  readonly scope: SessionScope;
  readonly #owners = new Map<string, string>();
  readonly #registeredTools = new Set<string>();
  #allowed: string[] = [];

  constructor(
    private readonly recipe: ResolvedRecipe,
    env: NodeJS.ProcessEnv,
    role: RecipeSessionContext["session"]["role"],
    shellEnv: () => NodeJS.ProcessEnv = () => ({}),
    private readonly warn: (message: string) => void = () => {},
  ) {
    ensureTheme();
    const { freeze } = Object;
    const context = {
      recipe: freeze({ name: recipe.manifest.name }),
      agent: freeze({ name: recipe.agentName }),
      session: freeze({ role }),
    };
    this.scope = {
      context: freeze(context),
      env: copyEnvironment(env, { PI_RECIPE_DIR: recipe.recipeDir, PI_AGENT_NAME: recipe.agentName }),
      shellEnv,
    };
    this.reserve(recipe.host.reservedTools);
  }

  /** Keeps tool names from the recipe's extensions, and throws if one has taken such a name already. */
  reserve(tools: string[]): void {
    for (const name of tools) {
      const what = `the tool "${name}"`;
      const path = this.#owners.get(what) ?? HOST;
      if (path !== HOST) throw new RecipeExtensionError([{ path, message: `${what} belongs to ${HOST}; rename it` }]);
      this.#owners.set(what, HOST);
    }
  }

  /** The tools that an extension may activate. */
  allow(tools: string[]): void {
    this.#allowed = tools;
  }

  ofRecipe(): { name: string; factory: ExtensionFactory }[] {
    const modules = new SessionModules(this.recipe.recipeDir, this.scope.env);
    return this.recipe.extensionPaths.map((path) => {
      const name = relative(this.recipe.recipeDir, path);
      const factory: ExtensionFactory = async (pi) => {
        const exported = await modules.defaultExport(path);
        if (typeof exported !== "function") throw new Error("its default export must be a function that takes `pi`");
        await exported(pi);
      };
      return { name, factory: this.#enter(factory, name) };
    });
  }

  ofHost(extensions: InlineExtension[]): InlineExtension[] {
    return extensions.map((extension, index) => {
      const named =
        typeof extension === "function" ? { name: `extensionFactories[${index}]`, factory: extension } : extension;
      return { ...named, factory: this.#enter(named.factory) };
    });
  }

  /** Registers each of these tools unless an extension before it has one of that name. */
  defaults(tools: AnyTool[]): InlineExtension {
    const factory: ExtensionFactory = (pi) => {
      for (const tool of tools) if (!this.#registeredTools.has(tool.name)) pi.registerTool(tool);
    };
    return { name: "defaults", factory };
  }

  /** With `isRecipes`, the tool is the recipe's and not the host's. A shell of its own gets no more than Pi's. */
  scoped(tool: AnyTool, isRecipes = false): AnyTool {
    const checked = checkingResults(tool, this.warn);
    const execute: AnyTool["execute"] = (id, input, signal, onUpdate, ctx) => {
      const update: typeof onUpdate = onUpdate && ((partial) => asHost(() => onUpdate(partial)));
      const call = (): ReturnType<AnyTool["execute"]> => checked(id, input, signal, update, ctx);
      return isRecipes && SHELL_TOOLS.includes(tool.name) ? withProcessEnv(this.scope.shellEnv(), call) : call();
    };
    return { ...tool, execute: this.#inScope(execute, isRecipes) };
  }

  /** The recipe's code has the session's environment, and the host's code keeps its own. */
  #inScope<Args extends unknown[], Result>(
    call: (...args: Args) => Result,
    isRecipes: boolean,
  ): (...args: Args) => Result {
    return (...args) => {
      const run = (): Result => currentScope.run(this.scope, call, ...args);
      return isRecipes ? withProcessEnv(this.scope.env, run) : asHost(run);
    };
  }

  /** `owner` is the path of a recipe's extension; the host's are not restricted. */
  #enter(factory: ExtensionFactory, owner?: string): ExtensionFactory {
    const isRecipes = owner !== undefined;
    return this.#inScope((pi) => {
      const api: ExtensionAPI = {
        // These may start a turn, write to the host's store or reach its listeners.
        ...hosted(pi),
        on: ((event: string, handler: Method) =>
          (pi.on as Method)(event, this.#inScope(handler, isRecipes))) as ExtensionAPI["on"],
        registerTool: (tool) => {
          this.#registeredTools.add(tool.name);
          pi.registerTool(this.scoped(tool, isRecipes));
        },
        registerCommand: (name, { handler, ...command }) => {
          const run = this.#inScope<Parameters<typeof handler>, Promise<void>>(
            // This context can reload the host or start another session.
            (text, ctx) => handler(text, hosted(ctx)),
            isRecipes,
          );
          pi.registerCommand(name, { ...command, handler: typeof handler === "function" ? run : handler });
        },
        exec: (...args) => withProcessEnv(this.scope.env, () => pi.exec(...args)),
        events: {
          emit: (channel, data) => asHost(() => pi.events.emit(channel, data)),
          on: (channel, handler) => pi.events.on(channel, this.#inScope(handler, isRecipes)),
        },
      };
      if (owner) this.#restrict(api, owner);
      scopeOfApi.set(api, this.scope);
      return factory(api);
    }, isRecipes);
  }

  #restrict(api: ExtensionAPI, owner: string): void {
    const methods = api as unknown as Record<string, Method>;
    for (const [method, kind] of Object.entries(EXCLUSIVE)) {
      if (!this.recipe.host.refusesSharedNames && kind !== "tool") continue;
      const register = methods[method] as Method;
      methods[method] = (subject, ...rest) => {
        const { id, name } = typeof subject === "string" ? { name: subject } : (subject as Record<string, string>);
        const what = `the ${kind} "${kind === "provider" ? (id ?? name) : name}"`;
        const first = this.#owners.get(what) ?? owner;
        if (first !== owner) throw new Error(`${what} belongs to ${first}; rename it`);
        this.#owners.set(what, owner);
        return register(subject, ...rest);
      };
    }
    const { setActiveTools } = api;
    api.setActiveTools = (names) => {
      const unlisted = names.filter((name) => !this.#allowed.includes(name));
      if (this.recipe.host.refusesUnlistedTools && unlisted.length > 0)
        throw new Error(
          `it activates ${unlisted.join(", ")}, which ${this.recipe.agent.path} does not list in "tools"`,
        );
      setActiveTools(names.filter((name) => this.#allowed.includes(name)));
    };
  }
}
