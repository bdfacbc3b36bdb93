// For calls that have no Report to put a fault in.

import { Span } from "../snapshot/source";
import { errorsAmong, Findings } from "./findings";

export function located(span: Span, message: string): string {
  const source = span.source;
  const position = span.hasPosition ? `:${source.lineOf(span.start)}:${source.columnOf(span.start)}` : "";
  return `${source.path}${position}: ${message}`;
}

/** Where, why and how to fix it, on one line. */
export function firstError(findings: Findings): string | null {
  const errors = errorsAmong(findings.finish());
  if (errors.length === 0) return null;
  const advice = errors[0].advice;
  return located(
    errors[0].span,
    `${errors[0].message}${advice === null ? "" : `; ${advice}`} [${errors[0].rule.code}]`,
  );
}
