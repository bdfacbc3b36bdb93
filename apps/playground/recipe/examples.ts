import type { Snapshot } from "../../../bindings/shared/types.js";

export interface Example {
  name: string;
  description: string;
  snapshot: Snapshot;
}

/** Filled in by scripts/build/playground.ts. */
declare const BUILT_IN_EXAMPLES: [Example, ...Example[]];

/** A first visit shows the first. */
export const EXAMPLES = BUILT_IN_EXAMPLES;
