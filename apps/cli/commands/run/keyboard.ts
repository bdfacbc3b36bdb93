// The user at a terminal: prompts, the dialogs of tools, and Ctrl-C.

import { createInterface, type Interface } from "node:readline";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { ExtensionUIContext, ExtensionUIDialogOptions } from "@earendil-works/pi-coding-agent";
import { APPROVE, DEFAULT_RPC_DIALOG_TIMEOUT_MS } from "../../../../runtime/interactions/dialogs.js";
import { visible } from "../../../shared/text.js";
import { masker } from "../../hosting/secrets.js";
import { clearStatus, stderr } from "../../terminal/output.js";
import { quoted } from "./answers.js";

/** The time for keys that were typed before a question to arrive, so that they do not answer it. */
const TYPED_AHEAD_MS = 20;

export class Keyboard {
  /** Called at Ctrl-C outside a prompt, and at the end of input during a question. */
  onInterrupt = (): void => {};
  #reader: Interface | undefined;
  /** Typed or pasted while nothing was asked. They are the next prompt, and never answer a question. */
  readonly #ahead: string[] = [];
  #waiting: { isPrompt: boolean; give(line: string | undefined): void } | undefined;
  #isClosed = false;
  #dismissal = new AbortController();
  /** One dialog at a time, though several agents may ask. */
  #dialogs: Promise<unknown> = Promise.resolve();
  /** What is to be shown once the open dialog has ended. */
  #held: (() => void)[] | undefined;

  /** While it reads, Ctrl-C comes here, and not as a signal to the programs of MCP servers too. */
  #listen(): Interface {
    if (this.#reader) return this.#reader;
    const reader = createInterface({ input: process.stdin, output: process.stderr, prompt: "" });
    this.#reader = reader;
    reader.on("line", (line) => (this.#waiting ? this.#waiting.give(line) : this.#ahead.push(line)));
    reader.on("SIGINT", () => {
      const hadText = reader.line !== "";
      this.#clearLine();
      if (!this.#waiting?.isPrompt) this.onInterrupt();
      else if (!hadText) this.#waiting.give(undefined);
    });
    reader.on("close", () => {
      this.#isClosed = true;
      if (this.#waiting?.isPrompt === false) this.onInterrupt();
      this.#waiting?.give(undefined);
    });
    return reader;
  }

  readonly ui = {
    select: (title, choices, options) => this.#dialog(title, options, (signal) => this.#choose(choices, signal)),
    input: (title, _placeholder, options) => this.#dialog(title, options, (signal) => this.#read("? ", signal)),
    confirm: async (title, message, options) =>
      /^y(es)?$/i.test(
        (await this.#dialog(`${title}\n${message}`, options, (signal) => this.#read("y/N? ", signal)))?.trim() ?? "",
      ),
    notify: (message) =>
      this.whenFree(() => stderr.line(`${stderr.colours.bold("note:")} ${visible(masker.text(message))}`)),
  } satisfies Partial<ExtensionUIContext> as ExtensionUIContext;

  /** The next prompt, or nothing once the user leaves. Lines that are pasted together are one prompt. */
  async prompt(): Promise<string | undefined> {
    for (;;) {
      const first = this.#ahead.shift() ?? (await this.#read("> ", undefined, true));
      if (first === undefined) return undefined;
      await setImmediate();
      const text = [first, ...this.#ahead.splice(0)].join("\n").trimEnd();
      if (text) return text;
    }
  }

  /** Other agents work on during a dialog, and what they do must not push the question away. */
  whenFree(show: () => void): void {
    if (this.#held) this.#held.push(show);
    else show();
  }

  /** Ends the dialogs that are open or queued, also those that were given no signal. */
  dismiss(): void {
    this.#dismissal.abort();
    this.#dismissal = new AbortController();
  }

  close(): void {
    this.#isClosed = true;
    this.#reader?.close();
  }

  #dialog(
    title: string,
    { signal: given, timeout }: ExtensionUIDialogOptions = {},
    ask: (signal: AbortSignal) => Promise<string | undefined>,
  ): Promise<string | undefined> {
    const signals = [this.#dismissal.signal, ...(given ? [given] : [])];
    const answered = this.#dialogs.then(async () => {
      // The default time-out is meant for a remote client, and not for a user at the terminal.
      if (timeout && timeout !== DEFAULT_RPC_DIALOG_TIMEOUT_MS) signals.push(AbortSignal.timeout(timeout));
      const signal = AbortSignal.any(signals);
      if (signal.aborted || this.#isClosed) return undefined;
      this.#held = [];
      // A single turn takes the terminal only now, since a job in the background would be stopped for reading it.
      this.#listen();
      await setTimeout(TYPED_AHEAD_MS);
      this.#clearLine();
      stderr.line(`\n${quoted(masker.text(title)).join("\n")}`);
      const answer = await ask(signal);
      const held = this.#held;
      this.#held = undefined;
      for (const show of held) show();
      return answer;
    });
    this.#dialogs = answered;
    return answered;
  }

  async #choose(choices: string[], signal: AbortSignal): Promise<string | undefined> {
    const isApproval = choices[0] === APPROVE;
    for (const [index, choice] of choices.entries()) stderr.line(`  ${index + 1}. ${visible(masker.text(choice))}`);
    for (;;) {
      const typed = (await this.#read(isApproval ? "Number, y or n? " : "Number? ", signal))?.trim().toLowerCase();
      if (typed === undefined || (isApproval ? /^no?$/.test(typed) : typed === "")) return undefined;
      const named = choices.find((choice) => choice.toLowerCase() === typed);
      const choice = isApproval && /^y(es)?$/.test(typed) ? APPROVE : (choices[Number(typed) - 1] ?? named);
      if (choice !== undefined) return choice;
    }
  }

  #read(label: string, signal: AbortSignal | undefined, isPrompt = false): Promise<string | undefined> {
    if (this.#isClosed || signal?.aborted) return Promise.resolve(undefined);
    const reader = this.#listen();
    return new Promise((resolve) => {
      const abandon = (): void => give(undefined);
      const give = (line: string | undefined): void => {
        signal?.removeEventListener("abort", abandon);
        this.#waiting = undefined;
        reader.setPrompt("");
        if (line === undefined) stderr.line();
        resolve(line);
      };
      signal?.addEventListener("abort", abandon);
      this.#waiting = { isPrompt, give };
      clearStatus();
      reader.setPrompt(label);
      reader.prompt(true);
    });
  }

  #clearLine(): void {
    if (this.#isClosed || !this.#reader?.line) return;
    this.#reader.write(null, { ctrl: true, name: "e" });
    this.#reader.write(null, { ctrl: true, name: "u" });
  }
}
