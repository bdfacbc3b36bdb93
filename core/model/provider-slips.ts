import { PI_PROVIDERS } from "../base/host-facts";
import { lowerAscii } from "../base/strings";
import { nearest } from "../base/suggest";
import { words } from "../base/wording";
import { Recipe } from "./recipe";

/** Names that recipe hosts take besides Pi's. */
const HOST_PROVIDERS = words("gemini introspection");

/** The provider that an unknown one is most likely a slip for. Hosts may add their own, so most unknown ones have none. */
export function misspeltProvider(recipe: Recipe, provider: string): string | null {
  if (PI_PROVIDERS.has(provider) || HOST_PROVIDERS.includes(provider) || recipe.extensions.providers.has(provider))
    return null;
  const meant = nearest(provider, PI_PROVIDERS.list().concat(HOST_PROVIDERS));
  // Short names differ by one letter by chance.
  return provider.length >= 5 || meant === lowerAscii(provider) ? meant : null;
}
