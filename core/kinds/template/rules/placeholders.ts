// `{{ name }}` and `{{ name | json }}`. There is one pass, and no escape.

import { Char, code } from "../../../base/chars";
import { jsonString } from "../../../base/json-writer";
import { MAX_FILE_BYTES } from "../../../base/limits";
import { findChar } from "../../../base/strings";
import { nearest } from "../../../base/suggest";
import { quote, quotedSeries, words } from "../../../base/wording";
import { Diagnostic } from "../../../diagnostics/diagnostic";
import { Findings } from "../../../diagnostics/findings";
import { ERROR } from "../../../diagnostics/level";
import { Rule, rule } from "../../../diagnostics/rule";
import { didYouMean } from "../../../rules/near-miss";
import { Source, Span } from "../../../snapshot/source";
import { Expansion, Insertion } from "../model/output";
import { TEMPLATE_PATH } from "../tables";
import { Variable } from "./manifest";

const BROKEN = rule(
  "template.placeholder_invalid",
  ERROR,
  'A "{{" is not closed, or names a variable or a filter that does not exist.',
  'In a path, a default and a *.tmpl file, every "{{" begins a placeholder.',
);
const TOO_LARGE = rule(
  "template.output_too_large",
  ERROR,
  `Placeholders put more than ${MAX_FILE_BYTES >> 20} MiB into the output.`,
  "Defaults that repeat each other grow without bound.",
);

const FILTERS = words("json yaml");

export class Filling {
  constructor(
    readonly text: string,
    readonly isString: bool,
    /** It stands in for what a user has to give, so a fault in it is not the template's. */
    readonly isSample: bool = false,
  ) {}

  get json(): string {
    return this.isString ? jsonString(this.text) : this.text;
  }
}

export class Expander {
  /** Add to it with `define`. */
  readonly values: Map<string, Filling> = new Map<string, Filling>();
  /** Nothing has been refused. */
  isSound: bool = true;
  private inserted: i32 = 0;
  private readonly names: string[] = [];

  constructor(readonly findings: Findings) {}

  define(name: string, value: Filling): void {
    this.values.set(name, value);
    this.names.push(name);
  }

  refuse(rule: Rule, span: Span, message: string, help: string): Diagnostic {
    this.isSound = false;
    return this.findings.add(rule, span, message).help(help);
  }

  /** For a text that is no file: its faults are put at `place`. */
  expandText(text: string, place: Span): Expansion {
    return this.expand(Source.of("", text), place);
  }

  expand(source: Source, place: Span | null = null): Expansion {
    const expansion = new Expansion(source);
    const out = expansion.out;
    let copied = 0;
    for (
      let at = findPair(source, 0, Char.OpenBrace);
      at < source.length;
      at = findPair(source, copied, Char.OpenBrace)
    ) {
      const close = findPair(source, at + 2, Char.CloseBrace);
      if (close === source.length) {
        this.refuse(
          BROKEN,
          place ? place : source.span(at, at + 2),
          '"{{" is not closed',
          'end the placeholder with "}}"',
        );
        break;
      }
      const written = source.span(at, close + 2);
      const filling = this.fill(source.slice(at + 2, close), place ? place : written);
      out.bytes(source.addressOf(copied), source.addressOf(at));
      copied = close + 2;
      const start = out.length;
      if (filling) out.text(filling.text);
      this.inserted += out.length - start;
      expansion.insertions.push(new Insertion(written, start, out.length, filling !== null && filling.isSample));
    }
    out.bytes(source.addressOf(copied), source.addressOf(source.length));
    return expansion;
  }

  private fill(inside: string, place: Span): Filling | null {
    if (this.inserted > MAX_FILE_BYTES || this.findings.isFull) {
      if (this.isSound) this.refuse(TOO_LARGE, place, "the placeholders put too much into the output", "repeat less");
      return null;
    }
    const bar = findChar(inside, code("|"));
    const name = inside.slice(0, bar).trim();
    const filter = inside.slice(bar + 1).trim();
    if (!this.values.has(name)) {
      const help = didYouMean(nearest(name, this.names), `declare it in ${TEMPLATE_PATH}, before its first use`);
      this.refuse(BROKEN, place, `there is no variable ${quote(name)}`, help);
      return null;
    }
    const value = this.values.get(name);
    if (bar === inside.length) return value;
    if (FILTERS.includes(filter)) return new Filling(value.json, true, value.isSample);
    this.refuse(
      BROKEN,
      place,
      `there is no filter ${quote(filter)}`,
      `the filters are ${quotedSeries(FILTERS, "and")}`,
    );
    return null;
  }
}

/** The first `{{ … }}` of a text that names one of the variables. */
export function findPlaceholder(source: Source, variables: Map<string, Variable>): Span | null {
  for (let at = findPair(source, 0, Char.OpenBrace); at < source.length; ) {
    const close = findPair(source, at + 2, Char.CloseBrace);
    const name = source.slice(at + 2, source.find(at + 2, close, code("|"))).trim();
    if (close < source.length && variables.has(name)) return source.span(at, close + 2);
    at = findPair(source, close, Char.OpenBrace);
  }
  return null;
}

/** Where a byte next stands twice, or the text's length. */
function findPair(source: Source, from: i32, byte: i32): i32 {
  let at = source.find(from, source.length, byte);
  while (at < source.length && source.at(at + 1) !== byte) at = source.find(at + 1, source.length, byte);
  return at;
}
