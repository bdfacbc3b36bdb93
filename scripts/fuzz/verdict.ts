import { isUtf8 } from "node:buffer";
import type { Span } from "../../bindings/shared/types.js";
import type { File } from "./mutate.js";

/** Returns a reply's answer. Throws unless the reply is JSON in UTF-8 and each of its spans lies inside its file. */
export function assertSound(reply: Buffer, given: File[] | undefined, caretPath: string) {
  if (!isUtf8(reply)) throw new Error("the reply is not UTF-8");
  const { ok } = JSON.parse(reply.toString());
  if (!given || !ok) return ok;
  const texts = new Map(given.map(({ path, body }) => [path, body.toString()]));
  // The Report that follows a rewrite is about the new texts, and an action may fill a file that it makes.
  const { after, files, actions = [], ...rest } = ok;
  checkSpans(rest, texts, caretPath);
  for (const action of actions) checkSpans(action, new Map([[action.creates, ""], ...texts]), caretPath);
  const rewritten: { path: string; content: string }[] = after ? files : [];
  checkSpans(after, new Map([...texts, ...rewritten.map(({ path, content }) => [path, content] as const)]), caretPath);
  return ok;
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
