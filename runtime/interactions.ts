// Questions and approvals for a recipe's tools, which may also import this as `@introspection-ai/recipes/interactions`.

import { AsyncLocalStorage } from "node:async_hooks";
import { UsageError } from "./errors.js";
import { currentScope } from "./extensions/scope.js";
import {
  approvalQuestion,
  asksForApproval,
  DEFAULT_RPC_DIALOG_TIMEOUT_MS,
  Dialogs,
  isOn,
  optionsOf,
} from "./interactions/dialogs.js";
import type {
  AskUserDisplay,
  AskUserOptions,
  AskUserRequest,
  AskUserResult,
  InteractionOutcome,
  InteractionResumeResponse,
} from "./interactions/types.js";
import { unlessAborted } from "./session/lifetime.js";

export type * from "./interactions/types.js";

export const ASK_USER_REASON_INPUT_REQUIRED = "input_required";
export const ASK_USER_REASON_CONFIRMATION = "confirmation";
export const ASK_USER_REASON_TOOL_CALL = "tool_call";
export { DEFAULT_RPC_DIALOG_TIMEOUT_MS };

const unattended = new AsyncLocalStorage<boolean>();

/** Within `work`, nobody is asked: approvals are granted, and questions declined. */
export function autoResolveInteractions<Result>(work: () => Result): Result {
  return unattended.run(true, work);
}

async function outcomeOf(request: AskUserRequest, given: AskUserOptions): Promise<InteractionOutcome> {
  const { ctx, toolCallId } = given;
  const scope = currentScope.getStore();
  // A child has only the root's user: nothing approves for it.
  const env = scope?.context.session.role === "subagent" ? {} : (given.env ?? scope?.env ?? process.env);
  if (unattended.getStore() || isOn(env.PI_ASK_USER_AUTO_APPROVE))
    return { type: asksForApproval(request) ? "approved" : "declined" };
  const inDialog = ctx.hasUI ? () => dialogOutcome(request, given) : undefined;
  if (scope?.questions) return scope.questions.answer(toolCallId, request, inDialog, given.rerun === true);
  return inDialog ? inDialog() : { type: isOn(env.PI_INTERRUPT_RESUME) ? "awaiting_user" : "unavailable" };
}

async function dialogOutcome(request: AskUserRequest, given: AskUserOptions): Promise<InteractionOutcome> {
  const { ctx, signal, interactive } = given;
  const dialog = {
    signal,
    timeout: given.timeoutMs ?? (ctx.mode === "rpc" ? DEFAULT_RPC_DIALOG_TIMEOUT_MS : undefined),
  };
  const own = await interactive?.(ctx.ui, dialog);
  signal?.throwIfAborted();
  return own ?? new Dialogs(ctx.ui, dialog).ask(request);
}

/** What the model reads. */
export function formatInteractionOutcome(outcome: InteractionOutcome): string {
  switch (outcome.type) {
    case "answered":
      return `The user answered: ${outcome.answers ? JSON.stringify(outcome.answers) : outcome.answer}`;
    case "approved":
      return outcome.feedback ? `The user approved, and added: ${outcome.feedback}` : "The user approved.";
    case "revision_requested":
      return `The user did not approve, and wants changes${outcome.feedback ? `: ${outcome.feedback}` : "."}`;
    case "declined":
      return "The user gave no answer and no approval. Go on only with what needs neither.";
    case "awaiting_user":
      return "The user has been asked, and has not answered yet.";
    case "unavailable":
      return "No user can be reached from here, so nothing was asked or approved. Put the question in your reply.";
  }
}

/** What the model reads of the response to a paused request. Only `approved: true` approves. */
export function formatInteractionResume({ status, payload }: InteractionResumeResponse): string {
  const given = (status === "cancelled" ? {} : (payload ?? {})) as Record<string, unknown>;
  const textOf = (value: unknown): string => (typeof value === "string" ? value.trim() : "");
  const [answer, feedback] = [textOf(given.answer), textOf(given.feedback)];
  const answers = Array.isArray(given.answers) ? [...new Set(given.answers.map(textOf).filter(Boolean))] : [];
  if (answer) return formatInteractionOutcome({ type: "answered", answer });
  if (answers.length > 0) return formatInteractionOutcome({ type: "answered", answers });
  if (typeof given.approved !== "boolean") return formatInteractionOutcome({ type: "declined" });
  return formatInteractionOutcome({ type: given.approved ? "approved" : "revision_requested", feedback });
}

/** Throws the signal's reason if it is aborted first. */
export async function askUser(request: AskUserRequest, given: AskUserOptions): Promise<AskUserResult> {
  const options = optionsOf(request);
  if (request.selection === "multiple" && options.length === 0)
    throw new UsageError('A question with selection "multiple" needs options to select from.');
  given.signal?.throwIfAborted();
  const { options: _asWritten, ...rest } = request;
  const interrupt = { ...rest, ...(options.length > 0 && { options }) };
  const outcome = await unlessAborted(outcomeOf(interrupt, given), given.signal);
  const questions = currentScope.getStore()?.questions;
  return {
    get outcome() {
      if (outcome.type === "awaiting_user") questions?.looked(given.toolCallId);
      return outcome;
    },
    content: [{ type: "text", text: formatInteractionOutcome(outcome) }],
    details: { interrupt: { ...interrupt, outcome } },
  };
}

export interface AskUserQuestionRequest extends Omit<AskUserRequest, "reason" | "message"> {
  question: string;
  header?: string;
}

export function askUserQuestion(
  { question, header, ...rest }: AskUserQuestionRequest,
  options: AskUserOptions,
): Promise<AskUserResult> {
  const metadata = { kind: "ask_user_question", ...(header && { header }), question, ...rest.metadata };
  return askUser({ ...rest, reason: ASK_USER_REASON_INPUT_REQUIRED, message: question, metadata }, options);
}

export type AskUserApprovalRequest = Partial<
  AskUserDisplay & Pick<AskUserRequest, "message" | "metadata" | "expiresAt">
>;

export function askUserApproval(request: AskUserApprovalRequest, options: AskUserOptions): Promise<AskUserResult> {
  const { kind, title, body, sections, message, ...rest } = request;
  const shown = { ...(title && { title }), ...(body && { body }), ...(sections?.length && { sections }) };
  const display = { kind: kind || "approval", ...shown };
  return askUser(
    {
      ...rest,
      reason: ASK_USER_REASON_CONFIRMATION,
      message: message || approvalQuestion(title),
      metadata: { ...display, ...rest.metadata },
      ...(Object.keys(shown).length > 0 && { display }),
    },
    options,
  );
}
