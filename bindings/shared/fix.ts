import { optionsOf, type Run } from "./core.js";
import type { Fixed, FixOptions } from "./types.js";

export function fixWith(run: Run, given?: FixOptions): Fixed {
  const { unsafe, ...options } = optionsOf(given);
  return run({ operation: "fix", input: { unsafe }, options });
}
