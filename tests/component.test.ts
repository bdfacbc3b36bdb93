// The component, and how JavaScript keeps it usable.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { componentWit, parse } from "@bytecodealliance/jco-transpile/wasm-tools";
import fc from "fast-check";
import { checkRecipeFiles } from "recipe-check";
import { expect, onTestFinished, test } from "vitest";
import { Core } from "../bindings/shared/core.js";
import { loadCases } from "../conformance-tests/cases.js";
import { recipeOf } from "../scripts/bench/recipes.js";
import { ROOT } from "../scripts/build/compile.js";
import { COMPONENT, CORE_MODULE } from "../scripts/build/component.js";
import { sampleSize } from "../scripts/setup/sample.js";

test("the component exports two functions and imports nothing", async () => {
  const world = await componentWit(readFileSync(COMPONENT));
  expect(world.match(/\b(?:import|export) [\w-]+/g).sort()).toEqual(["export binary", "export check"]);
  expect(WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(`${ROOT}dist/core.wasm`)))).toEqual([]);
});

test("the Python package carries the same component, under the same version", () => {
  const folder = `${ROOT}bindings/python-shim/src/recipe_check`;
  const { version } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
  expect(readFileSync(`${folder}/recipe-check.wasm`).equals(readFileSync(COMPONENT))).toBe(true);
  expect(readFileSync(`${folder}/__init__.py`, "utf8")).toContain(`__version__ = "${version}"`);
});

/** Stands in for the core, which no known input traps. It counts its calls, and traps on a request that ends in "!". */
const TRAPPING_CORE = String.raw`(module
  (memory (export "memory") 100)
  (data (i32.const 0) "\08\00\00\00\08\00\00\00{\"ok\":0}")
  (func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (i32.const 16))
  (func (export "binary") (param i32) (param $length i32) (result i32)
    (if (i32.eq (i32.load8_u offset=15 (local.get $length)) (i32.const 0x21)) (then unreachable))
    (i32.store8 (i32.const 14) (i32.add (i32.load8_u (i32.const 14)) (i32.const 1)))
    (i32.const 0))
  (func (export "check") (param i32 i32 i32 i32) (result i32) unreachable)
  (func (export "cabi_post_binary") (export "cabi_post_check") (param i32)))`;

async function countingCall() {
  const core = new Core(new WebAssembly.Module(await parse(TRAPPING_CORE)));
  return (content) => core.on({ files: [{ path: "a", content }] })({ operation: "check" });
}

test("a trap costs one call", async () => {
  const call = await countingCall();
  expect(["a", "a"].map(call)).toEqual([1, 2]);
  expect(() => call("!")).toThrow(WebAssembly.RuntimeError);
  expect(["a", "a"].map(call)).toEqual([1, 2]);
});

test("an instance is dropped once it has needed much memory, however short the request was", () => {
  const core = new Core(new WebAssembly.Module(readFileSync(CORE_MODULE)));
  const { Instance } = WebAssembly;
  let made = 0;
  const construct = (_, args) => ++made && new Instance(...args);
  WebAssembly.Instance = new Proxy(Instance, { construct });
  onTestFinished(() => Object.assign(WebAssembly, { Instance }));
  const instancesAfter = (snapshot) => core.on(snapshot)({ operation: "check" }) && made;
  const longProse = recipeOf({ "SYSTEM.md": "é ".repeat(2 << 20) });
  const manyValues = recipeOf({
    "agents/a.yaml": `a: [${"[a],".repeat(240_000)}]`,
    "agents/b.yaml": `a: [${"[a],".repeat(240_000)}]`,
  });
  expect([recipeOf({}), longProse, manyValues, recipeOf({})].map(instancesAfter)).toEqual([1, 1, 1, 2]);
});

test("one call never affects the next", () => {
  const check = ({ snapshot, options }) => JSON.stringify(checkRecipeFiles(snapshot, options));
  const cases = loadCases().map((each) => ({ ...each, first: check(each) }));
  const orders = fc.sample(fc.shuffledSubarray(cases, { minLength: cases.length }), {
    seed: 1,
    numRuns: sampleSize(1, 5),
  });
  for (const each of orders.flat()) expect(check(each), each.title).toBe(each.first);
});

test("memory is flat over 100,000 calls", () => {
  const script = `
    import { checkRecipeFiles } from "recipe-check";
    const files = [{ path: "package.json", content: '{"pi": {}}' }, { path: "agents/a.yaml", content: "nme: a" }];
    function residentAfter(calls) {
      for (let i = 0; i < calls; i++) checkRecipeFiles({ files });
      gc();
      return process.memoryUsage.rss();
    }
    const warm = residentAfter(10_000);
    console.log(residentAfter(100_000) - warm);`;
  const flags = ["--expose-gc", "--max-semi-space-size=1", "--input-type=module", "--eval", script];
  expect(Number(execFileSync(process.execPath, flags, { cwd: ROOT }))).toBeLessThan(8 << 20);
});
