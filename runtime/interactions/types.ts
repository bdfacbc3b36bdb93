import type { ExtensionContext, ExtensionUIContext, ExtensionUIDialogOptions } from "@earendil-works/pi-coding-agent";

export interface AskUserOption {
  label: string;
  /** The answer, if it is not the label. */
  value?: string;
  description?: string;
}

export interface AskUserDisplay {
  kind: string;
  title?: string;
  body?: string;
  sections?: { title: string; body?: string; items?: string[] }[];
}

export interface AskUserRequest {
  /** `confirmation` and `tool_call` ask for approval; `input_required`, or any other, for an answer. */
  reason: string;
  message: string;
  options?: readonly (string | AskUserOption)[];
  selection?: "single" | "multiple";
  display?: AskUserDisplay;
  metadata?: Record<string, unknown>;
  expiresAt?: string;
}

export type InteractionOutcome =
  | { type: "answered"; answer?: string; answers?: string[] }
  | { type: "approved" | "revision_requested"; feedback?: string }
  | { type: "declined" | "awaiting_user" | "unavailable" };

/** A host's record of the answer to a request that was `awaiting_user`. */
export interface InteractionResumeResponse {
  status?: string;
  /** `{answer}`, `{answers}` or `{approved, feedback}`. */
  payload?: unknown;
}

export interface AskUserOptions {
  toolCallId: string;
  ctx: Pick<ExtensionContext, "hasUI" | "ui"> & Partial<Pick<ExtensionContext, "mode">>;
  signal?: AbortSignal | undefined;
  /** Default: the session's. */
  env?: NodeJS.ProcessEnv;
  timeoutMs?: number;
  /** After a pause, run the tool again from its start, and give it the answer. Only if it has no effect before it asks. */
  rerun?: boolean;
  /** The extension's own dialog. If it gives no outcome, the standard one follows. */
  interactive?: (ui: ExtensionUIContext, dialog: ExtensionUIDialogOptions) => Promise<InteractionOutcome | undefined>;
}

/** It can be returned from a tool as it is. */
export interface AskUserResult {
  outcome: InteractionOutcome;
  content: { type: "text"; text: string }[];
  details: { interrupt: Omit<AskUserRequest, "options"> & { options?: AskUserOption[]; outcome: InteractionOutcome } };
}
