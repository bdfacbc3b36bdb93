import { core } from "../../bindings/node/core.js";
import { NO_FILES } from "../../bindings/shared/core.js";

/** The choice that a mistyped or shortened word most likely means, if one is close. */
export function nearest(word: string, choices: readonly string[]): string | undefined {
  const typo = core().on(NO_FILES)<string | null>({ operation: "nearest", input: { word, choices } });
  return typo ?? choices.find((choice) => word.length > 2 && choice.startsWith(word));
}
