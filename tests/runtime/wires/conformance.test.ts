import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test } from "vitest";
import { createRecipeSession } from "../../../runtime/session.js";
import { hostConformanceCases } from "../../../runtime/test-utils/index.js";
import { keepToLoopback } from "./support/loopback.js";

keepToLoopback();

const cases = hostConformanceCases({ createSession: createRecipeSession });

describe("our own session", () => {
  for (const { name, run } of cases) test(name, run);
});

const given = (change) => (options) => createRecipeSession({ ...options, ...change(options) });
const giving = (change) => async (options) => {
  const handle = await createRecipeSession(options);
  return { ...handle, ...change(handle, options) };
};
const editing = (path, from, to) =>
  given(({ recipeDir }) => {
    writeFileSync(join(recipeDir, path), readFileSync(join(recipeDir, path), "utf8").replace(from, to));
  });
const withRuns = (change) =>
  giving(({ runs }) => ({ runs: new Proxy(runs, { get: (_, key) => change[key] ?? runs[key].bind(runs) }) }));

/** The start of a case's name, how the host is broken, the host, and what the case must say. */
const BROKEN = [
  ["makes a session", "drops the credentials", given(() => ({ credentials: undefined })), "ANTHROPIC_API_KEY"],
  ["makes a session", "hides the runs", giving(() => ({ runs: undefined })), "no run controller"],
  ["refuses a model", "has a key of its own", given(() => ({ env: { ANTHROPIC_API_KEY: "k" } })), "made a session"],
  ["refuses a required", "lets any server be", editing("package.json", "true", "false"), "made a session"],
  ["takes inline", "drops the bindings", given(() => ({ mcpBindings: undefined })), "has no endpoint"],
  ["takes inline", "changes env", given(({ env }) => void Object.assign(env, { PATH: "bin" })), "env was changed"],
  [
    "fails a run",
    "completes any run",
    withRuns({ start: async () => ({}), wait: async () => ({ status: "completed" }) }),
    "is completed",
  ],
  ["fails a run", "wedges", withRuns({ start: () => new Promise(() => {}) }), "took over"],
  ["sends the model", "replaces the prompt", given(() => ({ systemPrompt: () => "Be good." })), "prompt lacks"],
  [
    "sends the model",
    "loads every skill",
    given(({ recipeDir }) => ({ additionalSkillPaths: [join(recipeDir, "skills/spare")] })),
    "did not select",
  ],
  [
    "offers and runs only the tools",
    "adds a tool",
    editing("agents/agent.yaml", '"read"', '"read", "write"'),
    "unlisted tool write was run",
  ],
  [
    "offers and runs only the MCP",
    "has only the package's policy",
    editing("agents/agent.yaml", "find", "*"),
    "not select",
  ],
  [
    "offers and runs only the tools",
    "offers more",
    editing("agents/agent.yaml", '"read"', '"read", "ls"'),
    "was offered",
  ],
  ["gives a subagent", "has no agent tool", given(() => ({ runController: null })), "did not run"],
  [
    "gives a subagent",
    "gives all agents one prompt",
    editing("agents/helper.yaml", "of helper", "of agent"),
    "lacks its own instructions",
  ],
  [
    "takes no prompt",
    "reads AGENTS.md",
    given(({ cwd }) => ({ systemPrompt: (text) => text + readFileSync(join(cwd, "AGENTS.md"), "utf8") })),
    "Planted in AGENTS.md",
  ],
  [
    "takes no prompt",
    "reads the workspace's settings",
    given(({ cwd }) => ({
      settingsManager: SettingsManager.inMemory(JSON.parse(readFileSync(join(cwd, ".pi/settings.json"), "utf8"))),
    })),
    "settings.json was applied",
  ],
  ["gives bash", "merges process.env", given(({ env }) => ({ env: { ...process.env, ...env } })), "reached bash"],
  ["gives bash", "drops env", given(({ env }) => ({ env: { PATH: env.PATH } })), "did not reach bash"],
  [
    "tells extensions",
    "only calls Pi's dispose",
    giving(({ session }) => ({ dispose: async () => session.dispose() })),
    "sent 0 times",
  ],
  ["ends a turn", "does not abort", giving(() => ({ dispose: async () => {} })), "turn goes on"],
  [
    "ends a turn",
    "forgets the children",
    giving(({ session }) => ({ dispose: () => session.agent.abort() ?? session.waitForIdle() })),
    "subagent goes on",
  ],
];

test.each(BROKEN)('"%s…" fails on a host that %s', async (start, _fault, createSession, failure) => {
  const timeoutMs = failure === "took over" ? 3000 : undefined;
  const { run } = hostConformanceCases({ createSession }, { timeoutMs }).find(({ name }) => name.startsWith(start));
  await expect(run()).rejects.toThrow(failure);
});

test("every case has a broken host", () => {
  expect(cases.filter(({ name }) => !BROKEN.some(([start]) => name.startsWith(start)))).toEqual([]);
});
