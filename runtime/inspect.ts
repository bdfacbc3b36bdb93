export type { Inspection, InspectOptions } from "recipe-check";
export { inspectRecipe, RecipeResolutionError } from "recipe-check";
