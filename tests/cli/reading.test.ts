// Files that are not UTF-8, and snapshots that spell their paths otherwise than a Report does.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, folderWith, MANIFEST, recipe, run } from "../support.js";

const latin1 = (text) => Buffer.from(text, "latin1");

test("a Latin-1 byte hides no fault of an extension", () => {
  const files = (sign) => ({
    "package.json": '{"name": "demo", "pi": {"extensions": ["a.ts"]}}',
    "agents/agent.yaml": latin1(`${AGENT}# ${sign}\n`),
    "a.ts": latin1(`// ${sign} 2024\nimport "./missing.ts";\n`),
  });
  const [damaged, clean] = ["©", "c"].map((sign) => JSON.parse(run(folderWith(files(sign)), ["--json"]).stdout));
  expect(clean.diagnostics).toHaveLength(2);
  expect(damaged.diagnostics).toEqual(clean.diagnostics);
});

test("--fix mends other files, and leaves the bytes of one that is not UTF-8", () => {
  const bytes = latin1("name: other\nfrom: agent\n# café\ntools: read\n");
  const root = folderWith({ ...recipe(".", "tools: read\n"), "agents/other.yaml": bytes });
  expect(run(root, ["--fix"]).stdout).toContain("saved as UTF-8");
  expect(readFileSync(join(root, "agents/other.yaml"))).toEqual(bytes);
  expect(readFileSync(join(root, "agents/agent.yaml"), "utf8")).toContain("tools: [read]");
});

test.each(["/agents/agent.yaml", "agents\\agent.yaml", "./agents//agent.yaml"])("the patch for %s", (path) => {
  const patchFor = (spelling) => {
    const input = JSON.stringify(snapshotOf({ "package.json": MANIFEST, [spelling]: `${AGENT}tools: read\n` }));
    return run(folderWith(), ["--snapshot", "-", "--diff"], { input }).stdout;
  };
  expect(patchFor(path)).toContain("-tools: read\n+tools: [read]");
  expect(patchFor(path)).toBe(patchFor("agents/agent.yaml"));
});

test("inspect shows each judge with its provider", () => {
  const root = folderWith({
    ...recipe(),
    "judges/a.yaml": "name: helpful\ninstructions: Right?\nllm: {model: gpt-5}\n",
  });
  expect(run(root, ["inspect"]).stdout).toMatch(/Judges\n +helpful +openai\/gpt-5, with OPENAI_API_KEY/);
});
