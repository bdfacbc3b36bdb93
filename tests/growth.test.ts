import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GROWTHS } from "../scripts/bench/growth.js";
import { agents, names } from "../scripts/bench/growth-shape.js";
import { range, recipeOf } from "../scripts/bench/recipes.js";
import { CORE_MODULE } from "../scripts/build/component.js";
import { BareCore } from "../scripts/fuzz/bare-core.js";

const core = new BareCore(new WebAssembly.Module(readFileSync(CORE_MODULE)));

// Nothing is freed during an operation, so memory counts the work too, and a busy machine does not change it.
test.each(GROWTHS)("$operation takes at most 12 times the memory for 10 times the $what", ({ count, make, shows }) => {
  const [small, large] = [make(count), make(10 * count)].map(({ snapshot, call }) => core.run(snapshot, call));
  const answer = JSON.stringify(JSON.parse(large.reply.toString()).ok);
  expect(answer).toMatch(shows);
  expect(answer).not.toContain("limit.");
  expect(large.used / small.used).toBeLessThan(12);
});

test("offering to create 5,000 agents does not try 3,000 patterns for each", () => {
  const patterns = [...range(3000, (i) => `agents/a${i}.y*ml`), "agents/agent.yaml"];
  const lead = `name: agent\nai: {model: a/b}\nsubagents: [${names("missing-", 5000)}]\n`;
  const snapshot = recipeOf({ ...agents(3000, () => "from: agent"), "agents/agent.yaml": lead }, { agents: patterns });
  const { reply, used } = core.run(snapshot, { operation: "actions", input: { path: "agents/agent.yaml" } });
  expect(JSON.parse(reply.toString()).ok.actions[0].creates).toBe("agents/missing-0.yaml");
  expect(used).toBeLessThan(2 ** 29);
});

test("rename passes over a long run of dots in the manifest", () => {
  const manifest = JSON.stringify({ name: "x", description: ".".repeat(100_000), pi: {} });
  const snapshot = recipeOf({ "package.json": manifest, "agents/base.yaml": "name: base\nfrom: agent\n" });
  const input = { path: "agents/base.yaml", line: 1, column: 8, name: "other" };
  const { ok } = JSON.parse(core.run(snapshot, { operation: "rename", input }).reply.toString());
  expect(ok.moves).toEqual([{ from: "agents/base.yaml", to: "agents/other.yaml" }]);
});

test("naming a recipe passes over a long run of slashes after its path", () => {
  const snapshot = recipeOf({ ".introspection/old.yaml": `name: old\npath: .${"/".repeat(100_000)}\n` });
  const { reply } = core.run(snapshot, { operation: "template-identity", input: { slug: "demo" } });
  expect(JSON.parse(reply.toString()).ok.map(({ path }) => path)).toEqual([".introspection/demo.yaml", "package.json"]);
});

test("rendering with given values suggests one of them for a misspelt placeholder", () => {
  const snapshot = recipeOf({ "SYSTEM.md.tmpl": "For {{ taem }}.\n" });
  const { reply } = core.run(snapshot, { operation: "template-render", input: { variables: { team: "support" } } });
  expect(JSON.parse(reply.toString()).refused).toContain('did you mean "team"?');
});
