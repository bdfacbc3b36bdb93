import { readFileSync } from "node:fs";
import { join } from "node:path";
import { runEvals } from "../../../runtime/evals.js";
import { evalRecipeFiles, JUDGE_PATH, judgeFile } from "../../../scripts/setup/evals.js";
import { folderWith } from "../support.js";
import { billingServer } from "../turns/support.js";

export const says = (text) => [{ event: "message", match: { role: "assistant", text } }];
export const rowsOf = (count, rest = {}) => Array.from({ length: count }, (_, n) => ({ case: `c${n}`, ...rest }));
export const verdict = (verdict, reasoning = "So it seems.") => ({ text: JSON.stringify({ reasoning, verdict }) });
export const textOf = ({ content }) => (Array.isArray(content) ? content.map(({ text }) => text).join("") : content);
export const JUDGED = { [JUDGE_PATH]: judgeFile() };

export const recipeOf = (rows, files = {}, agent = {}, pi = {}) =>
  folderWith({ ...evalRecipeFiles(rows, agent, pi), ...files });

/** By default the agent says "good", and the judge passes that alone. */
export async function models({ agent = () => ({ text: "good" }), judge = undefined, ...others } = {}) {
  const replies = {
    agent,
    judge: judge ?? ((it) => verdict(it.prompt.includes('"good"') ? "pass" : "fail")),
    ...others,
  };
  const server = await billingServer((request) =>
    replies[request.agent]({ ...request, prompt: textOf(request.last), system: textOf(request.body.messages[0]) }),
  );
  return {
    ...server,
    replies,
    asked: (name) => server.requests.filter(({ agent }) => agent === name).length,
    run: (recipeDir, options = {}) => runEvals({ recipeDir, ...server.options, ...options }),
  };
}

export const recordsIn = (folder) =>
  readFileSync(join(folder, "results.jsonl"), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
