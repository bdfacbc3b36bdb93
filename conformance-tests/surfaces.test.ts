// Holds every surface to the bytes of the Node API, which expectations.test.ts holds to the cases.

import { checkRecipeFiles } from "recipe-check";
import { describe, expect, test } from "vitest";
import { run } from "../scripts/setup/cli.js";
import { sampleOf } from "../scripts/setup/sample.js";
import { loadCases } from "./cases.js";
import {
  askBrowser,
  askComponent,
  askNode,
  askPython,
  flagsOf,
  OTHER_SURFACES,
  withoutSpelling,
  withoutTerminalEscapes,
} from "./surfaces/index.js";

const ODD_TEXTS = {
  "astral characters": "😀𝒳",
  "a lone high surrogate": "a\ud83d",
  "a lone low surrogate": "\ude00a",
  "surrogates in the wrong order": "\ude00\ud83d",
  "other scripts": "é中文א",
  "control characters": "\0\x01\x1b\x7f\x85",
  "line separators and reordering marks": "\u2028\u202e",
  "a byte-order mark": "\ufeff",
  "the look of a record": "T1,1,ab\\u007f",
};

/** The text in a path, a name, a key and a value, and before a place whose column it moves. */
function recipeWith(text, more = []) {
  const files = [
    { path: "package.json", content: `{"name": "${text.replace(/[\0- ]/g, "")}", "pi": {}}` },
    { path: "agents/agent.yaml", content: `{description: '${text}', name: agent, 'x${text}': 1, subagents: [gone]}` },
    { path: `agents/x${text}.yaml`, content: `name: x${text}\nai: {model: openai/gpt-5}\n` },
  ];
  return { files: [...files, ...more], directories: [`empty${text}`] };
}

const oddCases = Object.entries(ODD_TEXTS).flatMap(([title, text]) => [
  { title, snapshot: recipeWith(text), options: {} },
  // A link makes the bindings send the snapshot as JSON.
  { title: `${title}, beside a link`, snapshot: recipeWith(text, [{ path: "a", symlink: text }]), options: {} },
]);
const cases = [...loadCases(), ...oddCases];

function questionsOf(call, chosen, extra = {}) {
  return chosen.map(({ title, snapshot, options }) => ({ title, call, snapshot, options: { ...options, ...extra } }));
}

async function expectNodeAnswers(ask, questions, normalise = (answer) => answer) {
  const wanted = askNode(questions);
  const answers = await ask(questions);
  expect(answers.length).toBe(questions.length);
  expect(answers.length).toBeGreaterThan(0);
  for (const [index, { title, call }] of questions.entries()) {
    expect.soft(normalise(answers[index]), `${call}, ${title}`).toBe(normalise(wanted[index]));
  }
}

test.each(Object.keys(OTHER_SURFACES))("%s gives the same Report for every case", (name) =>
  expectNodeAnswers(OTHER_SURFACES[name], questionsOf("checkRecipeFiles", cases)),
);

test("--json prints the same Report, and exits by its verdict", () => {
  const step = Math.ceil(cases.length / 20);
  for (const { title, snapshot, options } of cases.filter((_, index) => index % step === 0)) {
    const args = ["--snapshot", "-", "--json", ...flagsOf(options)];
    const { stdout, status } = run(".", args, { input: JSON.stringify(snapshot) });
    const report = checkRecipeFiles(snapshot, options);
    expect(withoutTerminalEscapes(stdout), title).toBe(`${JSON.stringify(report, null, 2)}\n`);
    expect(status, title).toBe(report.valid ? 0 : 1);
  }
});

test("a lone surrogate counts as U+FFFD", () => {
  expect(checkRecipeFiles(recipeWith("a\ud83d"))).toEqual(checkRecipeFiles(recipeWith("a\ufffd")));
});

describe("fixes, resolutions, inspections and diffs", () => {
  const agentsOf = (each) => JSON.parse(askNode(questionsOf("inspectRecipeFiles", [each]))[0]).agents ?? [];
  const sample = sampleOf(cases, 4);
  const recipes = sample.filter(({ options }) => options.kind === undefined);
  const questions = [
    ...questionsOf("fixRecipeFiles", sample, { unsafe: true }),
    ...questionsOf("inspectRecipeFiles", recipes),
    ...questionsOf("resolveRecipeFiles", recipes),
    ...questionsOf(
      "resolveRecipeFiles",
      cases.filter(({ hides, options }) => hides && options.kind === undefined),
      { mask: true },
    ),
    // Neighbouring cases are near enough to make a diff.
    ...recipes
      .filter(({ snapshot }) => JSON.stringify(snapshot).length < 20_000)
      .map(({ title, snapshot }, index, all) => ({
        title,
        call: "diffRecipeFiles",
        before: all[index - 1]?.snapshot ?? null,
        snapshot,
        options: {},
      })),
    ...recipes.flatMap((each) =>
      agentsOf(each).flatMap((agentName) => questionsOf("resolveRecipeFiles", [each], { agentName })),
    ),
  ];

  test("are the same bytes in a browser", () => expectNodeAnswers(askBrowser, questions));
  test("are the same values in Python", () => expectNodeAnswers(askPython, questions, withoutSpelling));
});

describe("what the caller got wrong", () => {
  const malformed = [
    null,
    [],
    {},
    { files: {} },
    { files: [null] },
    { files: [{ path: "a" }, { content: "" }] },
    { files: [{ path: "a", content: 1 }] },
    { files: [{ path: "a", symlink: true }] },
    { files: [{ path: "a", unreadable: "why" }] },
    { files: [], directories: "a" },
    { files: [], directories: ["a", 1] },
  ];
  const badOptions = [
    { profile: "prod" },
    { edition: 0.13 },
    { kind: null },
    { recipeConfig: 1 },
    { recipePath: 1 },
    { policy: 1 },
    { policy: { tool: {} } },
    { policy: "tools: [" },
  ];
  const questions = questionsOf(
    "checkRecipeFiles",
    [
      ...malformed.map((snapshot) => ({ snapshot, options: {} })),
      ...badOptions.map((options) => ({ snapshot: { files: [] }, options })),
    ].map((each) => ({ ...each, title: JSON.stringify(each) })),
  );

  test("is refused", () => {
    for (const answer of askNode(questions)) expect(answer).toMatch(/^\{"refused":"the /);
  });
  test("is refused in the same words in a browser", () => expectNodeAnswers(askBrowser, questions));
  test("is refused in the same words in Python", () => expectNodeAnswers(askPython, questions));
  test("is refused in the same words by the component", () => expectNodeAnswers(askComponent, questions));
});
