// Ajv with the shipped schemas, over every conformance case.
// A file with no error must be accepted. A file must be refused if it has an error whose code a shape table gives,
// since the schemas are those tables, unless its case is in `BEYOND_SCHEMAS`.

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Ajv } from "ajv";
import { checkRecipeFiles, judgeDefinitionSchema, recipeSchema, UsageError } from "recipe-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { Core, NO_FILES } from "../../bindings/shared/core.js";
import { loadCases } from "../../conformance-tests/cases.js";

/** Faults with a table's code that no schema can be sure of, by the names of their cases. */
const BEYOND_SCHEMAS = {
  "it takes another file or field to know": [
    "a base that is not kebab-case",
    "two spellings of the thinking level that differ under 0.13",
    "a selection in the mode cli with no bash",
    "a selection that defers a built-in tool",
    "a selection that defers a tool that it lacks",
    "a document format with no package",
    "a misspelt search provider",
    "a signature package that is not a dependency",
    "a provider with no package",
    "a channel's package must be a dependency",
  ],
  "the items differ, and repeat only in one key or once normalised": [
    "a subagent listed twice",
    "two ids of one server",
    "one folder for two suites",
    "two pinned suites of one name",
  ],
  "it takes a URL parser": [
    "a password in a judge's URL",
    "plain http to another machine",
    "plain http to another loopback address",
    "no host",
    "a user in the URL",
  ],
  "a schema sees neither bytes nor how a number is written": [
    "a count of tokens with a fraction",
    "a model of 256 bytes",
  ],
};

/** Codes of rules whose demands the schemas make too. */
const RULE_CODES = ["agent.name_missing", "judge.on.match_field_prohibited"];

const resolvePath = createRequire(import.meta.url).resolve;
const shipped = (name, edition) =>
  JSON.parse(readFileSync(resolvePath(`recipe-check/schemas/${edition}/${name}.json`), "utf8"));
const SCHEMAS = ["0.13", "0.27", "latest"].flatMap((edition) =>
  ["agent", "judge", "manifest"].map((name) => [name, edition]),
);

const ajv = new Ajv({ strictTypes: true });
for (const [name, edition] of SCHEMAS) ajv.addSchema(shipped(name, edition), `${name}-${edition}`);

const core = new Core(new WebAssembly.Module(readFileSync(new URL("../../dist/core.wasm", import.meta.url))));
const { fields } = core.on(NO_FILES)({ operation: "catalogue" });

function isTableCode(code, table, edition) {
  if (RULE_CODES.includes(code)) return true;
  return fields.some(
    (field) => field.table === table && field.editions.includes(edition) && Object.values(field.codes).includes(code),
  );
}

function kindOf(path) {
  if (path === "package.json") return "manifest";
  return /^(agent|judge)s\/[^/]+\.ya?ml$/.exec(path)?.[1];
}

/** Undefined for a file that does not parse, of which a schema says nothing. */
function read(kind, content) {
  try {
    return kind === "manifest" ? JSON.parse(content) : parse(content, { logLevel: "error" });
  } catch {
    return undefined;
  }
}

function judgedFiles({ title, name: caseName, snapshot, options }) {
  if (options.kind?.startsWith("pi-") || options.recipeConfig === false) return [];
  const { edition, diagnostics } = checkRecipeFiles(snapshot, options);
  return snapshot.files.flatMap(({ path, content }) => {
    const kind = kindOf(path);
    const value = kind && content != null ? read(kind, content) : undefined;
    if (value === undefined) return [];
    const errors = diagnostics.filter((found) => found.severity === "error" && found.path === path);
    const tabled = errors.filter(({ code }) => isTableCode(code, kind, edition));
    const accepted = ajv.validate(`${kind}-${edition}`, value);
    return { name: `${title}: ${path}`, caseName, errors, tabled, accepted, complaint: ajv.errorsText() };
  });
}

const files = loadCases().flatMap(judgedFiles);
const excused = Object.values(BEYOND_SCHEMAS).flat();

test("the schemas accept each file that has no error", () => {
  const sound = files.filter(({ errors }) => errors.length === 0);
  expect(sound.length).toBeGreaterThan(100);
  expect(sound.filter(({ accepted }) => !accepted).map(({ name, complaint }) => `${name}: ${complaint}`)).toEqual([]);
});

test("the schemas refuse each file with a fault that they can express", () => {
  const faulty = files.filter(({ tabled }) => tabled.length > 0);
  expect(faulty.length).toBeGreaterThan(100);
  const missed = faulty.filter(({ accepted, caseName }) => accepted && !excused.includes(caseName));
  expect(missed.map(({ name, tabled }) => `${name}: ${tabled.map(({ message }) => message)}`)).toEqual([]);
});

test.each(SCHEMAS)("the shipped %s schema of %s is the API's", (name, edition) => {
  expect(shipped(name, edition)).toEqual(recipeSchema(name, edition));
});

test("fields have their descriptions and defaults", () => {
  const { provider } = judgeDefinitionSchema().anyOf[0].properties.llm.properties;
  expect(provider).toMatchObject({ description: "who serves the model", default: "openai" });
});

test("what is only a warning is no demand", () => {
  expect(ajv.validate("agent-latest", { name: "a", ai: { options: { temperature: "hot" } } })).toBe(true);
  expect(ajv.validate("agent-latest", { name: "a", model: { temperature: "hot" } })).toBe(false);
});

test("an unknown schema is refused", () => {
  expect(() => recipeSchema("skill")).toThrow(UsageError);
});
