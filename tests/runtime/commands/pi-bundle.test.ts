import { symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { recipeWith } from "../support.js";
import { modelServer } from "../wires/support/model-server.js";
import { cli } from "./support.js";

const MANIFEST = { name: "probe", version: "1.0.0", description: "A probe.", pi: { extensions: ["extensions"] } };
const PROBE = `import { SessionManager } from "@earendil-works/pi-coding-agent";
import { SessionManager as Theirs } from "helper";
export default (pi) => pi.on("before_agent_start", (_, { sessionManager }) => {
  Error.stackTraceLimit = 50;
  const isBundled = new Error().stack.includes("/dist/bundle/");
  console.log(JSON.stringify({ isBundled, isOnePi: SessionManager === Theirs && sessionManager instanceof Theirs }));
});`;

test.each([
  ["runs on Pi's bundle", {}, true],
  ["keeps to Pi's library when Node preloads a module", { NODE_OPTIONS: "--import=data:text/javascript,0" }, false],
])("the command %s, and a recipe's dependency gets the same Pi", async (_, env, isBundled) => {
  const model = await modelServer("openai", () => ({ text: "Hello." }));
  const recipe = recipeWith(
    { agent: { tools: [] } },
    {
      "package.json": JSON.stringify({ ...MANIFEST, dependencies: { helper: "1.0.0" } }),
      "package-lock.json": "{}",
      "extensions/probe.ts": PROBE,
      "node_modules/helper/package.json": '{"name": "helper", "type": "module", "exports": "./index.js"}',
      "node_modules/helper/index.js": 'export { SessionManager } from "@earendil-works/pi-coding-agent";',
    },
  );
  symlinkSync(resolve("node_modules/@earendil-works"), join(recipe, "node_modules/@earendil-works"));
  const { code, stderr } = await cli(["run", recipe, "-p", "Go.", "--base-url", model.baseUrl, "--model", "a"], {
    env,
  });
  expect([code, stderr]).toEqual([0, expect.stringContaining(JSON.stringify({ isBundled, isOnePi: true }))]);
});
