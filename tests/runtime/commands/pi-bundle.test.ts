import { cpSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { IS_FULL } from "../../../scripts/setup/sample.js";
import { folderWith, recipeWith } from "../support.js";
import { modelServer } from "../wires/support/model-server.js";
import { cli } from "./support.js";

const MANIFEST = { name: "probe", version: "1.0.0", description: "A probe.", pi: { extensions: ["extensions"] } };
const PROBE = `import { SessionManager } from "@earendil-works/pi-coding-agent";
import { SessionManager as Theirs } from "../node_modules/helper/index.js";
export default (pi) => pi.on("before_agent_start", (_, { sessionManager }) => {
  Error.stackTraceLimit = 50;
  const isBundled = new Error().stack.includes("/dist/bundle/");
  console.log(JSON.stringify({ isBundled, isOnePi: SessionManager === Theirs && sessionManager instanceof Theirs }));
});`;
const FORMATS = {
  "extensions/probe.ts": `import { Value } from "typebox/value"; import "../lib/formats.js";
    export default () => console.log("accepts", Value.Check({ type: "string", format: "sku" }, "no"));`,
  "lib/formats.js": `import Format from "typebox/format"; Format.Set("sku", (text) => text.startsWith("SKU"));`,
};

async function run(recipe, options = {}) {
  const { baseUrl } = await modelServer("openai", () => ({ text: "Hello." }));
  const { code, stderr } = await cli(["run", recipe, "-p", "Go.", "--base-url", baseUrl, "--model", "a"], options);
  expect(code, stderr).toBe(0);
  return stderr;
}

test.each([
  ["runs on Pi's bundle", {}, { typebox: "*" }, true],
  ["keeps to Pi's library when Node preloads a module", { NODE_OPTIONS: "--import=data:text/javascript,0" }, {}, false],
  ["keeps to Pi's library when the recipe needs another package", {}, { helper: "1.0.0" }, false],
])("the command %s, and a package gets the same Pi", async (_, env, dependencies, isBundled) => {
  const recipe = recipeWith(
    { agent: { tools: [] } },
    {
      "package.json": JSON.stringify({ ...MANIFEST, dependencies }),
      "package-lock.json": "{}",
      "extensions/probe.ts": PROBE,
      "node_modules/helper/package.json": '{"name": "helper", "type": "module", "exports": "./index.js"}',
      "node_modules/helper/index.js": 'export { SessionManager } from "@earendil-works/pi-coding-agent";',
    },
  );
  symlinkSync(resolve("node_modules/@earendil-works"), join(recipe, "node_modules/@earendil-works"));
  expect(await run(recipe, { env })).toContain(JSON.stringify({ isBundled, isOnePi: true }));
});

test("a file of typebox that Pi does not lend shares its state with the rest", async () => {
  expect(await run(recipeWith({ agent: { tools: [] } }, FORMATS))).toContain("accepts false");
});

test.runIf(IS_FULL)("it does so too where Pi has another copy of typebox, as in a global install", async () => {
  const home = folderWith();
  mkdirSync(join(home, "node_modules"));
  for (const path of ["dist", "package.json", "node_modules/typebox"])
    cpSync(path, join(home, path), { recursive: true });
  for (const name of readdirSync("node_modules").filter((name) => name !== "typebox"))
    symlinkSync(resolve("node_modules", name), join(home, "node_modules", name));
  const command = join(home, "dist/cli.cjs");
  expect(await run(recipeWith({ agent: { tools: [] } }, FORMATS), { command })).toContain("accepts false");
});
