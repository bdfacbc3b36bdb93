// The flags of a conversation, and the advice on how to go on from a pause.

import { UsageError } from "../../../../bindings/shared/errors.js";
import type { Answer, UserRequest } from "../../../../runtime/conversations/types.js";
import { asksForApproval, optionsOf, textOf } from "../../../../runtime/interactions/dialogs.js";
import { visible } from "../../../shared/text.js";
import { TrialError } from "../../hosting/advice.js";
import type { Flags, Values } from "../../terminal/command.js";

export const CONVERSATION_FLAGS = {
  session: { type: "string", value: "FILE", help: "keep the conversation in this file, and go on with the one it has" },
  ask: {
    type: "string",
    multiple: true,
    value: "PATTERN",
    help: "tools that need approval, such as 'orders.cancel_*'",
  },
  approve: { type: "string", multiple: true, value: "ID", help: "approve a pending request, and go on" },
  deny: { type: "string", multiple: true, value: "ID", help: "refuse a pending request, and go on" },
  answer: { type: "string", multiple: true, value: "ID=TEXT", help: "answer a pending question, and go on" },
} as const satisfies Flags;

/** By the id of the request: a verdict, or each text that was given. */
export type GivenAnswers = Map<string, boolean | string[]>;

export function conversationOptions({ session, ask }: Values<typeof CONVERSATION_FLAGS>) {
  const patterns = ask?.flatMap((each) => each.split(",")).map((pattern) => pattern.trim());
  if (session === "") throw new UsageError("--session takes the path of a file");
  if (patterns?.some((pattern) => !/^\S+$/.test(pattern)))
    throw new UsageError("--ask takes the name of a tool, such as write or 'orders.cancel_*'");
  return { sessionFile: session, ask: patterns };
}

export function answersOf(values: Values<typeof CONVERSATION_FLAGS> & { prompt?: string }): GivenAnswers {
  const { approve = [], deny = [], answer = [] } = values;
  const given: GivenAnswers = new Map();
  const add = (id: string, value: boolean | string): void => {
    const before = given.get(id);
    if (typeof value === "string" && typeof before !== "boolean") given.set(id, [...(before ?? []), value]);
    else if (typeof value === "boolean" && (before ?? value) === value) given.set(id, value);
    else throw new UsageError(`the request "${id}" is given two different answers`);
  };
  for (const id of approve) add(id, true);
  for (const id of deny) add(id, false);
  for (const pair of answer) {
    const [, id, text] = /^([^=]+)=(.*\S.*)$/s.exec(pair) ?? [];
    if (!id || !text) throw new UsageError("--answer takes ID=TEXT; to give no answer, use --deny ID");
    add(id, text);
  }
  if (given.size > 0 && values.session === undefined)
    throw new UsageError("an answer needs --session FILE, the conversation that has paused");
  if (given.size > 0 && values.prompt !== undefined) throw new UsageError("give an answer or --prompt, not both");
  return given;
}

function flagsFor(request: UserRequest): string {
  const id = visible(request.id);
  return `${asksForApproval(request) ? `--approve ${id}` : `--answer ${id}=TEXT`} or --deny ${id}`;
}

/** Checks them all before any is taken. */
export function answersTo(pending: UserRequest[], given: GivenAnswers): [string, Answer][] {
  return [...given].map(([id, value]): [string, Answer] => {
    const request = pending.find((each) => each.id === id);
    if (!request) {
      const ids = pending.map((each) => each.id).join(", ");
      const fix = ids ? `These requests are pending: ${ids}.` : "This conversation has no pending request.";
      throw new TrialError(`The request "${id}" is not pending; it may have been answered already.`, fix);
    }
    if (value === false) return [id, { declined: true }];
    if (asksForApproval(request) !== (value === true))
      throw new TrialError(`That does not answer the request "${id}".`, `Use ${flagsFor(request)}.`);
    if (value === true) return [id, { approved: true }];
    const isList = request.selection === "multiple" || value.length > 1;
    return [id, isList ? { answers: value } : { answer: value.join("") }];
  });
}

/** Text that may be the model's, indented so that none of its lines can pass for one of ours. */
export function quoted(text: string): string[] {
  return text.split(/\r?\n/).map((line) => `  | ${visible(line)}`);
}

export function describePending(request: UserRequest, isStored: boolean): string[] {
  const choices = optionsOf(request).map(({ label, value }) => `- ${value ? `${value}: ` : ""}${label}`);
  return [
    `${visible(request.agent)} asks:`,
    ...quoted([textOf(request), ...choices].join("\n")),
    isStored ? `Go on with ${flagsFor(request)}.` : "To be able to answer, start with --session FILE.",
  ];
}
