// A request, put to the user through the two dialogs that every host of Pi has.

import type { ExtensionUIContext, ExtensionUIDialogOptions } from "@earendil-works/pi-coding-agent";
import type { AskUserOption, AskUserRequest, InteractionOutcome } from "./types.js";

/** A client at the other end of a connection may never answer. */
export const DEFAULT_RPC_DIALOG_TIMEOUT_MS = 120_000;

export const APPROVE = "Approve";
const REVISE = "Request changes";
const OTHER = "Other";
const DONE = "Done";
const DECLINED: InteractionOutcome = { type: "declined" };

export function isOn(flag: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(flag?.trim() ?? "");
}

export function asksForApproval({ reason }: AskUserRequest): boolean {
  return reason === "confirmation" || reason === "tool_call";
}

export function optionsOf({ options = [] }: AskUserRequest): AskUserOption[] {
  const spelledOut = options.map((option) => (typeof option === "string" ? { label: option } : option));
  return spelledOut.map((option) => ({ ...option, label: option.label.trim() })).filter(({ label }) => label);
}

function answerOf({ label, value }: AskUserOption): string {
  return value?.trim() || label;
}

export function approvalQuestion(title: string | undefined): string {
  return title ? `Approve ${title}?` : "Approve?";
}

/** All that the request says, since the user cannot approve what is not shown. */
export function textOf({ message, display }: AskUserRequest): string {
  const sections = (display?.sections ?? []).map(({ title, body, items = [] }) =>
    [title && `${title}:`, body, ...items.map((item) => `- ${item}`)].filter(Boolean).join("\n"),
  );
  const isEcho = display?.title && [display.title, approvalQuestion(display.title)].includes(message);
  return [display?.title, !isEcho && message, display?.body, ...sections].filter(Boolean).join("\n\n");
}

export class Dialogs {
  constructor(
    private readonly ui: ExtensionUIContext,
    private readonly dialog: ExtensionUIDialogOptions,
  ) {}

  /** A dialog that is dismissed declines. */
  async ask(request: AskUserRequest): Promise<InteractionOutcome> {
    const text = textOf(request);
    const options = optionsOf(request);
    if (asksForApproval(request)) return this.approve(text);
    if (request.selection === "multiple") return this.chooseMany(text, options);
    const answer = await (options.length > 0 ? this.chooseOne(text, options) : this.input(text));
    return answer ? { type: "answered", answer } : DECLINED;
  }

  private async approve(text: string): Promise<InteractionOutcome> {
    const choice = await this.select(text, [APPROVE, REVISE]);
    if (choice !== REVISE) return choice === APPROVE ? { type: "approved" } : DECLINED;
    const feedback = await this.input("What should change?");
    return { type: "revision_requested", ...(feedback && { feedback }) };
  }

  private async chooseOne(text: string, options: AskUserOption[]): Promise<string | undefined> {
    const choice = await this.select(text, [...new Set([...options.map(({ label }) => label), OTHER])]);
    if (choice === OTHER) return this.input("Your answer");
    const chosen = options.find(({ label }) => label === choice);
    return chosen ? answerOf(chosen) : choice;
  }

  private async chooseMany(text: string, options: AskUserOption[]): Promise<InteractionOutcome> {
    const ticked = new Set<AskUserOption>();
    for (;;) {
      const lines = options.map((option) => `[${ticked.has(option) ? "x" : " "}] ${option.label}`);
      const choice = await this.select(text, [...lines, OTHER, DONE]);
      const option = options[lines.indexOf(choice ?? "")];
      if (option) {
        if (!ticked.delete(option)) ticked.add(option);
        continue;
      }
      if (choice !== OTHER && choice !== DONE) return DECLINED;
      const typed = choice === OTHER ? await this.input("Your answer") : undefined;
      const answers = [...options.filter((it) => ticked.has(it)).map(answerOf), ...(typed ? [typed] : [])];
      return answers.length > 0 ? { type: "answered", answers: [...new Set(answers)] } : DECLINED;
    }
  }

  private async select(text: string, choices: string[]): Promise<string | undefined> {
    const choice = await this.ui.select(text, choices, this.dialog);
    this.dialog.signal?.throwIfAborted();
    return choice;
  }

  private async input(text: string): Promise<string | undefined> {
    return (await this.ui.input(text, undefined, this.dialog))?.trim();
  }
}
