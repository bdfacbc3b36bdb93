import { readFileSync } from "node:fs";
import glob from "fast-glob";
import { expect, test } from "vitest";
import { ROOT } from "../scripts/build/compile.js";
import { OPERATIONS } from "../scripts/fuzz/arguments.js";

test("the fuzzer tries every operation that a binding asks for", () => {
  const asked = glob
    .sync("bindings/**/*.ts", { cwd: ROOT, absolute: true, ignore: ["**/node_modules"] })
    .flatMap((path) => [...readFileSync(path, "utf8").matchAll(/\boperation: "([\w-]+)"/g)].map(([, name]) => name));
  expect(asked).toContain("rename");
  expect(asked.filter((name) => !OPERATIONS.includes(name))).toEqual([]);
});
