import { isUtf8 } from "node:buffer";
import type { Span } from "../../bindings/shared/types.js";

/** Throws unless a reply is JSON in UTF-8 and each of its spans lies inside its file. */
export function assertSound(reply: Buffer, texts: ReadonlyMap<string, string> | undefined, caretPath: string): void {
  if (!isUtf8(reply)) throw new Error("the reply is not UTF-8");
  const { ok } = JSON.parse(reply.toString());
  if (!texts || !ok) return;
  // The Report that follows a rewrite is about the new texts.
  const { after, files, ...rest } = ok;
  checkSpans(rest, texts, caretPath);
  const rewritten: { path: string; content: string }[] = after ? files : [];
  checkSpans(after, new Map([...texts, ...rewritten.map(({ path, content }) => [path, content] as const)]), caretPath);
}

function checkSpans(value: unknown, texts: ReadonlyMap<string, string>, outerPath: string): void {
  if (typeof value !== "object" || value === null) return;
  const { path = outerPath, span } = value as { path?: string; span?: Span };
  if (span?.end_column !== undefined && !isInside(span, texts.get(path))) {
    throw new Error(`${JSON.stringify(span)} lies outside ${JSON.stringify(path)}`);
  }
  for (const item of Object.values(value)) checkSpans(item, texts, outerPath);
}

function isInside({ line, column, end_line, end_column }: Span, text: string | undefined): boolean {
  const lines = text?.split("\n") ?? [];
  const has = (row: number, at: number): boolean =>
    at >= 1 && row >= 1 && row <= lines.length && at <= [...(lines[row - 1] ?? "")].length + 1;
  return (
    has(line, column) && has(end_line, end_column) && (line < end_line || (line === end_line && column <= end_column))
  );
}
