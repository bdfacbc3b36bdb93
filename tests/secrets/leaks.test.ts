// No output for people holds any part of a planted secret.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as api from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { editor } from "../editor/caret.js";
import { folderWith, run } from "../support.js";
import { PLACES, plant } from "./planted.js";

const ROUND = Object.keys(PLACES).length;
const trials = (rounds) => Array.from({ length: rounds * ROUND }, (_, seed) => plant(seed));

/** Where an output gives a secret away, if it does. */
function leaks({ title, parts }, output) {
  const lower = output.toLowerCase();
  const at = Math.max(...parts.map((part) => lower.indexOf(part)));
  return at < 0 ? [] : [`${title}\n  in ${output.slice(Math.max(0, at - 100), at + 40)}`];
}

function answerOf(ask) {
  try {
    return ask();
  } catch (error) {
    if (!(error instanceof api.RecipeResolutionError)) throw error;
    return [error.message, error.report];
  }
}

/** At the start, in the first value and at the end of each line of the agents. */
function caretsIn(files) {
  return ["agents/agent.yaml", "agents/heir.yaml"].flatMap((path) =>
    files[path].split("\n").flatMap((text, index) =>
      [1, text.indexOf(":") + 4, text.length - 3].map((column) => ({
        path,
        line: index + 1,
        column: Math.max(1, column),
      })),
    ),
  );
}

test("Reports, fixes and masked answers", () => {
  let answered = 0;
  const found = trials(60).flatMap((trial) => {
    const snapshot = snapshotOf(trial.files);
    const { before, after } = api.fixRecipeFiles(snapshot, { unsafe: true });
    const resolved = answerOf(() => api.resolveRecipeFiles(snapshot, { mask: true }));
    const inspected = answerOf(() => api.inspectRecipeFiles(snapshot, { mask: true }));
    answered += Number(resolved.masked === true);
    return leaks(trial, JSON.stringify([before, after, resolved, inspected]));
  });
  expect(found).toEqual([]);
  expect(answered).toBeGreaterThan(300);
});

test("hover and completion", () => {
  let masked = 0;
  const found = trials(8).flatMap((trial) => {
    const snapshot = snapshotOf(trial.files);
    const answers = caretsIn(trial.files).map((caret) => [
      editor.hover(snapshot, caret),
      editor.complete(snapshot, caret),
    ]);
    masked += Number(JSON.stringify(answers).includes("[redacted]"));
    return leaks(trial, JSON.stringify(answers));
  });
  expect(found).toEqual([]);
  expect(masked).toBeGreaterThan(20);
});

function writeAll(planted) {
  const entries = planted.flatMap(({ files }, index) =>
    Object.entries(files).map(([path, text]) => [`r${index}/${path}`, text]),
  );
  return folderWith(Object.fromEntries(entries));
}

test("every format, and patches", () => {
  const planted = trials(12);
  const root = writeAll(planted);
  const formats = ["pretty", "short", "jsonl", "sarif", "github"].map((format) => ["--format", format]);
  for (const flags of [...formats, ["--diff", "--unsafe-fixes"]]) {
    const { stdout, stderr } = run(root, [...planted.map((_, index) => `r${index}`), ...flags]);
    expect(stdout).toContain("agents/agent.yaml");
    expect
      .soft(
        planted.flatMap((trial) => leaks(trial, stdout + stderr)),
        flags.join(" "),
      )
      .toEqual([]);
  }
});

test.each([
  ["a comment beside a migration", ["migrate", "--diff"]],
  ["a block of instructions", ["resolve"]],
  ["the manifest's description", ["inspect"]],
  ["a block in the wrong place", ["--save-report", "../record.json"]],
])("%s under %j", (place, args) => {
  const first = Object.keys(PLACES).indexOf(place);
  const planted = [0, 1, 2].map((round) => plant(first + round * ROUND));
  const root = writeAll(planted);
  for (const [index, trial] of planted.entries()) {
    const { stdout, stderr } = run(join(root, `r${index}`), args);
    const record = args[0] === "--save-report" ? readFileSync(join(root, "record.json"), "utf8") : "";
    expect(stdout + stderr).toMatch(record ? /system_instructions/ : /\*{6}|\[redacted]/);
    expect(leaks(trial, stdout + stderr + record)).toEqual([]);
  }
});
