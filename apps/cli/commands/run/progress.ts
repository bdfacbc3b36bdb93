// A run as it happens: the answer on standard output, and everything else on standard error.

import { counted, visible } from "../../../shared/text.js";
import { masker } from "../../hosting/secrets.js";
import { TextStream } from "../../hosting/text-stream.js";
import { showStatus, stderr, stdout } from "../../terminal/output.js";
import type { Progress, RunOutcome } from "./types.js";

const LONGEST_DETAIL = 160;

function brief(text: string): string {
  const line = masker.text(text).replace(/\s+/g, " ").trim();
  const start = [...line.slice(0, 2 * LONGEST_DETAIL)].slice(0, LONGEST_DETAIL).join("");
  return visible(start.length < line.length ? `${start}…` : line);
}

function describe(progress: Progress): string | undefined {
  const { cyan, dim, red, bold } = stderr.colours;
  switch (progress.type) {
    case "call":
      return `${cyan(`→ ${brief(progress.tool)}`)} ${brief(JSON.stringify(progress.args ?? {}))}`;
    case "result": {
      const [tool, text] = [brief(progress.tool), brief(progress.text)];
      return progress.isError ? `${red(`← ${tool} failed:`)} ${text}` : dim(`← ${tool} ${text}`);
    }
    case "note":
      return `${bold("note:")} ${visible(masker.text(progress.text))}`;
    case "started":
    case "ended":
      return progress.agent && progress.type;
    default:
      return undefined;
  }
}

export class RunDisplay {
  readonly #answer = new TextStream(stdout);
  #start = performance.now();
  /** The root's latest reply, where none is streamed. */
  #held = "";

  constructor(private readonly printsAnswer: boolean) {}

  /** For each turn of a dialogue. */
  restart(): void {
    this.#start = performance.now();
    this.#held = "";
  }

  /** Only a terminal gets replies as they come. A program could not tell an aside or a broken one from the answer. */
  #showReply(progress: Progress): void {
    if (progress.type === "reply") this.#answer.endLine();
    else if (progress.type === "text" && stdout.isTerminal) this.#answer.write(progress.text);
    else if (progress.type === "text") this.#held += progress.text;
    else if (progress.type === "call" || progress.type === "request") this.#setAside();
  }

  #setAside(): void {
    if (this.#held.trim()) stderr.line(stderr.colours.dim(`said: ${brief(this.#held)}`));
    this.#held = "";
  }

  show(progress: Progress): void {
    const { agent, depth } = progress;
    if (depth === 0 && this.printsAnswer) this.#showReply(progress);
    // A local model may read its prompt for a minute before it says a word.
    if (depth === 0 && progress.type === "request") showStatus("Waiting for the model…");
    const line = describe(progress);
    if (!line) return;
    // A child may speak in the middle of the answer, and on a terminal the two share a line.
    if (stdout.isTerminal) this.#answer.endLine();
    stderr.line(agent ? `${"  ".repeat(depth)}[${visible(agent)}] ${line}` : line);
  }

  end({ status, text, error, usage }: RunOutcome): void {
    if (status !== "finished") this.#setAside();
    else if (this.printsAnswer && !stdout.isTerminal) this.#answer.write(text);
    this.#answer.endLine();
    const { dim, error: alarm } = stderr.colours;
    for (const line of error?.trim().split("\n") ?? []) stderr.line(`${alarm(`${status}:`)} ${visible(line)}`);
    if (usage.requests === 0 && error) return;
    const count = (tokens: number): string => tokens.toLocaleString("en");
    const cached = usage.cache_read_tokens > 0 ? ` (${count(usage.cache_read_tokens)} cached)` : "";
    const input = usage.input_tokens + usage.cache_read_tokens + usage.cache_write_tokens;
    const seconds = ((performance.now() - this.#start) / 1000).toFixed(1);
    const tokens = `${count(input)} tokens in${cached}, ${count(usage.output_tokens)} out`;
    if (usage.aborted_requests > 0) stderr.line("The total may lack what was spent on requests that were stopped.");
    stderr.line(dim(`${counted(usage.requests, "request")}, ${tokens}, $${usage.cost_usd.toFixed(4)}, ${seconds} s`));
  }
}
