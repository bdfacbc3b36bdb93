// The words for a catalogue entry, for `recipe-check explain` and the reference in docs/.

import type { Catalogue, FieldEntry, FieldProblem, RuleEntry } from "./catalogue.js";
import type { Edition, Options, Snapshot } from "./types.js";

/** A conformance case that shows a rule at work. */
export interface Example {
  name: string;
  /** The case's file, from the project's root. */
  file: string;
  snapshot: Snapshot;
  options: Options;
}

/** Such as "error", or "warning; error under publish". */
export function describeSeverity({ severity }: RuleEntry, edition: Edition): string {
  const { local, ci, publish } = severity[edition];
  if (local === publish) return local;
  const later = `${publish} under ${ci === publish ? "ci and publish" : "publish"}`;
  return local === "off" ? `${later} only` : `${local}; ${later}`;
}

function fieldName({ path, table }: FieldEntry): string {
  return path === "" ? `the ${table} file` : `\`${path}\``;
}

export function describeAccepted({ accepts, format, keyFormat }: FieldEntry): string {
  return accepts + (format ? ` that is ${format}` : "") + (keyFormat ? ` whose keys are ${keyFormat}` : "");
}

const PROBLEMS: Record<FieldProblem, (field: FieldEntry) => string> = {
  invalid: ({ accepts }) => `is not ${accepts}`,
  missing: ({ alternative }) => (alternative ? `is missing, and so is \`${alternative}\`` : "is missing"),
  unknown: () => "has an unknown key",
  repeat: () => "has an item twice",
  format: ({ format, keyFormat }) => (format ? `is not ${format}` : `has a key that is not ${keyFormat}`),
  rival: ({ rival }) => `stands beside \`${rival}\``,
};

/** Each way in which a field of a table draws a code, as a clause. */
export function fieldFaults({ fields }: Catalogue, code: string): string[] {
  const faults = new Map<string, Set<string>>();
  for (const field of fields) {
    for (const [problem, describe] of Object.entries(PROBLEMS)) {
      if (field.codes[problem as FieldProblem] !== code) continue;
      // The first entry for a path describes all its variants at once.
      if (problem === "invalid" && faults.has(fieldName(field)) && !field.isNamed) continue;
      faults.set(fieldName(field), (faults.get(fieldName(field)) ?? new Set<string>()).add(describe(field)));
    }
  }
  return [...faults].map(([name, clauses]) => `${name} ${[...clauses].join(", or ")}`);
}
