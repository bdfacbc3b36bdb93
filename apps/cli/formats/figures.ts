// The numbers of `judge` and `eval`, in words.

import type { Rate } from "../../../runtime/judges/statistics.js";

export const percent = (share: number): string => `${(share * 100).toFixed(1)}%`;

export const dollars = (amount: number): string => `$${amount.toFixed(amount > 0 && amount < 1 ? 4 : 2)}`;

export const withInterval = ({ value, low, high }: Rate): string =>
  `${percent(value)} (95% interval ${percent(low)} to ${percent(high)})`;
