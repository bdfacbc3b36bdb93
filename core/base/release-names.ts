import { RELEASE_NAMES } from "./host-facts";
import { Releases } from "./releases";

/** "Pi 1.11", or for both releases just "Pi". */
export function piNamed(releases: Releases): string {
  return releases === Releases.Both ? "Pi" : `Pi ${RELEASE_NAMES[releases - 1]}`;
}
