// Does many things at once, and fewer while a provider limits the rate.

import { checkWholeNumber } from "../session/options.js";

export class Throttle {
  #width: number;

  constructor(readonly most = 8) {
    checkWholeNumber("concurrency", most, 1);
    this.#width = most;
  }

  /** How many may run now. It grows by one each time that many have ended. */
  get width(): number {
    return Math.floor(this.#width);
  }

  readonly slowDown = (): void => {
    this.#width = Math.max(1, this.#width / 2);
  };

  /** Takes an item only when there is room for it, and none after a throw or once `isStopped`. What has begun ends. */
  async each<Item>(
    items: Iterable<Item>,
    work: (item: Item) => Promise<void>,
    isStopped: () => boolean = () => false,
  ): Promise<void> {
    const running = new Set<Promise<void>>();
    const errors: unknown[] = [];
    let wake = (): void => {};
    try {
      for (const item of items) {
        while (running.size >= this.width)
          await new Promise<void>((resolve) => {
            wake = resolve;
          });
        if (errors.length > 0 || isStopped()) break;
        const task: Promise<void> = work(item)
          .catch((error: unknown) => void errors.push(error))
          .then(() => {
            running.delete(task);
            this.#width = Math.min(this.most, this.#width + 1 / this.#width);
            wake();
          });
        running.add(task);
      }
    } finally {
      await Promise.all(running);
    }
    if (errors.length > 0) throw errors[0];
  }
}
