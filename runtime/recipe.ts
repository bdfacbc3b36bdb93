export type { AgentDefinition, ResolvedRecipe, ResolveOptions } from "recipe-check";
export { RecipeError, RecipeResolutionError, resolveRecipe } from "recipe-check";
