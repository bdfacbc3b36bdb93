// What the model reads of a call that waits, was refused, or was cut off.

import type { InteractionOutcome } from "../interactions/types.js";
import { formatInteractionOutcome } from "../interactions.js";
import type { CallRecord } from "./records.js";

interface TextResult {
  content: { type: "text"; text: string }[];
  details: unknown;
  isError?: boolean;
}

export const OUTCOME_UNKNOWN =
  "The process ended during this call, so it is unknown whether the call ran. Find out before you repeat it.";
export const PASSED_OVER = "This call was not completed: it was waiting when the conversation went on without it.";
export const NO_USER = "This call needs the user's approval, and no user can be reached from here. It was not run.";
export const CANNOT_WAIT =
  "This call needs the user's approval, which cannot be awaited from within another call. It was not run. Make the call directly.";
export const HELD_CREDENTIAL =
  "This call was not run: its arguments held a credential, which was not stored with them.";
export const SAME_ID = "This call was not run: it has to wait, and it shares its id with another. Make it alone.";
const CUT_OFF = "The tool had ended before this answer came, so it has not acted on it.";

export function textResult(text: string, details: unknown = {}): TextResult {
  return { content: [{ type: "text", text }], details };
}

/** For a call whose tool gave no result. */
export function errorResult(text: string): TextResult {
  return { ...textResult(text), isError: true };
}

export function refusal(outcome: InteractionOutcome): string {
  const feedback = "feedback" in outcome && outcome.feedback ? ` They said: ${outcome.feedback}` : "";
  return `The user did not approve this call, so it was not run.${feedback}`;
}

/** The result of a question, in the form that `askUser` gives it. */
export function answered({ request, isCutOff }: CallRecord, outcome: InteractionOutcome): TextResult {
  const { id, agent, run, tool, args, ...asked } = request ?? {};
  const note = isCutOff && outcome.type !== "awaiting_user" ? `\n\n${CUT_OFF}` : "";
  return textResult(formatInteractionOutcome(outcome) + note, { interrupt: { ...asked, outcome } });
}

/** A warning for the author of a tool. */
export function cannotAct(tool: string): string {
  return `The tool ${tool} reads the outcome of its question, but has ended before the answer and will not get it. If it has no effect before it asks, give askUser the option rerun: true.`;
}

export function placeholderFor(record: CallRecord): TextResult {
  if (record.request) return answered(record, { type: "awaiting_user" });
  return textResult("This call has not been completed: the conversation paused for an answer of the user.");
}

/** A shell cannot be kept waiting across a restart, and running its command again would repeat its first part. */
export function afterShell({ output, request }: CallRecord, ending: string): string {
  const stopped = `The command was stopped at its call of ${request?.tool}, to ask the user. The rest of it did not run.`;
  return [output, stopped, ending].filter(Boolean).join("\n\n");
}
