import { PI_PROVIDERS } from "../../base/host-facts";
import { lowerAscii } from "../../base/strings";
import { nearest } from "../../base/suggest";
import { Recipe } from "../recipe";

/** Pi's, and the two names that recipe hosts add. */
export const PROVIDERS = PI_PROVIDERS.list().concat(["gemini", "introspection"]);

/** The provider that a name is a typo for, unless Pi has that name or an extension registers it. */
export function misspeltProvider(recipe: Recipe, provider: string): string | null {
  if (PROVIDERS.includes(provider) || recipe.extensions.providers.has(provider)) return null;
  const meant = nearest(provider, PROVIDERS);
  // Short names differ by one letter by chance.
  return provider.length >= 5 || meant === lowerAscii(provider) ? meant : null;
}
