// How a POSIX shell reads the place of each template in a command.

import { Char, code } from "../../../base/chars";
import { findChar, hasAt, isOneOf } from "../../../base/strings";
import { Reference } from "./expressions";

/** The `quoting` of a `FarmslotTemplateValue` in bindings/node/farmslot.ts. */
const BARE = "bare";
const SINGLE = "single";
const DOUBLE = "double";
const NUMERIC = "numeric";

class Frame {
  constructor(
    readonly quoting: string,
    /** The text that ends it; for a here-document, a whole line. */
    readonly closer: string,
    readonly isDocument: bool = false,
  ) {}
}

class Scanner {
  private readonly frames: Frame[] = [new Frame(BARE, "")];
  /** Here-documents that begin on the next line. */
  private readonly announced: Frame[] = [];
  private at: i32 = 0;

  constructor(private readonly text: string) {}

  private get top(): Frame {
    return this.frames[this.frames.length - 1];
  }

  quotingAt(start: i32): string {
    let isAfterDollar = false;
    while (this.at < start) {
      isAfterDollar = this.at === start - 1 && this.text.charCodeAt(this.at) === code("$");
      this.advance();
    }
    const quoting = this.top.quoting;
    // A dollar sign or a backslash before it would change what is put there.
    return quoting !== SINGLE && (isAfterDollar || this.at > start) ? NUMERIC : quoting;
  }

  private open(opener: string, quoting: string, closer: string): bool {
    if (!hasAt(this.text, this.at, opener)) return false;
    this.frames.push(new Frame(quoting, closer));
    this.at += opener.length;
    return true;
  }

  private advance(): void {
    const text = this.text;
    const top = this.top;
    const char = text.charCodeAt(this.at);
    if (char === code("\n") && (top.isDocument || top.quoting === BARE)) this.beginLine();
    else if (!top.isDocument && top.closer !== "" && hasAt(text, this.at, top.closer))
      this.at += this.frames.pop().closer.length;
    else if (top.quoting === SINGLE || top.closer === "\n" || (top.isDocument && top.quoting === NUMERIC)) this.at++;
    else if (char === Char.Backslash) this.at += 2;
    else if (this.open("$((", NUMERIC, "))") || this.open("$(", BARE, ")") || this.open("`", BARE, "`")) return;
    else if (top.quoting === DOUBLE) this.at++;
    else if (this.open("((", NUMERIC, "))") || this.open("(", top.quoting, ")")) return;
    else if (top.quoting === NUMERIC) this.at++;
    else if (this.open("'", SINGLE, "'") || this.open('"', DOUBLE, '"')) return;
    else if (hasAt(text, this.at, "<<")) this.announce();
    else if (!((this.at === 0 || isOneOf(text.charCodeAt(this.at - 1), " \t\n;&|(")) && this.open("#", BARE, "\n")))
      this.at++;
  }

  private beginLine(): void {
    const top = this.top;
    if (top.closer === "\n") this.frames.pop();
    this.at++;
    if (!top.isDocument && this.announced.length > 0) this.frames.push(this.announced.shift());
    if (!this.top.isDocument) return;
    const end = findChar(this.text, code("\n"), this.at);
    if (this.text.slice(this.at, end).trimStart() !== this.top.closer) return;
    this.frames.pop();
    this.at = end;
  }

  /** Nothing is expanded in a here-document whose delimiter has quotes. */
  private announce(): void {
    const text = this.text;
    let at = this.at + 2;
    while (isOneOf(text.charCodeAt(at), "- \t")) at++;
    const letters: string[] = [];
    let quoting = DOUBLE;
    for (; at < text.length && !isOneOf(text.charCodeAt(at), " \t\n;&|<>(){"); at++) {
      if (isOneOf(text.charCodeAt(at), "'\"\\")) quoting = NUMERIC;
      else letters.push(text.charAt(at));
    }
    if (letters.length > 0) this.announced.push(new Frame(quoting, letters.join(""), true));
    this.at = text.charCodeAt(at) === code("<") ? at + 1 : at;
  }
}

export function quotingsOf(command: string, references: Reference[]): string[] {
  const scanner = new Scanner(command);
  const quotings: string[] = [];
  for (let i = 0; i < references.length; i++) quotings.push(scanner.quotingAt(references[i].start));
  return quotings;
}
