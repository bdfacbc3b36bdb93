import type { Position, Range } from "vscode-languageserver";
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Position as CorePosition, TextPositions } from "../../bindings/shared/positions.js";
import type { Span } from "../../bindings/shared/types.js";

export const BOM = "\ufeff";

/** One file as the core saw it, and as an editor shows it: in UTF-16 units, and mostly without a byte-order mark. */
export class FileView {
  readonly uri: string;
  /** Null for a file that is not open. */
  readonly version: number | null;
  readonly #shown: TextDocument;
  readonly #positions: TextPositions;
  /** The length of a byte-order mark that only the core sees. */
  readonly #hidden: number;

  constructor(uri: string, text: string, open?: TextDocument) {
    this.uri = uri;
    this.version = open?.version ?? null;
    this.#shown = open ?? TextDocument.create(uri, "", 0, text.startsWith(BOM) ? text.slice(1) : text);
    this.#positions = new TextPositions(text);
    this.#hidden = text.length - this.#shown.getText().length;
  }

  /** Without a span, the start of the file. */
  rangeOf(span?: Span): Range {
    const { from, to } = span ? this.#positions.rangeOf(span) : { from: 0, to: 0 };
    return { start: this.#shown.positionAt(from - this.#hidden), end: this.#shown.positionAt(to - this.#hidden) };
  }

  /** An edit cannot remove a mark that is not in the editor's text. */
  canEdit(span: Span): boolean {
    const { from, to } = this.#positions.rangeOf(span);
    return from >= this.#hidden || from === to;
  }

  caretAt(position: Position): CorePosition {
    return this.#positions.positionAt(this.#shown.offsetAt(position) + this.#hidden);
  }

  textOf(range: Range): string {
    return this.#shown.getText(range);
  }
}
