/** A share from 0 to 1, with its 95% interval. */
export interface Rate {
  value: number;
  low: number;
  high: number;
}

const Z = 1.959963984540054;

/** Wilson's score interval. Null without trials. */
export function wilson(successes: number, trials: number): Rate | null {
  if (trials === 0) return null;
  const value = successes / trials;
  const pull = (Z * Z) / trials;
  const centre = (value + pull / 2) / (1 + pull);
  const reach = Math.sqrt(pull * value * (1 - value) + (pull * pull) / 4) / (1 + pull);
  return { value, low: value === 0 ? 0 : centre - reach, high: value === 1 ? 1 : centre + reach };
}

/** Cohen's kappa of a square table of counts. Null where chance alone would give full agreement. */
export function cohensKappa(table: readonly (readonly number[])[]): number | null {
  const total = sum(table.map(sum));
  const observed = sum(table.map((row, i) => row[i] ?? 0)) / total;
  const byChance = sum(table.map((row, i) => sum(row) * sum(table.map((other) => other[i] ?? 0)))) / total ** 2;
  return byChance < 1 ? (observed - byChance) / (1 - byChance) : null;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
