// The component's public contract: what is shipped, and that the types of our bindings say the same as its schemas.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import {
  checkRecipeFiles,
  diffRecipeFiles,
  inspectFarmslotFiles,
  inspectRecipeFiles,
  listRecipeSuggestions,
  RecipeResolutionError,
  resolveRecipeFiles,
} from "recipe-check";
import ts from "typescript";
import { expect, test } from "vitest";
import { loadCases } from "../conformance-tests/cases.js";
import { ROOT } from "../scripts/build/compile.js";
import { COMPONENT } from "../scripts/build/component.js";
import { loadResultTypes } from "../scripts/build/python-types.js";
import { ensurePython } from "../scripts/setup/python.js";

const shipped = (name) => readFileSync(`${ROOT}dist/${name}`);
const SCHEMAS = Object.fromEntries(
  ["snapshot", "options", "report"].map((name) => [name, JSON.parse(shipped(`schemas/${name}.json`).toString())]),
);
const POLICY_SCHEMA = JSON.parse(shipped("schemas/policy.json").toString());

// An outline is what a schema and a type can both say: a name for a scalar, the sorted choices joined by "|", a list
// of one outline, or an object of outlines, in which "?" ends an optional key and "*" stands for any.

function outlineOfSchema(schema, root = schema) {
  if (schema.$ref) return outlineOfSchema(root.definitions[schema.$ref.split("/").at(-1)], root);
  if (schema.enum)
    return schema.enum
      .filter((choice) => choice !== null)
      .sort()
      .join("|");
  if (schema.anyOf) return outlineOfSchema(schema.anyOf[0], root);
  if (schema.items) return [outlineOfSchema(schema.items, root)];
  if (schema.type !== "object") return [schema.type].flat()[0].replace("integer", "number");
  if (Object.keys(schema.properties ?? {}).length === 0)
    return { "*": outlineOfSchema(schema.additionalProperties, root) };
  const entries = Object.entries(schema.properties);
  return Object.fromEntries(
    entries.map(([key, value]) => [schema.required?.includes(key) ? key : `${key}?`, outlineOfSchema(value, root)]),
  );
}

function outlineOfType(checker, given) {
  const type = given.getNonNullableType();
  const choices = type.isUnion() ? type.types : [type];
  if (choices.every((choice) => choice.isStringLiteral()))
    return choices
      .map(({ value }) => value)
      .sort()
      .join("|");
  // Of several forms, the first stands for all.
  if (type.isUnion() && !(type.flags & ts.TypeFlags.Boolean)) {
    const scalars = choices.filter((choice) => !(choice.flags & ts.TypeFlags.Object));
    return scalars
      .map((choice) => choice.value ?? checker.typeToString(choice))
      .sort()
      .join("|");
  }
  if (checker.isArrayType(type)) return [outlineOfType(checker, type.getNumberIndexType())];
  if (!(type.flags & ts.TypeFlags.Object)) return checker.typeToString(type);
  if (type.getStringIndexType()) return { "*": outlineOfType(checker, type.getStringIndexType()) };
  return Object.fromEntries(
    type
      .getProperties()
      .map((property) => [
        property.flags & ts.SymbolFlags.Optional ? `${property.name}?` : property.name,
        outlineOfType(checker, checker.getTypeOfSymbol(property)),
      ]),
  );
}

test("the package has the component, and a world with only the public export", () => {
  expect(shipped("recipe-check.wasm").equals(readFileSync(COMPONENT))).toBe(true);
  const wit = shipped("checker.wit").toString();
  expect(wit).toMatch(/^package recipe-check:checker@\d+\.\d+\.\d+;/);
  expect(wit.match(/^ *export .*/gm)).toEqual([
    "  export check: func(snapshot: string, options: string) -> result<string, string>;",
  ]);
});

test("the snapshot, the options and the Report of every case fit their schemas", () => {
  const ajv = new Ajv({ allowUnionTypes: true });
  const closed = JSON.parse(JSON.stringify(SCHEMAS), (_key, value) =>
    value?.properties ? { ...value, additionalProperties: false } : value,
  );
  const [isSnapshot, areOptions, isReport] = Object.values(closed).map((schema) => ajv.compile(schema));
  for (const { title, snapshot, options } of loadCases()) {
    const fits = [isSnapshot(snapshot), areOptions(options), isReport(checkRecipeFiles(snapshot, options))];
    expect.soft(fits, title).toEqual([true, true, true]);
  }
});

