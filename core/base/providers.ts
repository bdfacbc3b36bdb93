import { CREDENTIALS } from "./host-facts";

/** The environment variables that Pi takes a provider's credential from, in its order; none for an unknown provider. */
export function credentialsOf(provider: string): string[] {
  const start = CREDENTIALS.indexOf(`\n${provider} `);
  if (start < 0) return [];
  return CREDENTIALS.slice(start + provider.length + 2, CREDENTIALS.indexOf("\n", start + 1)).split(" ");
}
