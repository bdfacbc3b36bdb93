import { parseJudgeDefinitions, UsageError } from "recipe-check";
import { expect, test } from "vitest";

const REST = "instructions: ' Grade it. '\nllm: {model: gpt-5}\n";
const MISSION = "type: mission\nquestions: {done: {instructions: Is it done?}}\n";
const sources = (...texts) => texts.map((content, index) => ({ path: `judges/${index}.yaml`, content }));
const definitionOf = (text, options?) => parseJudgeDefinitions(sources(text), options)[0].definition;

test("defaults are filled in, and text stays as written", () => {
  expect(parseJudgeDefinitions(sources(`name: tone\n${REST}`))).toEqual([
    {
      source_path: "judges/0.yaml",
      definition: {
        name: "tone",
        on: {},
        llm: {
          provider: "openai",
          model: "gpt-5",
          request: { temperature: 0 },
          transport: { timeout_ms: 60000, max_retries: 0, max_retry_delay_ms: 5000 },
        },
        instructions: " Grade it. ",
      },
    },
  ]);
});

test("the old key, the default type and nulls change nothing", () => {
  const text = "judge: tone\ntype: online\ndescription:\non:\ninstructions: ' Grade it. '\n";
  const llm = "llm: {model: gpt-5, local: null, request: {max_tokens: null}}";
  expect(definitionOf(text + llm)).toEqual(definitionOf(`name: tone\n${REST}`));
});

test("written values win over defaults", () => {
  const local = { base_url: "http://localhost:8000/v1", api_key_env: "LOCAL_KEY" };
  const on = [{ event: "tool", match: { name: ["bash", "/^mcp_/"] } }];
  const llm = { provider: "groq", model: "m", transport: { max_retries: 2 }, local };
  expect(definitionOf(JSON.stringify({ name: "a", on, llm, instructions: "x" }))).toMatchObject({ on, llm });
});

test("a judge with questions has their thresholds and no llm", () => {
  const question = { instructions: "Polite?", criteria: { true: "It is.", false: "It is not." } };
  const judge = { name: "a", ai: { model: "openai/gpt-5", options: { top_p: 1 } }, questions: { polite: question } };
  const questions = { polite: { ...question, threshold: 0.5 } };
  expect(definitionOf(JSON.stringify(judge))).toEqual({ ...judge, on: {}, questions });
});

test("criteria may have unquoted keys", () => {
  const text = "name: a\nllm: {model: m}\nquestions: {q: {instructions: x, criteria: {true: y, false: n}}}";
  expect(definitionOf(text).questions.q.criteria).toEqual({ true: "y", false: "n" });
});

test("the result is sorted by path, without mission judges", () => {
  const parsed = parseJudgeDefinitions(
    sources(`name: z\n${REST}`, `name: m\n${MISSION}`, `name: a\n${REST}`).reverse(),
  );
  expect(parsed.map(({ definition }) => definition.name)).toEqual(["z", "a"]);
});

test("edition 0.13 takes any name", () => {
  expect(definitionOf(`judge: Good Tone\n${REST}`, { edition: "0.13" }).name).toBe("Good Tone");
  expect(() => definitionOf(`judge: Good Tone\n${REST}`)).toThrow("judge.name_invalid");
});

test.each([
  [`name: b\n${REST}sample: 2\n`, /^judges\/1\.yaml:4:9: .*\[judge\.sample_invalid\]$/],
  [`name: a\n${MISSION}`, /^judges\/1\.yaml:1:7: .*\[judge\.name_duplicate\]$/],
  ["name: [", /^judges\/1\.yaml:1:.*\[judge\.yaml_malformed\]$/],
  ["", /^judges\/1\.yaml:.*\[judge\.invalid\]$/],
  [`name: b\n${REST}description: sk-a1b2c3d4e5f6g7h8i9j0k1l2m3n4o5p6\n`, /^judges\/1\.yaml:4:14: this looks like/],
])("one bad source fails all: %j", (text, message) => {
  expect(() => parseJudgeDefinitions(sources(`name: a\n${REST}`, text))).toThrow(message);
});

test.each([[undefined], ["a"], [[null]], [[{ path: "a" }]], [[{ path: 1, content: "" }]]])(
  "malformed sources are refused: %j",
  (given) => expect(() => parseJudgeDefinitions(given)).toThrow(UsageError),
);