test("the policy of every case fits its schema, and a misspelt one does not", () => {
  const isPolicy = new Ajv().compile(POLICY_SCHEMA);
  const policies = loadCases().flatMap(({ options }) => (typeof options.policy === "object" ? [options.policy] : []));
  expect(policies.length).toBeGreaterThan(20);
  expect(policies.filter((policy) => !isPolicy(policy))).toEqual([]);
  expect(isPolicy({ tools: { denied: ["bash"] } })).toBe(false);
});

test.each(["profile", "edition", "kind"])("the schema of the options has the core's choices of %s", (name) => {
  const choices = SCHEMAS.options.properties[name].enum.map((choice) => JSON.stringify(choice));
  const listed = `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`;
  expect(() => checkRecipeFiles({ files: [] }, { [name]: 1 })).toThrow(`the ${name} must be the string ${listed}`);
});

test("the TypeScript types say what the schemas say", () => {
  const path = `${ROOT}bindings/shared/types.ts`;
  const program = ts.createProgram([path], { strict: true, types: [], lib: ["lib.es5.d.ts"] });
  const checker = program.getTypeChecker();
  const exported = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path)));
  for (const [name, schema] of Object.entries({ ...SCHEMAS, policy: POLICY_SCHEMA })) {
    const symbol = exported.find((each) => each.name.toLowerCase() === name);
    expect(outlineOfType(checker, checker.getDeclaredTypeOfSymbol(symbol)), name).toEqual(outlineOfSchema(schema));
  }
});

test("the Python types say what the schemas say", () => {
  const outlines = JSON.parse(execFileSync(ensurePython(), [`${ROOT}tests/outline_types.py`], { encoding: "utf8" }));
  const expected = Object.fromEntries(Object.entries(SCHEMAS).map(([name, schema]) => [name, outlineOfSchema(schema)]));
  // Python has one class for a place, so its type does not say that these always have a span.
  const [{ path, span }] = expected.report["redact?"];
  expected.report["redact?"] = [{ path, "span?": span }];
  expect(outlines).toEqual(expected);
});

/** Where a value is not what its type says, as paths. */
function misfits(checker, given, value, path) {
  const type = given.getNonNullableType();
  if (value == null) return type === given ? [`${path} is missing`] : [];
  if (type.isUnion()) {
    const attempts = type.types.map((choice) => misfits(checker, choice, value, path));
    return attempts.some((found) => found.length === 0) ? [] : attempts[0];
  }
  const unless = (fits) => (fits ? [] : [`${path} is not ${checker.typeToString(type)}`]);
  if (type.isLiteral()) return unless(value === type.value);
  if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection)))
    return unless([typeof value, `${value}`].includes(checker.typeToString(type)));
  if (typeof value !== "object" || checker.isArrayType(type) !== Array.isArray(value)) return unless(false);
  if (Array.isArray(value)) return value.flatMap((item) => misfits(checker, type.getNumberIndexType(), item, path));
  return [...new Set([...Object.keys(value), ...type.getProperties().map(({ name }) => name)])].flatMap((key) => {
    const property = type.getProperty(key);
    const declared = property ? checker.getTypeOfSymbol(property) : type.getStringIndexType();
    return declared ? misfits(checker, declared, value[key], `${path}.${key}`) : [`${path}.${key} has no type`];
  });
}

test("the core's answers for the cases have the fields of their types, and no others", () => {
  const { checker, results } = loadResultTypes();
  const found = new Set();
  const seen = new Set();
  for (const { title, snapshot, options } of loadCases()) {
    if (title.startsWith("limits/") || ["pi-package", "pi-project", "template"].includes(options.kind)) continue;
    const calls =
      options.kind === "farmslot"
        ? { FarmslotInspection: () => [inspectFarmslotFiles(snapshot)] }
        : {
            Inspection: () => [inspectRecipeFiles(snapshot, options)],
            Resolution: () => [resolveRecipeFiles(snapshot, { ...options, keys: true, subagentDepth: "host" })],
            RecipeDiff: () => [diffRecipeFiles(null, snapshot, { edition: options.edition })],
            Suggestion: () => listRecipeSuggestions(snapshot),
          };
    try {
      for (const [name, call] of Object.entries(calls)) {
        for (const answer of call()) {
          seen.add(name);
          for (const misfit of misfits(checker, results.get(name), JSON.parse(JSON.stringify(answer)), name))
            found.add(misfit);
        }
      }
    } catch (error) {
      if (!(error instanceof RecipeResolutionError)) throw error;
    }
  }
  expect([...found]).toEqual([]);
  expect(seen.size).toBe(5);
});
