// Holds the Node API to what each case expects. The other surfaces are held to the Node API.

import { checkRecipeFiles, fixRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { loadCases } from "./cases.js";

function summary({ severity, code, path, span }) {
  const place = span ? `:${span.line}:${span.column}-${span.end_line}:${span.end_column}` : "";
  return `${severity} ${code} ${path}${place}`;
}

function withFiles(snapshot, changed) {
  return { ...snapshot, files: snapshot.files.map((file) => changed.find(({ path }) => path === file.path) ?? file) };
}

/** The file as an editor would change it: by the Report's spans alone. */
function applyEdits(file, edits) {
  const lines = file.content.split(/(?<=\n)/).map((line) => [...line]);
  const offset = (line, column) => lines.slice(0, line - 1).flat().length + column - 1;
  const characters = lines.flat();
  const own = edits.filter(({ path }) => path === file.path);
  for (const { span, text } of own.sort(
    (a, b) => offset(b.span.line, b.span.column) - offset(a.span.line, a.span.column),
  )) {
    const start = offset(span.line, span.column);
    characters.splice(start, offset(span.end_line, span.end_column) - start, text);
  }
  return { ...file, content: characters.join("") };
}

function expectDetails(diagnostic, { says = [], related, fix }) {
  for (const words of [says].flat()) expect(`${diagnostic.message}\n${diagnostic.help}`).toContain(words);
  if (related) expect(diagnostic.related?.map(({ path }) => path)).toEqual(related);
  if (fix) expect(diagnostic.fix ? (diagnostic.fix.safe ? "safe" : "unsafe") : "none").toBe(fix);
}

function expectFixToMend(diagnostic, report, { snapshot, options }) {
  const files = snapshot.files.map((file) => (file.content == null ? file : applyEdits(file, diagnostic.fix.edits)));
  const after = checkRecipeFiles({ ...snapshot, files }, options).diagnostics;
  const same = ({ code, path }) => code === diagnostic.code && path === diagnostic.path;
  const errors = (diagnostics) => diagnostics.filter(({ severity }) => severity === "error").map(({ code }) => code);
  expect(after.filter(same).length, "the fix removes its diagnostic").toBeLessThan(
    report.diagnostics.filter(same).length,
  );
  expect(errors(report.diagnostics), "the fix adds no error").toEqual(expect.arrayContaining(errors(after)));
}

function expectFixesToSettle({ snapshot, options, fixed }) {
  const { files } = fixRecipeFiles(snapshot, { ...options, unsafe: true });
  if (fixed) expect(Object.fromEntries(files.map(({ path, content }) => [path, content]))).toEqual(fixed);
  expect(fixRecipeFiles(withFiles(snapshot, files), { ...options, unsafe: true }).files).toEqual([]);
}

function expectHidden(secret, report, snapshot) {
  expect(JSON.stringify(report)).not.toContain(secret);
  const masks = (report.redact ?? []).map((place) => ({ ...place, text: "" }));
  for (const file of snapshot.files) if (file.content) expect(applyEdits(file, masks).content).not.toContain(secret);
}

test.each(loadCases().map((each) => [each.title, each]))("%s", (_title, each) => {
  const report = checkRecipeFiles(each.snapshot, each.options);
  const wording = report.diagnostics.map(({ message }) => message).join("\n");
  expect(report.diagnostics.map(summary), wording).toEqual(each.expect.map(summary));
  expect(report.valid).toBe(each.expect.every(({ severity }) => severity !== "error"));
  if (each.edition) expect(report.edition).toBe(String(each.edition));
  if (each.resources) expect(report.resources).toEqual(each.resources);
  for (const [index, diagnostic] of report.diagnostics.entries()) {
    expectDetails(diagnostic, each.expect[index]);
    if (diagnostic.fix) expectFixToMend(diagnostic, report, each);
  }
  expectFixesToSettle(each);
  for (const secret of each.hides ?? []) expectHidden(secret, report, each.snapshot);
});
