// From a model's reply to a verdict. Whatever is not plainly one is a fault, and never a "fail".

import { type JudgeQuestion, RecipeError, type Verdict } from "recipe-check";
import { isObject } from "./conversation.js";

export interface Finding {
  verdict: Verdict;
  reasoning?: string;
  /** The probability of each question. */
  scores?: Record<string, number>;
}

export const VERDICTS: readonly Verdict[] = ["pass", "fail", "not_applicable"];
const LONGEST_TEXT = 4000;
const QUOTATION = 60;

function refuse(problem: string): never {
  throw new RecipeError("verdict_invalid", `The judge's reply is not a verdict: ${problem}.`);
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function plain(text: string): string {
  return text.toLowerCase().replace(/\s+/g, " ").trim();
}

/** Each shared run covers a whole block of half its length, so most of the text needs no search of its own. */
function quotes(text: string, source: string): boolean {
  const half = QUOTATION / 2;
  for (let block = 0; block + half <= text.length; block += half) {
    if (!source.includes(text.slice(block, block + half))) continue;
    for (let start = Math.max(0, block - half); start <= block && start + QUOTATION <= text.length; start++)
      if (source.includes(text.slice(start, start + QUOTATION))) return true;
  }
  return false;
}

/** Undefined for a reply that is not JSON, which the model may repair. Other faults throw `verdict_invalid`. */
export function readVerdict(reply: string, transcript: string): Finding | undefined {
  let answer: unknown;
  try {
    const bare = reply.trim().replace(/^```(json)?/i, "");
    answer = JSON.parse(bare.replace(/```$/, ""));
  } catch {
    return undefined;
  }
  if (!isObject(answer)) refuse("it is not a JSON object");
  const texts = textsIn(answer);
  if (texts.some(({ length }) => length > LONGEST_TEXT)) refuse(`it has a text of over ${LONGEST_TEXT} characters`);
  const long = texts.map(plain).filter(({ length }) => length >= QUOTATION);
  const source = long.length > 0 ? plain(transcript) : "";
  if (long.some((text) => quotes(text, source))) refuse(`it quotes ${QUOTATION} characters of the conversation`);
  const said = String(answer.verdict).trim().toLowerCase();
  const verdict = VERDICTS.find((each) => each === said) ?? refuse('"verdict" is not pass, fail or not_applicable');
  return { verdict, ...(typeof answer.reasoning === "string" && { reasoning: answer.reasoning }) };
}

/** It passes when each probability reaches its threshold. */
export function verdictOfScores(
  questions: Record<string, Pick<JudgeQuestion, "threshold">>,
  probabilities: Record<string, unknown>,
): Finding {
  const answers = Object.entries(questions)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, { threshold }]) => {
      const score = probabilities[name];
      if (typeof score !== "number" || !(score >= 0 && score <= 1)) refuse(`it has no probability for "${name}"`);
      const isMet = score >= threshold;
      return { name, score, isMet, said: `${name} ${score.toFixed(2)} ${isMet ? ">=" : "<"} ${threshold.toFixed(2)}` };
    });
  return {
    verdict: answers.every(({ isMet }) => isMet) ? "pass" : "fail",
    reasoning: answers.map(({ said }) => said).join("; "),
    scores: Object.fromEntries(answers.map(({ name, score }) => [name, score])),
  };
}
