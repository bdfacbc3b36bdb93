import type { Example } from "../../bindings/shared/rule-manual.js";
import { type Case, loadCases } from "../../conformance-tests/cases.js";

/** Fewer other diagnostics count most, then being a recipe, then less text. */
function weight({ expect, snapshot, options }: Case): number {
  return 1_000_000 * expect.length + (options.kind ? 10_000 : 0) + JSON.stringify(snapshot).length;
}

/** The plainest conformance case for each code. */
export function plainestCases(): Map<string, Case> {
  const cases = new Map<string, Case>();
  for (const each of loadCases().sort((a, b) => weight(a) - weight(b))) {
    for (const { code } of each.expect) if (!cases.has(code)) cases.set(code, each);
  }
  return cases;
}

export function asExample({ name, title, snapshot, options }: Case): Example {
  return { name, file: `conformance-tests/cases/${title.slice(0, title.indexOf(": "))}`, snapshot, options };
}
