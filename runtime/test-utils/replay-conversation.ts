import { pathToFileURL } from "node:url";
import { answerOf } from "../conversations/ask.js";
import { RecipeError } from "../errors.js";
import { createRecipeSession, type RecipeRunResult, type RecipeSessionOptions } from "../session.js";
import type { Replay, ReplayOptions } from "./replay.js";
import { scriptedModel } from "./scripted-model.js";

/** Plays a stored conversation again, with its prompts and answers. Rejects where the recipe now behaves differently. */
export async function replayConversation(
  file: string | URL,
  { ignoreInstructions, ignoreResults, ...options }: RecipeSessionOptions & ReplayOptions,
): Promise<RecipeRunResult[]> {
  const model = scriptedModel(file instanceof URL ? file : pathToFileURL(file), { ignoreInstructions, ignoreResults });
  const replay = model.replayer as Replay;
  const handle = await createRecipeSession({ ...options, modelOverride: model });
  const results: RecipeRunResult[] = [];
  try {
    for (const prompt of replay.prompts) {
      let result = await handle.prompt(prompt);
      for (let [request] = handle.pending(); request; [request] = handle.pending()) {
        const outcome = replay.answerTo(request, false);
        if (!outcome)
          throw new RecipeError("replay_differs", `The stored conversation has no answer to: ${request.message}`);
        result = await handle.resume(request.id, answerOf(outcome));
      }
      if (result.status !== "finished")
        throw new RecipeError("replay_differs", `Turn ${results.length + 1} did not finish. ${result.error}`);
      results.push(result);
    }
  } finally {
    await handle.dispose();
  }
  model.assertDone();
  return results;
}
