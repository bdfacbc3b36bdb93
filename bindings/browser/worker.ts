// Runs the checker's calls off the page's thread. codemirror/remote-checker.ts is the other end.

import type { Answer, Question } from "./codemirror/remote-checker.js";
import { createChecker } from "./index.js";

const loading = createChecker();

async function answer({ id, call, args }: Question): Promise<Answer> {
  try {
    const checker = await loading;
    return { id, result: Reflect.apply(checker[call], checker, args) };
  } catch (error) {
    const { name, message } = error as Error;
    return { id, error: { name, message } };
  }
}

addEventListener("message", async (event: MessageEvent<Question>) => postMessage(await answer(event.data)));
