// Holds `resolve` and `inspect` to the cases' `answers`. Each operation has a list of questions:
//
//   agent    the name to resolve; the default agent when left out
//   mask     the option of that name
//   gives    values of the result, by dotted path; null for one that must be absent
//   origins  `PATH:LINE` by field of `provenance`, and a list of them for `systemPrompt`
//   fails    words of the error

import { inspectRecipeFiles, RecipeResolutionError, resolveRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { loadCases } from "./cases.js";

const OPERATIONS = {
  resolve: ({ snapshot, options }, mask, agentName?) => resolveRecipeFiles(snapshot, { ...options, mask, agentName }),
  inspect: ({ snapshot, options }, mask) => inspectRecipeFiles(snapshot, { ...options, mask }),
};

function outcome(ask) {
  try {
    return { result: ask() };
  } catch (error) {
    if (!(error instanceof RecipeResolutionError)) throw error;
    return { error };
  }
}

function originsIn(result, field) {
  const line = (place) => (place ? `${place.path}:${place.span.line}` : null);
  return field === "systemPrompt" ? result.systemPrompt.parts.map(line) : line(result.provenance[field]);
}

const cases = loadCases();
const questions = cases.flatMap((each) =>
  Object.keys(OPERATIONS).flatMap((operation) =>
    (each.answers?.[operation] ?? []).map((question) => [
      `${each.title} (${operation} ${question.agent ?? "default"})`,
      () => OPERATIONS[operation](each, question.mask, question.agent),
      question,
    ]),
  ),
);

test.each(questions)("%s", (_title, ask, { gives = {}, origins = {}, fails }) => {
  expect.hasAssertions();
  const { result, error } = outcome(ask);
  if (fails) return expect(error?.message).toContain(fails);
  if (error) throw error;
  for (const [path, value] of Object.entries(gives)) {
    expect(path.split(".").reduce((at, key) => at?.[key], result) ?? null, path).toEqual(value);
  }
  for (const [field, origin] of Object.entries(origins)) expect(originsIn(result, field), field).toEqual(origin);
});

test.each(cases.filter(({ options }) => (options.kind ?? "recipe") === "recipe").map((each) => [each.title, each]))(
  "%s (fails closed, and hides credentials when asked to)",
  (_title, each) => {
    const isValid = each.expect.every(({ severity }) => severity !== "error");
    const inspection = outcome(() => OPERATIONS.inspect(each, true));
    const names = inspection.result?.agents ?? [undefined];
    for (const { result, error } of [
      inspection,
      ...names.map((name) => outcome(() => OPERATIONS.resolve(each, true, name))),
    ]) {
      expect((result ?? error).report.valid).toBe(isValid);
      if (!isValid) expect(result).toBeUndefined();
      for (const secret of each.hides ?? []) expect(JSON.stringify(result ?? error.message)).not.toContain(secret);
    }
  },
);
