import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import type { ResolvedRecipe } from "recipe-check";
import type { Notices } from "./notices.js";

/** `/recipe` shows what is running, and `/recipe reload` reads the recipe's files again. */
export function registerRecipeCommand(
  pi: ExtensionAPI,
  notices: Notices,
  current: () => ResolvedRecipe | undefined,
): void {
  pi.registerCommand("recipe", {
    description: 'Show the running recipe; with "reload", read its files again',
    getArgumentCompletions: (prefix) => ("reload".startsWith(prefix) ? [{ value: "reload", label: "reload" }] : null),
    async handler(argument, ctx) {
      const action = argument.trim();
      if (action === "reload") return ctx.waitForIdle().then(() => ctx.reload());
      if (action) return notices.say("error", `/recipe takes nothing or "reload", not "${action}".`);
      const recipe = current();
      if (notices.failure || !recipe) return notices.say("error", notices.failure as string);
      const rows = {
        Recipe: [`${recipe.manifest.name} ${recipe.manifest.version} (${recipe.recipeDir})`],
        Agent: [recipe.agentName],
        Model: [`${ctx.model?.provider}/${ctx.model?.id}`],
        Tools: pi.getActiveTools(),
        Skills: recipe.agent.skills,
        Subagents: [...recipe.subagents.keys()],
      };
      const lines = Object.entries(rows).map(([title, names]) => `${title}: ${names.join(", ") || "none"}`);
      notices.say("info", lines.join("\n"));
    },
  });
}
