export type { Inspection, InspectOptions } from "recipe-check";
export { inspectRecipe, RecipeError, RecipeResolutionError } from "recipe-check";
