import type { ChangeSet } from "@codemirror/state";
import { type Position, TextPositions } from "../../shared/positions.js";
import type { Span } from "../../shared/types.js";

/**
 * A file's text beside the editor's document. CodeMirror turns each line break into one character, so a position in
 * the document is an offset in the file less the CRLF pairs before it.
 */
export class FileText {
  /** Where each CRLF pair is in the document. */
  readonly #pairs: number[];
  readonly #positions: TextPositions;

  constructor(readonly text: string) {
    this.#pairs = Array.from(text.matchAll(/\r\n/g), (pair, earlier) => pair.index - earlier);
    this.#positions = new TextPositions(text);
  }

  /** The text as the editor holds it. */
  get document(): string {
    return this.text.replace(/\r\n?/g, "\n");
  }

  /** The first line's break, if there is one. */
  get lineBreak(): string | undefined {
    return /\r?\n/.exec(this.text)?.[0];
  }

  rangeOf(span: Span): { from: number; to: number } {
    const { from, to } = this.#positions.rangeOf(span);
    return { from: this.#inDocument(from), to: this.#inDocument(to) };
  }

  positionAt(position: number): Position {
    return this.#positions.positionAt(this.#inFile(position));
  }

  /** The file after changes to the document. Lines that they do not touch keep their own breaks. */
  changed(changes: ChangeSet, lineBreak: string): FileText {
    let text = "";
    let copied = 0;
    changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
      text += this.text.slice(copied, this.#inFile(from)) + inserted.sliceString(0, inserted.length, lineBreak);
      copied = this.#inFile(to);
    });
    return new FileText(text + this.text.slice(copied));
  }

  #inFile(position: number): number {
    return position + this.#countPairs((pair) => pair < position);
  }

  #inDocument(offset: number): number {
    return offset - this.#countPairs((pair, earlier) => pair + earlier < offset);
  }

  #countPairs(isBefore: (pair: number, earlier: number) => boolean): number {
    let low = 0;
    for (let high = this.#pairs.length; low < high; ) {
      const middle = (low + high) >> 1;
      if (isBefore(this.#pairs[middle] as number, middle)) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
