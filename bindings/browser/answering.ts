// The worker's end of codemirror/remote-checker.ts.

import type { Answer, Question } from "./codemirror/remote-checker.js";

/** Answers the page's questions with these calls, once they are ready. */
export function answerWith(loading: Promise<object>): void {
  async function answer({ id, call, args }: Question): Promise<Answer> {
    try {
      const calls = await loading;
      return { id, result: Reflect.apply(Reflect.get(calls, call), calls, args) };
    } catch (error) {
      const { name, message } = error as Error;
      return { id, error: { name, message } };
    }
  }
  addEventListener("message", async (event: MessageEvent<Question>) => postMessage(await answer(event.data)));
}
