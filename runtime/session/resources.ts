// The extensions, skills, prompt templates and system prompt of one agent, and nothing of the machine's.

import { fileURLToPath } from "node:url";
import { DefaultResourceLoader, type InlineExtension } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import type { ExtensionFailure } from "../errors.js";
import { listToolRecipes, plainSkillPaths } from "../tool-recipes/index.js";
import { isolatedSettings } from "./settings.js";
import type { RecipeSessionOptions, SessionDiagnostic } from "./types.js";

/** Stands for Pi's folder in the user's home. It is a file, so nothing can lie below it. */
export const NO_AGENT_DIR = fileURLToPath(import.meta.url);

export interface Resources {
  loader: DefaultResourceLoader;
  failures: ExtensionFailure[];
  diagnostics: SessionDiagnostic[];
}

/** Pi calls an extension that it is given as a function `<inline:NAME>`. */
export function extensionName(path: string): string {
  return path.replace(/<inline:(\d+)>/g, "number $1").replace(/<inline:(.*?)>/g, "$1");
}

/** An extension that fails does not stop the others. */
export async function loadResources(
  recipe: ResolvedRecipe,
  cwd: string,
  options: Pick<RecipeSessionOptions, "eventBus" | "skillPaths" | "additionalSkillPaths" | "systemPrompt">,
  extensionFactories: InlineExtension[],
): Promise<Resources> {
  const { followsHostPrompt, text: written } = recipe.systemPrompt;
  const text = options.systemPrompt ? options.systemPrompt(written) : written;
  const loader = new DefaultResourceLoader({
    cwd,
    agentDir: NO_AGENT_DIR,
    // Not the host's, whose packages would be installed.
    settingsManager: isolatedSettings(),
    eventBus: options.eventBus,
    noExtensions: true,
    noSkills: true,
    noPromptTemplates: true,
    noThemes: true,
    noContextFiles: true,
    extensionFactories: [
      { name: "tool recipes", factory: (pi) => void (options.skillPaths ?? listToolRecipes(pi, recipe)) },
      ...extensionFactories,
    ],
    additionalSkillPaths: [...(options.skillPaths ?? plainSkillPaths(recipe)), ...(options.additionalSkillPaths ?? [])],
    additionalPromptTemplatePaths: recipe.promptPaths,
    systemPromptOverride: () => (followsHostPrompt ? undefined : text),
    appendSystemPromptOverride: () => (followsHostPrompt && text ? [text] : []),
  });
  await loader.reload();
  const { errors } = loader.getExtensions();
  return {
    loader,
    failures: errors.map(({ path, error }) => ({ path: extensionName(path), message: extensionName(error) })),
    diagnostics: [...loader.getSkills().diagnostics, ...loader.getPrompts().diagnostics].map(({ path, message }) => ({
      type: "warning",
      message: path ? `${path}: ${message}` : message,
    })),
  };
}
