import { RecipeError } from "recipe-check";
import { unmetRequirement } from "./requirements.js";

/** Where Node's `fetch` finds its proxy and its other settings. */
const DISPATCHER = Symbol.for("undici.globalDispatcher.1");

function requireRuntime(): void {
  const message = unmetRequirement();
  if (!message) return;
  const name = "RecipeRuntimeUnavailableError";
  // The frames would only show Node's module loader.
  throw Object.assign(new RecipeError("runtime_unavailable", message), { name, stack: `${name}: ${message}` });
}

/** The build loads each subpath that imports Pi through this. Pi's copy of undici replaces the dispatcher as it loads. */
export async function loadRuntime<Module>(load: () => Promise<Module>): Promise<Module> {
  requireRuntime();
  const hosts = Reflect.get(globalThis, DISPATCHER);
  try {
    return await load();
  } finally {
    if (hosts) Reflect.set(globalThis, DISPATCHER, hosts);
  }
}
