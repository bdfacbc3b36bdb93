// The caps of a whole run. Work begins only if it fits beside what is under way, so a cap is exceeded by little.

import type { RecipeUsage } from "../turns/usage.js";
import type { EvalOptions, Stop } from "./types.js";

interface Cap {
  measure: "cost_usd" | "requests";
  most: number;
  stop: Stop;
  /** The most that one trial has taken. */
  largest?: number;
}

export class Budget {
  readonly #caps: Cap[] = [];
  readonly #waiting: (() => void)[] = [];
  #running = 0;

  /** `spent` is kept up to date by its owner. */
  constructor(
    private readonly spent: RecipeUsage,
    { maxCostUsd, maxRequests }: EvalOptions,
  ) {
    const add = (measure: Cap["measure"], reason: Stop["reason"], most = Infinity, shown = ""): void => {
      const stop = { reason, message: `The run reached its limit of ${shown}.` };
      if (most < Infinity) this.#caps.push({ measure, most, stop });
    };
    add("cost_usd", "cost", maxCostUsd, `$${maxCostUsd}`);
    add("requests", "requests", maxRequests, `${maxRequests} requests`);
  }

  /** Waits for room, and then does the work, which tells what it spent. If a cap is reached, it gives that instead. */
  async spend(work: () => Promise<RecipeUsage>): Promise<Stop | undefined> {
    const isTight = ({ measure, most, largest = Infinity }: Cap): boolean =>
      this.#running > 0 && this.spent[measure] + this.#running * largest >= most;
    while (this.#caps.some(isTight)) await new Promise<void>((resolve) => this.#waiting.push(resolve));
    const reached = this.#caps.find(({ measure, most }) => this.spent[measure] >= most);
    if (reached) return reached.stop;
    this.#running++;
    try {
      const usage = await work();
      for (const cap of this.#caps)
        if (usage[cap.measure] > 0) cap.largest = Math.max(cap.largest ?? 0, usage[cap.measure]);
      return undefined;
    } finally {
      this.#running--;
      for (const wake of this.#waiting.splice(0)) wake();
    }
  }
}
