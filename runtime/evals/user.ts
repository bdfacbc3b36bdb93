// The user's side of a trial: the row's prompts, and its answers to the agent's requests.

import type { EvalApproval, EvalRow } from "recipe-check";
import type { UserRequest } from "../conversations/types.js";
import { matchesFields } from "../judges/matching.js";
import type { RecipeRunResult, RecipeSessionHandle } from "../session/types.js";

/** Each answer begins the limits anew, so an agent that only asks would never reach one. */
const MOST_REQUESTS_TO_USER = 50;

/** Each of the row's answers is used once. What none of them matches is declined. */
export async function converse(
  handle: RecipeSessionHandle,
  { input }: EvalRow,
  signal: AbortSignal,
): Promise<RecipeRunResult> {
  const unused = [...(input.approvals ?? [])];
  let result!: RecipeRunResult;
  for (const prompt of [input.prompt, ...(input.turns ?? [])]) {
    result = await handle.prompt(prompt, { signal });
    for (let asked = 0; result.status === "paused"; asked++) {
      if (asked === MOST_REQUESTS_TO_USER)
        return { ...result, status: "failed", error: `The agent asked the user ${asked} times in one turn.` };
      const { id, tool: name, args, message, reason } = handle.pending()[0] as UserRequest;
      const isApproval = reason === "tool_call" || reason === "confirmation";
      const fits = ({ approve, match }: EvalApproval): boolean =>
        isApproval === (approve !== undefined) && matchesFields(match, { name, args, message });
      const index = unused.findIndex(fits);
      const [{ approve, answer, feedback } = {} as EvalApproval] = index < 0 ? [] : unused.splice(index, 1);
      const given = isApproval ? { approved: approve === true, feedback } : { answer: answer as string };
      result = await handle.resume(id, index < 0 ? { declined: true } : given, { signal });
    }
    if (result.status !== "finished") break;
  }
  return result;
}
