import { readFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { RequestWriter } from "../bindings/shared/request.js";
import { loadCases } from "../conformance-tests/cases.js";
import { CORE_MODULE } from "../scripts/build/component.js";
import { BareCore } from "../scripts/fuzz/bare-core.js";
import { Fuzzer } from "../scripts/fuzz/fuzzer.js";
import { HOSTILE } from "../scripts/fuzz/hostile.js";
import { Random } from "../scripts/fuzz/random.js";
import { sampleSize } from "../scripts/setup/sample.js";

const MAX_MEMORY = 2 ** 30;
const shipped = new WebAssembly.Module(readFileSync(CORE_MODULE));

/** Only a script's own time-out can interrupt Wasm. */
const unlessItHangs = (action) => runInNewContext("action()", { action }, { timeout: 100_000 });

test.each(HOSTILE)("%s", (_name, code, make, options) => {
  const core = new BareCore(shipped);
  const request = new RequestWriter({ operation: "check", options });
  request.addSnapshot(make());
  const report = JSON.parse(unlessItHangs(() => core.call(request.take()).reply)).ok;
  expect(report.valid).toBe(code === "");
  if (code !== "") expect(report.diagnostics.map((diagnostic) => diagnostic.code)).toContain(code);
  expect(core.memorySize).toBeLessThan(MAX_MEMORY);
});

test("mutated requests give sound replies", () => {
  // `npm run fuzz` makes more trials, on a build with assertions.
  const fuzzer = new Fuzzer(shipped);
  const runAll = () => {
    for (let number = 0; number < sampleSize(2000, 10_000); number++) fuzzer.run(fuzzer.trial(number));
  };
  expect(() => unlessItHangs(runAll)).not.toThrow();
});

test("the order of calls on one instance changes no Report", () => {
  const cases = loadCases().filter(({ title }) => !title.startsWith("limits/"));
  const check = ({ snapshot, options }) => JSON.stringify(checkRecipeFiles(snapshot, options));
  const inOrder = cases.map(check);
  const random = new Random(1);
  for (let call = 0; call < sampleSize(1, 10) * cases.length; call++) {
    const index = random.below(cases.length);
    expect(check(cases[index]), cases[index].title).toBe(inOrder[index]);
  }
});
