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
