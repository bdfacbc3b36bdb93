// The section of the system prompt that lists an agent's tool recipes. Their files are neither read nor run here.

import { join } from "node:path";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe, ToolRecipe } from "recipe-check";

const SECTION = "tool_recipes";
const MOST_TOKENS = 512;
/** Fewer than the usual four, since paths and other scripts take more tokens than English. */
const BYTES_PER_TOKEN = 3;
const LONGEST_DESCRIPTION = 120;
const READERS = ["read", "bash"];
const LEAD = "Helpers that have worked before. Where one fits, read its file and write your own code after it.";

/** The agent's skills, less the tool recipes among them. */
export function plainSkillPaths({ skillPaths, toolRecipes, recipeDir }: ResolvedRecipe): string[] {
  const apart = new Set(toolRecipes.map(({ path }) => join(recipeDir, path)));
  return skillPaths.filter((path) => !apart.has(path));
}

function winsPerUse({ wins, uses }: ToolRecipe): number {
  return uses > 0 ? Math.min(wins / uses, 1) : 0;
}

function lineOf({ name, description, path }: ToolRecipe, recipeDir: string): string {
  const letters = [...description.replace(/\s+/g, " ")];
  const brief = letters.length > LONGEST_DESCRIPTION ? [...letters.slice(0, LONGEST_DESCRIPTION - 1), "…"] : letters;
  return `- ${`${name}: ${brief.join("")}`.replaceAll("<", "&lt;")} (${join(recipeDir, path)})`;
}

/** Empty if there is nothing that an agent with these tools could use. */
export function listFor({ toolRecipes, recipeDir }: ResolvedRecipe, tools: string[]): string {
  if (!READERS.some((reader) => tools.includes(reader))) return "";
  const ranked = toolRecipes
    .filter(({ hidden, requiresTools }) => !hidden && requiresTools.every((tool) => tools.includes(tool)))
    .sort((a, b) => winsPerUse(b) - winsPerUse(a) || b.wins - a.wins);
  let text = LEAD;
  for (const toolRecipe of ranked) {
    const longer = `${text}\n${lineOf(toolRecipe, recipeDir)}`;
    if (Buffer.byteLength(`<${SECTION}>\n${longer}\n</${SECTION}>`) > MOST_TOKENS * BYTES_PER_TOKEN) break;
    text = longer;
  }
  return text === LEAD ? "" : text;
}

/** Pi puts the section after the skills, and leaves it out when it is empty. */
export function listToolRecipes(pi: ExtensionAPI, recipe: ResolvedRecipe): void {
  if (recipe.toolRecipes.length === 0) return;
  pi.on("before_agent_start", ({ systemPromptOptions }) => {
    systemPromptOptions.sections[SECTION] = listFor(recipe, pi.getActiveTools());
  });
}
