import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { join } from "node:path";
import { runGraph } from "recipe-check/farmslot";
import { expect, onTestFinished, test, vi } from "vitest";
import { CLI } from "../../scripts/setup/cli.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { eventually, start } from "../support.js";
import { graph, readJson, sh, workspace } from "./support.js";

const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"];
const RUN = "farmslot run main.recipe.json --action-manifest core.action-manifest.json --artifacts-dir out".split(" ");
const STEPS = "outer.a middle.a inner.a inner.tidy middle.b middle.tidy outer.b outer.tidy".split(" ");

/** One that has ended may stay listed until its parent, here the system's first process, asks. */
function isRunning(pid) {
  try {
    process.kill(Number(pid), 0);
    return !(existsSync("/proc/self") && / Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8")));
  } catch {
    return false;
  }
}

async function expectNoProcess(root) {
  const pids = readFileSync(join(root, "pids"), "utf8").match(/\d+/g) ?? [];
  await eventually(() => expect(pids.filter(isRunning)).toEqual([]));
}

/** Each step leaves a process behind. The chosen one signals the engine, and outside a teardown never ends. */
function nested(chosen, signal) {
  const step = (name) => {
    const stop = `kill -s ${signal.slice(3)} $PPID${name.endsWith("tidy") ? "" : "; exec sleep 600"}`;
    return sh(`sleep 600 >/dev/null 2>&1 & echo $$ $! >> pids; echo ${name} >> log; ${name === chosen ? stop : ""}`);
  };
  const around = (name, ref) => {
    const rest = ref ? [{ action: "call", ref }, step(`${name}.b`)] : [];
    return graph([step(`${name}.a`), ...rest], { teardown: [step(`${name}.tidy`)] });
  };
  return workspace({
    "main.recipe.json": around("outer", "middle"),
    "recipe-library/recipes/middle.recipe.json": around("middle", "inner"),
    "recipe-library/recipes/inner.recipe.json": around("inner"),
  });
}

const trials = STEPS.flatMap((step, index) =>
  SIGNALS.slice(0, sampleSize(1, 3)).map((_, turn) => [SIGNALS[(index + turn) % 3], step]),
);

test.each(trials)("%s at %s: every teardown runs, innermost first, and no process is left", async (signal, step) => {
  const { root } = nested(step, signal);
  expect(await start(root, RUN).exit).toBe(128 + constants.signals[signal]);
  const begun = STEPS.slice(0, STEPS.indexOf(step) + 1);
  const owed = STEPS.filter((name) => name.endsWith("tidy") && begun.includes(name.replace("tidy", "a")));
  expect(readFileSync(join(root, "log"), "utf8").trim().split("\n")).toEqual([...new Set([...begun, ...owed])]);
  expect(readJson(root, "out/summary.json").status).toBe("fail");
  const teardowns = readJson(root, "out/trace.json").filter(({ nodeId }) => nodeId.endsWith("t1"));
  expect(teardowns.map(({ ok }) => ok)).toEqual(owed.map(() => true));
  await expectNoProcess(root);
});

test("the teardown runs though the signal came first, and is cut off in its turn", async () => {
  const stubborn = sh("trap '' TERM; sleep 600 & echo $$ $! >> pids; wait");
  const { root, main, options } = workspace({
    "main.recipe.json": graph([sh("true")], { teardown: [stubborn] }),
    pids: "",
  });
  const { status, trace } = await runGraph(main, { ...options, signal: AbortSignal.abort(), teardownMs: 300 });
  expect([status, ...trace.map((entry) => `${entry.nodeId} ${entry.error_code}`)]).toEqual([
    "fail",
    "n0 RECIPE_ABORTED",
    "t0 RECIPE_ABORTED",
  ]);
  await expectNoProcess(root);
});

test("a teardown that hangs leaves time for its caller's", async () => {
  const { main, options } = workspace({
    "main.recipe.json": graph(
      [
        { action: "wait", ms: 0 },
        { action: "call", ref: "inner" },
      ],
      { teardown: [{ action: "wait", ms: 0 }] },
    ),
    "recipe-library/recipes/inner.recipe.json": graph([], { teardown: [{ action: "wait", ms: 60_000 }] }),
  });
  const stop = new AbortController();
  const onEntry = ({ nodeId }) => {
    if (nodeId !== "n1/n0") return;
    stop.abort();
    vi.advanceTimersByTime(29_000);
  };
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const { trace } = await runGraph(main, { ...options, signal: stop.signal, onEntry });
  expect(trace.slice(2).map(({ nodeId, ok }) => `${nodeId} ${ok}`)).toEqual([
    "n1/t0 false",
    "n1 false",
    "t0 true",
    "t1 true",
  ]);
});

test("a terminal that closes still gets its teardown, its package and the exit code of SIGHUP", () => {
  const { root } = workspace({
    "main.recipe.json": graph([sh("touch up; sleep 600")], { teardown: [sh("touch tidy")] }),
  });
  // Node cannot open a terminal.
  const script = [
    "import os, pty, sys, time",
    "child, terminal = pty.fork()",
    "if child == 0: os.execv(sys.argv[1], sys.argv[1:])",
    "while not os.path.exists('up'): time.sleep(0.02)",
    "os.close(terminal)",
    "print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))",
  ].join("\n");
  const args = [process.execPath, CLI, ...RUN];
  expect(execFileSync("python3", ["-c", script, ...args], { cwd: root, encoding: "utf8", timeout: 60_000 })).toBe(
    "129\n",
  );
  expect([existsSync(join(root, "tidy")), readJson(root, "out/summary.json").status]).toEqual([true, "fail"]);
});

test("a timeout ends the whole group", async () => {
  const { root, main, options } = workspace({
    "main.recipe.json": graph([sh("sleep 600 & echo $! >> pids; wait", { timeout_ms: 300, allow_failure: true })]),
    pids: "",
  });
  expect((await runGraph(main, options)).trace[0].error).toMatch(/timed out/);
  await expectNoProcess(root);
});
