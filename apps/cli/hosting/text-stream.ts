import { visible, visibleAtStart } from "../../shared/text.js";
import type { Output } from "../terminal/output.js";
import { masker } from "./secrets.js";

/** Printable ASCII, or the first half of a pair: what the next piece may complete. */
const UNFINISHED = /[!-~\r\ud800-\udbff]/;

/** Shows untrusted text as it arrives. The last word is held back, as it may be half of a secret or of a log command. */
export class TextStream {
  #held = "";
  #line: "empty" | "blank" | "written" = "empty";

  constructor(private readonly output: Output) {}

  write(piece: string): void {
    let end = piece.length;
    while (end > 0 && UNFINISHED.test(piece.charAt(end - 1))) end--;
    if (end > 0) {
      this.#show(this.#held + piece.slice(0, end));
      this.#held = "";
    }
    this.#held += piece.slice(end);
  }

  /** Shows the rest, and ends its line. */
  endLine(): void {
    this.#show(this.#held);
    this.#held = "";
    if (this.#line !== "empty") this.#show("\n");
  }

  #show(text: string): void {
    const parts = masker
      .text(text)
      .split(/(\r?\n|\t)/)
      .map((part) => {
        if (part.endsWith("\n")) {
          this.#line = "empty";
          return "\n";
        }
        const shown = part === "\t" ? part : this.#line === "written" ? visible(part) : visibleAtStart(part);
        if (part && this.#line !== "written") this.#line = part.trim() ? "written" : "blank";
        return shown;
      });
    this.output.write(parts.join(""));
  }
}
