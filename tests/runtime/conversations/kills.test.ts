import { fork } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { readConversation } from "../../../runtime/session.js";
import { IS_FULL, sampleSize } from "../../../scripts/setup/sample.js";
import { folderWith } from "../support.js";
import { call, delegate, orders, shop, user, YES } from "./support.js";

const CANCEL = call("cancel", { id: 7 });

function spawnDoomed(place, given) {
  const { recipeDir, sessionFile, cwd, server } = place;
  const mcpBindings = server && { servers: [{ id: "orders", url: server.url }] };
  const options = { recipeDir, sessionFile, cwd, mcpBindings, ask: [server ? "orders.cancel_*" : "cancel"] };
  const child = fork(join(import.meta.dirname, "doomed.mjs"), [JSON.stringify({ options, ...given })], {
    execArgv: [],
    // A killed process leaves its temporary folders behind.
    env: { ...process.env, TMPDIR: folderWith() },
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  onTestFinished(() => void child.kill("SIGKILL"));
  const ended = Promise.all([text(child.stdout), once(child, "exit")]);
  return { child, done: ended.then(([output, [, signal]]) => signal ?? JSON.parse(output)) };
}

/** As a host would after a restart: answers what is pending, goes on with the turn, and then takes a new prompt. */
async function recover(place) {
  const handle = await place.start(() => "Done.");
  const [request] = handle.pending();
  const hasBegun = handle.session.messages.some(({ role }) => role === "user");
  if (hasBegun) expect(await handle.resume(request?.id, YES)).toMatchObject({ status: "finished" });
  expect(await handle.prompt("And now?")).toMatchObject({ status: "finished", text: "Done." });
  await handle.dispose();
  const seen = handle.model.requests.flatMap(({ messages }) => messages);
  const calls = seen
    .flatMap(({ content }) => (Array.isArray(content) ? content : []))
    .filter(({ type }) => type === "toolCall");
  const results = seen.filter(({ role }) => role === "toolResult");
  expect(results.map(({ toolCallId }) => toolCallId)).toEqual(calls.map(({ id }) => id));
  // A child that had finished sends no further request.
  const ofChildren = readConversation(place.sessionFile).runs.flatMap(({ messages }) => messages);
  const told = [...results, ...ofChildren.filter(({ role }) => role === "toolResult")]
    .map(({ content }) => content[0]?.text)
    .join();
  expect(told).not.toMatch(/not answered yet|has not been completed/);
  return told;
}

const SCENES = {
  "the root pauses": { make: async () => shop(), script: () => [{ tools: [CANCEL, call("look")] }, "Done."] },
  "the root asks in a dialog": { make: async () => shop(), script: () => [CANCEL, "Done."], inDialog: true },
  "a child pauses": { make: async () => shop(), script: () => [delegate(), CANCEL, "Done.", "Done."] },
  "an MCP tool pauses": { make: () => orders("tools"), script: ({ use }) => [use("cancel_order", 7), "Done."] },
  "a shell's MCP call pauses": { make: () => orders("cli"), script: ({ use }) => [use("cancel_order", 7), "Done."] },
};
const runsIn = (place) => place.server?.calls.length ?? place.cancel.mock.calls.length;

test.each(Object.keys(SCENES).slice(0, sampleSize(1, 5)))(
  "a file cut at any line, or within it, where %s",
  async (name) => {
    const { make, script, inDialog } = SCENES[name];
    const place = await make();
    const whole = await place.start(script(place), { uiContext: inDialog && user("Approve") });
    const { pending } = await whole.prompt("Go.");
    if (pending) await whole.resume(pending[0].id, YES);
    await whole.dispose();
    const file = readFileSync(place.sessionFile, "utf8");
    const started = file.indexOf("\n", file.lastIndexOf('"state":"started"', file.search(/"text":"[^"]*Cancelled 7/)));
    const ends = [...file.matchAll(/\n/g)].flatMap(({ index }) =>
      IS_FULL ? [index - 9, index, index + 1] : [index - 9],
    );
    for (const end of ends.filter((each) => each > file.indexOf('"role":"user"'))) {
      writeFileSync(place.sessionFile, file.slice(0, end));
      const before = runsIn(place);
      await recover(place);
      expect(runsIn(place) - before, file.slice(end - 300, end)).toBeLessThanOrEqual(end >= started ? 0 : 1);
      expect(readFileSync(place.sessionFile, "utf8").startsWith(file.slice(0, end))).toBe(true);
    }
  },
);

/** Gives nothing if the process came to its end before that step. */
async function killAndRecover({ make, script, inDialog }, killAt) {
  const place = await make();
  const effects = join(folderWith({ effects: "" }), "effects");
  const ending = await spawnDoomed(place, { killAt, script: script(place), inDialog, effects }).done;
  const runs = () => runsIn(place) + readFileSync(effects).length;
  if (ending !== "SIGKILL") {
    expect([ending.ending, runs()]).toEqual(["finished", 1]);
    return undefined;
  }
  const told = await recover(place);
  expect(runs(), `step ${killAt}`).toBeLessThanOrEqual(1);
  if (runs() === 1) expect(told, `step ${killAt}`).toMatch(/Cancelled 7|unknown whether/);
  else expect(told, `step ${killAt}`).not.toContain("Cancelled");
  return { runs: runs(), isUnknown: told.includes("unknown whether") };
}

test.runIf(IS_FULL)(
  "killed just after the tool has had its effect, the model is told that this is unknown",
  async () => {
    expect(await killAndRecover(SCENES["the root asks in a dialog"], 8)).toEqual({ runs: 1, isUnknown: true });
  },
);

test.runIf(IS_FULL).each(Object.keys(SCENES))("killed at each step, where %s", { timeout: 1_800_000 }, async (name) => {
  const outcomes = [];
  for (;;) {
    const outcome = await killAndRecover(SCENES[name], outcomes.length + 1);
    if (!outcome) break;
    outcomes.push(outcome);
  }
  console.log(`${name}: ${outcomes.length} kills`);
  expect(outcomes).toContainEqual({ runs: 1, isUnknown: true });
  expect(outcomes).toContainEqual({ runs: 1, isUnknown: false });
});

test.runIf(IS_FULL)("of four processes that answer at once, one runs the call", { repeats: 2 }, async () => {
  const place = shop();
  await (await place.start([CANCEL])).prompt("Go.");
  const effects = join(folderWith({ effects: "" }), "effects");
  const all = Array.from({ length: 4 }, () => spawnDoomed(place, { script: ["Done."], effects, onlyAnswers: true }));
  await Promise.all(all.map(({ child }) => once(child, "message")));
  for (const { child } of all) child.send("go");
  const endings = (await Promise.all(all.map(({ done }) => done))).map(({ ending }) => ending);
  expect(endings.sort()).toEqual([...Array(3).fill("conversation_busy"), "finished"]);
  expect(readFileSync(effects, "utf8")).toBe("x");
});
