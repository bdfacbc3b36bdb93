// Text made to have the search for credentials read it again and again. A quadratic search would not end in time.

import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, MANIFEST } from "../support.js";

test.each([
  "key=${",
  "ab://",
  "ab://c@",
  "secret:'",
  "token=<a",
  "PRIVATE KEY-----",
  "cookie: ${ ",
  "ab ***",
  "--token ",
])("a megabyte of %s", (unit) => {
  const agent = `${AGENT}tols: []\n# ${unit.repeat(2 ** 20 / unit.length)}\n`;
  const report = checkRecipeFiles(snapshotOf({ "package.json": MANIFEST, "agents/agent.yaml": agent }));
  expect(report.diagnostics.map(({ code }) => code)).toEqual(["agent.key_unknown"]);
});
