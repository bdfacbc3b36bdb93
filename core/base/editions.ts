/** Bits, oldest first, so that a table can name several. */
export const enum Edition {
  None = 0,
  /** Release 0.13. */
  Early = 1,
  /** Release 0.27.2, the last one whose runtime is published. */
  Baseline = 2,
  Latest = 4,
  /** Every edition after 0.13. */
  Later = Baseline | Latest,
  All = Early | Later,
}

/** Both lists are in the order of the bits. */
export const EDITIONS: Edition[] = [Edition.Early, Edition.Baseline, Edition.Latest];
export const EDITION_NAMES: string[] = ["0.13", "0.27", "latest"];

/** Of several editions, the newest one's. */
export function editionName(editions: Edition): string {
  return EDITION_NAMES[31 - clz<i32>(editions)];
}

/** `None` for any other text. */
export function editionNamed(name: string): Edition {
  const index = EDITION_NAMES.indexOf(name);
  return index < 0 ? Edition.None : EDITIONS[index];
}
