import { addAbortListener } from "node:events";
import { asHost } from "../environment.js";

/** How long code that ignores an abort may hold up a clean-up. */
const GRACE_MS = 5000;

/** In milliseconds. Node runs a longer timer at once. */
export const LONGEST_TIMER = 2 ** 31 - 1;

/** Rejects with the signal's reason as soon as it is aborted. The work itself goes on. */
export function unlessAborted<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const listener = addAbortListener(signal, () => reject(signal.reason));
    work.then(resolve, reject).finally(() => listener[Symbol.dispose]());
  });
}

/** Waits for work that was told to stop, but not for ever. Never rejects. */
export async function withinGrace(work: Promise<unknown>): Promise<void> {
  const { promise: overdue, resolve } = Promise.withResolvers<void>();
  const timer = setTimeout(resolve, GRACE_MS);
  await Promise.race([work.catch(() => {}), overdue]);
  clearTimeout(timer);
}

/** Aborts after a time, with a reason that says so. Unlike `AbortSignal.timeout`, its timer can be cleared. */
export function abortAfter(controller: AbortController, timeoutMs: number | undefined): NodeJS.Timeout | undefined {
  if (timeoutMs === undefined) return undefined;
  const reason = (): Error => new DOMException(`The run took longer than ${timeoutMs} ms.`, "TimeoutError");
  return setTimeout(() => controller.abort(reason()), timeoutMs);
}

/** Calls a host's observer, whose faults are not the session's. */
export function notify<Value>(observer: ((value: Value) => unknown) | undefined, value: Value): void {
  if (observer) void (async () => asHost(() => observer(value)))().catch(() => {});
}

/** What a session has acquired, to be released in reverse order. */
export class Lifetime {
  readonly #ending = new AbortController();
  readonly #releases: (() => unknown)[] = [];
  #ended: Promise<void> | undefined;
  /** Aborted as soon as the end begins. */
  readonly signal = this.#ending.signal;

  constructor(private readonly onError: (error: unknown) => void) {}

  /** After the end, this releases at once and throws, which stops a construction that was given up. */
  add(release: () => unknown): void {
    if (this.signal.aborted) void this.#release(release);
    else this.#releases.push(release);
    this.signal.throwIfAborted();
  }

  /** Puts these members back at the end, for an object that outlives the session. */
  restore<Target extends object>(target: Target, ...keys: (keyof Target)[]): void {
    const before = Object.fromEntries(keys.map((key) => [key, target[key]]));
    this.add(() => Object.assign(target, before));
  }

  readonly end = (): Promise<void> => {
    this.#ended ??= Promise.resolve().then(async () => {
      for (const release of this.#releases.splice(0).reverse()) await this.#release(release);
    });
    this.#ending.abort(new Error("The session was disposed."));
    return this.#ended;
  };

  async #release(release: () => unknown): Promise<void> {
    try {
      await release();
    } catch (error) {
      this.onError(error);
    }
  }
}
