import { RecipeError } from "recipe-check";
import { unmetRequirement } from "./requirements.js";

/** The build puts a call of this before each subpath that imports Pi. */
export function requireRuntime(): void {
  const message = unmetRequirement();
  if (!message) return;
  const name = "RecipeRuntimeUnavailableError";
  // The frames would only show Node's module loader.
  throw Object.assign(new RecipeError("runtime_unavailable", message), { name, stack: `${name}: ${message}` });
}
