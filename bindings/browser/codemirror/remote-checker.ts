import type { Checker } from "../index.js";

export interface Question {
  id: number;
  call: string;
  args: unknown[];
}

export interface Answer {
  id: number;
  result?: unknown;
  error?: { name: string; message: string };
}

type Call = (...args: never[]) => unknown;

/** One count for all, since several may share a worker. */
let nextId = 0;

/** A checker that lives in a worker. */
export class RemoteChecker<Calls extends Record<keyof Calls, Call> = Checker> {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (answer: Answer) => void>();
  /** Why no answer will come any more. */
  #failure: string | undefined;

  // Bundlers find the worker's file by this exact expression.
  constructor(worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" })) {
    this.#worker = worker;
    worker.addEventListener("message", ({ data }: MessageEvent<Answer>) => this.#settle(data));
    worker.addEventListener("error", (event) => this.#fail(event.message ?? "the checker's worker did not load"));
  }

  /** Any call of `Checker`. What it throws arrives as an `Error` with the same name and message. */
  async call<Name extends keyof Calls & string>(
    call: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<ReturnType<Calls[Name]>> {
    if (this.#failure !== undefined) throw new Error(this.#failure);
    const id = nextId++;
    this.#worker.postMessage({ id, call, args } satisfies Question);
    const { result, error } = await new Promise<Answer>((resolve) => this.#waiting.set(id, resolve));
    if (error) throw Object.assign(new Error(), error);
    return result as ReturnType<Calls[Name]>;
  }

  close(): void {
    this.#worker.terminate();
    this.#fail("the checker is closed");
  }

  #settle(answer: Answer): void {
    this.#waiting.get(answer.id)?.(answer);
    this.#waiting.delete(answer.id);
  }

  #fail(message: string): void {
    this.#failure = message;
    for (const id of this.#waiting.keys()) this.#settle({ id, error: { name: "Error", message } });
  }
}
