/** Set by `npm run test:full`. */
export const IS_FULL = process.env.FULL_TESTS === "1";

/** How many trials a seeded test makes under `npm test`, and how many at full size. */
export function sampleSize(small: number, full: number): number {
  return IS_FULL ? full : small;
}

/** Every `stride`th item under `npm test`, and all of them at full size. */
export function sampleOf<Item>(items: Item[], stride: number): Item[] {
  return items.filter((_, index) => IS_FULL || index % stride === 0);
}
