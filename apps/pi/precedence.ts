// Where the recipe and the user both have a skill, a prompt template or a command of one name, the recipe's runs.
// Left to itself, Pi would run the user's, or rename both commands.

import {
  type AgentSession,
  DefaultResourceLoader,
  type ExtensionAPI,
  type Skill,
} from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import type { Lifetime } from "../../runtime/session/lifetime.js";
import { NO_AGENT_DIR } from "../../runtime/session/resources.js";
import { isolatedSettings } from "../../runtime/session/settings.js";
import { plainSkillPaths } from "../../runtime/tool-recipes/index.js";

function withOwnFirst<Named extends { name: string }>(own: Named[], users: Named[]): Named[] {
  return [...own, ...users.filter(({ name }) => !own.some((each) => each.name === name))];
}

export class RecipeCommands {
  readonly #loader: DefaultResourceLoader;
  readonly #handlers = new WeakSet<object>();

  constructor(recipe: ResolvedRecipe, cwd: string) {
    const metadata = { source: recipe.manifest.name, scope: "temporary", origin: "top-level" } as const;
    this.#loader = new DefaultResourceLoader({ cwd, agentDir: NO_AGENT_DIR, settingsManager: isolatedSettings() });
    this.#loader.extendResources({
      skillPaths: plainSkillPaths(recipe).map((path) => ({ path, metadata })),
      promptPaths: recipe.promptPaths.map((path) => ({ path, metadata })),
    });
  }

  get skills(): Skill[] {
    return this.#loader.getSkills().skills;
  }

  /** For the recipe's extensions, so that their commands are known from the user's. */
  noting(pi: ExtensionAPI): ExtensionAPI {
    const registerCommand: ExtensionAPI["registerCommand"] = (name, command) => {
      pi.registerCommand(name, command);
      this.#handlers.add(command.handler);
    };
    return { ...pi, registerCommand };
  }

  addTo({ resourceLoader: loader, extensionRunner: runner }: AgentSession, lifetime: Lifetime): void {
    const { prompts } = this.#loader.getPrompts();
    const [getSkills, getPrompts] = [loader.getSkills.bind(loader), loader.getPrompts.bind(loader)];
    const getCommand = runner.getCommand.bind(runner);
    lifetime.restore(loader, "getSkills", "getPrompts");
    loader.getSkills = () => ({ ...getSkills(), skills: withOwnFirst(this.skills, getSkills().skills) });
    loader.getPrompts = () => ({ ...getPrompts(), prompts: withOwnFirst(prompts, getPrompts().prompts) });
    // A reload makes a new runner.
    runner.getCommand = (name) =>
      runner.getRegisteredCommands().find((each) => each.name === name && this.#handlers.has(each.handler)) ??
      (prompts.some((each) => each.name === name) ? undefined : getCommand(name));
  }
}
