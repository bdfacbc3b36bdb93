import type { Diagnostic, Place, Span } from "../../../bindings/shared/types.js";
import { visible } from "../../shared/text.js";
import type { Colours, Paint } from "../terminal/colours.js";
import type { Output } from "../terminal/output.js";
import { wrapped } from "../terminal/width.js";
import { type CodePoints, excerpt, toCodePoints } from "./frame.js";
import { isGarbled, maskedLines, secretsByPath } from "./masking.js";
import type { Checked } from "./reporter.js";
import { location } from "./summary.js";

const COLUMNS_OFF_TERMINAL = 140;
const MIN_ROOM = 30;

/** Draws the diagnostics of one Report, with the lines of the files that they point at. */
export class DiagnosticPainter {
  readonly #checked: Checked;
  readonly #colours: Colours;
  readonly #columns: number | undefined;
  readonly #secrets: Map<string, Span[]>;
  readonly #rewritten: Map<string, string>;
  readonly #files = new Map<string, { lines: string[]; indexed: (CodePoints | undefined)[] }>();

  constructor(checked: Checked, output: Output) {
    this.#checked = checked;
    this.#colours = output.colours;
    this.#columns = output.columns;
    this.#secrets = secretsByPath(checked.report);
    this.#rewritten = new Map(checked.files?.map(({ path, content }) => [path, content]));
  }

  /** `alike` are further diagnostics, listed below the first without a frame. */
  paint(diagnostic: Diagnostic, alike: readonly Diagnostic[] = []): string {
    const { severity, code, message, help, fix, related = [] } = diagnostic;
    const { bold, dim, gutter } = this.#colours;
    const paint = this.#colours[severity];
    const digits = Math.max(...[diagnostic, ...related].map(({ span }) => String(span?.line ?? 0).length));
    const margin = " ".repeat(digits);
    const label = `${severity}[${code}]`;
    const out = [paint(label) + bold(`: ${this.#wrap(visible(message), label.length + 2)}`)];
    out.push(...this.#frame(diagnostic, margin, "^", paint));
    for (const other of related) out.push(...this.#frame(other, margin, "-", gutter, other.message));
    if (help) out.push(this.#note(margin, "help", visible(help)));
    if (fix) out.push(this.#note(margin, fix.safe ? "fix" : "unsafe fix", visible(fix.title)));
    if (alike.length > 0) out.push(this.#note(margin, "also", ""));
    for (const other of alike) {
      out.push(`${margin}   ${gutter(location(this.#checked.recipe, other))} ${visible(other.message)}`);
      const remarks = (other.related ?? []).map((at) => `${location(this.#checked.recipe, at)} ${visible(at.message)}`);
      if (other.help) remarks.push(`help: ${visible(other.help)}`);
      out.push(...remarks.map((remark) => `${margin}     ${dim(remark)}`));
    }
    return `${out.join("\n")}\n`;
  }

  #frame(place: Place, margin: string, mark: string, paint: Paint, label = ""): string[] {
    const { gutter } = this.#colours;
    const heading = `${margin}${gutter("-->")} ${location(this.#checked.recipe, place)}`;
    const remark = label && ` ${visible(label)}`;
    const { span } = place;
    const line = span && this.#line(place.path, span.line);
    if (!span || line === undefined) return [heading + (remark && `:${remark}`)];
    // The gutter takes three cells beside the margin, and a cut at either end one.
    const room = Math.max(MIN_ROOM, (this.#columns ?? COLUMNS_OFF_TERMINAL) - margin.length - 5);
    const { text, offset, length } = excerpt(line, span, room);
    return [
      heading,
      `${gutter(`${String(span.line).padStart(margin.length)} |`)} ${text}`.trimEnd(),
      `${margin} ${gutter("|")} ${" ".repeat(offset)}${paint(mark.repeat(length) + remark)}`,
    ];
  }

  #note(margin: string, label: string, text: string): string {
    const body = this.#wrap(text, margin.length + label.length + 5);
    return `${margin} ${this.#colours.gutter("=")} ${this.#colours.bold(`${label}:`)} ${body}`.trimEnd();
  }

  /** On a terminal, breaks text between words, so that it stays in the column where it starts. */
  #wrap(text: string, indent: number): string {
    const room = (this.#columns ?? 0) - indent;
    return room < MIN_ROOM ? text : wrapped(text.split(" "), room).join(`\n${" ".repeat(indent)}`);
  }

  #line(path: string, number: number): CodePoints | undefined {
    let file = this.#files.get(path);
    if (!file) {
      const text = this.#rewritten.get(path) ?? this.#checked.recipe.text(path);
      file = { lines: text === undefined ? [] : maskedLines(text, this.#secrets.get(path)), indexed: [] };
      this.#files.set(path, file);
    }
    const line = file.lines[number - 1];
    if (line !== undefined && !(number in file.indexed))
      file.indexed[number] = isGarbled(line) ? undefined : toCodePoints(line);
    return file.indexed[number];
  }
}
