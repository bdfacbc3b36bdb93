export type { AgentDefinition, ResolvedRecipe, ResolveOptions } from "recipe-check";
export { RecipeResolutionError, resolveRecipe } from "recipe-check";
