import { expect, test } from "vitest";
import { loadCatalogue } from "../scripts/generate/catalogue.js";
import { loadCases } from "./cases.js";

test("every code has a case", () => {
  const covered = new Set(loadCases().flatMap((each) => each.expect.map(({ code }) => code)));
  const codes = loadCatalogue().rules.map(({ code }) => code);
  expect(codes.filter((code) => !covered.has(code))).toEqual([]);
});
