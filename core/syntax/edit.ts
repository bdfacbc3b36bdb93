import { Span } from "../snapshot/source";

/** Text to put in place of a span. */
export class Edit {
  constructor(
    readonly span: Span,
    readonly text: string,
  ) {}
}

export class Fix {
  constructor(
    readonly title: string,
    /** The mend has one possible meaning, so it may be applied unseen. */
    readonly safe: bool,
    readonly edits: Edit[],
  ) {}
}
