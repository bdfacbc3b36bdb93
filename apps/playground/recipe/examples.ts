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

/** Whether nothing is lost when one draft gives way to another. */
export function canGiveWay(draft: Draft, incoming: Draft): boolean {
  return [incoming, ...EXAMPLES.map(({ snapshot }) => ({ snapshot, options: {} }))].some((kept) =>
    haveSameFiles(kept, draft),
  );
}
