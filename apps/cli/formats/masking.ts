import type { Report, Span } from "../../../bindings/shared/types.js";

const MASK = "*";

/** A Report's `redact` spans, by file. */
export function secretsByPath(report: Report): Map<string, Span[]> {
  const secrets = new Map<string, Span[]>();
  for (const { path, span } of report.redact ?? []) {
    const spans = secrets.get(path) ?? [];
    spans.push(span);
    secrets.set(path, spans);
  }
  return secrets;
}

/** A text's lines, with a star for each code point of a secret, so that every span stays right. */
export function maskedLines(text: string, secrets: readonly Span[] = []): string[] {
  const lines = text.split("\n");
  const touched = new Map<number, string[]>();
  for (const span of secrets) {
    for (let line = span.line; line <= Math.min(span.end_line, lines.length); line++) {
      const characters = touched.get(line) ?? [...(lines[line - 1] ?? "")];
      const length = characters.length - Number(characters.at(-1) === "\r");
      const end = line === span.end_line ? Math.min(span.end_column - 1, length) : length;
      touched.set(line, characters.fill(MASK, line === span.line ? span.column - 1 : 0, end));
    }
  }
  for (const [line, characters] of touched) lines[line - 1] = characters.join("");
  return lines;
}

/** UTF-16 that is read as UTF-8 has a NUL beside each letter. No credential is recognised in it, so it is never shown. */
export function isGarbled(line: string): boolean {
  return line.includes("\0");
}
