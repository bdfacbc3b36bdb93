import type { Snapshot } from "../../../bindings/shared/types.js";
import { type Draft, haveSameFiles } from "./draft.js";

export interface Example {
  name: string;
  description: string;
  snapshot: Snapshot;
}

/** Filled in by scripts/build/playground.ts. */
declare const BUILT_IN_EXAMPLES: [Example, ...Example[]];

/** A first visit shows the first. */
export const EXAMPLES = BUILT_IN_EXAMPLES;

/** Whether replacing the draft loses nothing, since it is an unedited example or equals what replaces it. */
export function isSafeToReplace(draft: Draft, incoming: Draft): boolean {
  return [incoming, ...EXAMPLES.map(({ snapshot }) => ({ snapshot, options: {} }))].some((kept) =>
    haveSameFiles(kept, draft),
  );
}
