// `pi --recipe DIR [--agent NAME]`. Without a recipe, nothing more is loaded.

import { type ExtensionAPI, parseArgs, VERSION } from "@earendil-works/pi-coding-agent";
import { unmetRequirement } from "../../runtime/requirements.js";
import { guardConversations } from "./conversation.js";

export default async function recipeExtension(pi: ExtensionAPI): Promise<void> {
  pi.registerFlag("recipe", { type: "string", description: "Run the recipe in this folder. This runs its code." });
  pi.registerFlag("agent", { type: "string", description: "The recipe's agent to run" });
  // Pi gives flags their values only later, when it is too late for a recipe to add a provider or a flag.
  const args = parseArgs(process.argv.slice(2));
  const flag = (name: string): string | undefined => {
    const value = args.unknownFlags.get(name);
    return typeof value === "string" ? value : undefined;
  };
  const { PI_RECIPE_DIR, PI_AGENT_NAME } = process.env;
  const recipeDir = flag("recipe") ?? (PI_RECIPE_DIR || undefined);
  // The variable names an agent of the variable's recipe, which may be that of the `pi` that started this one.
  const isInherited = PI_RECIPE_DIR && flag("recipe") !== undefined;
  const agentName = flag("agent") ?? (isInherited ? undefined : PI_AGENT_NAME);
  if (recipeDir === undefined && flag("agent") === undefined) return guardConversations(pi);
  const unmet = unmetRequirement(VERSION);
  if (unmet) throw new Error(unmet);
  const { launch } = await import("./launch.js");
  await launch(pi, { recipeDir, agentName, args });
}
