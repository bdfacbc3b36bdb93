import {
  chmodSync,
  cpSync,
  existsSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { checkRecipe } from "recipe-check";
import { describe, expect, test } from "vitest";
import { JOURNAL, writeJournal } from "../../apps/cli/recipes/journal.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { AGENT, folderWith, ROOT, recipe, run, writeFiles } from "../support.js";

const DATED = {
  "package.json": '{"name": "demo", "description": "Demo.", "pi": {"agents": ["agents"]}}',
  "agents/agent.yaml": "name: agent\ndescription: Leads.\nmodel: {name: openai/gpt-5}\ntools: [read]\nprompt: Lead.\n",
};
const FIXABLE = { ...recipe(".", "tools: [read, read]\n"), "agents/b.yaml": "name: b\nfrom: agent\ntools: read\n" };
const WRITES = [
  ["migrate", DATED, ["migrate", "--edition=0.13"]],
  ["--fix", FIXABLE, ["--fix"]],
  ["init", {}, ["init"]],
  [
    "init --template",
    { ...recipe("../t"), "../t/logo.png": Buffer.from([0x89, 0xff, 0]) },
    ["init", "--template=../t"],
  ],
];

/** At full size a write is killed at every step. */
const STRIDE = sampleSize(3, 1);

/** A folder of the same name each time, since `init` names the recipe after it. */
function folder(files) {
  const root = join(folderWith({ "demo/notes.txt": "Mine." }), "demo");
  writeFiles(root, files);
  return root;
}

function contents(root) {
  const entries = readdirSync(root, { recursive: true }).map((path) => [path, join(root, path)]);
  return Object.fromEntries(entries.map(([path, at]) => [path, statSync(at).isFile() && readFileSync(at, "utf8")]));
}

function meddle(root, args, step, action) {
  const node = ["--require", join(ROOT, "tests/cli/fixtures/meddle.cjs")];
  const outcome = run(root, args, { node, env: { MEDDLE: `${step} ${action}` } });
  return { ...outcome, isReached: outcome.stderr.includes("meddled") };
}

describe.each(WRITES)("%s", { timeout: 300_000 }, (_, files, args) => {
  function bothStates() {
    const root = folder(files);
    const old = contents(root);
    expect(run(root, args).status).toBe(0);
    expect(contents(root)).not.toEqual(old);
    return { old, next: contents(root) };
  }

  test("killed at each step, it leaves the old recipe after the next command, and nothing valid before", () => {
    const { old, next } = bothStates();
    let step = 1;
    for (; ; step += STRIDE) {
      const root = folder(files);
      if (!meddle(root, args, step, "SIGKILL").isReached) break;
      if (checkRecipe(root).valid) expect([old, next]).toContainEqual(contents(root));
      run(root, []);
      expect(contents(root), `step ${step}`).toEqual(old);
    }
    expect(step).toBeGreaterThan(10);
  });

  test("after a kill, the same command does the whole work", () => {
    const root = folder(files);
    meddle(root, args, 9, "SIGKILL");
    expect(run(root, args)).toMatchObject({ status: 0, stderr: expect.stringContaining("undid a write") });
    expect(contents(root)).toEqual(bothStates().next);
  });

  test("Ctrl-C ends it once all is written", () => {
    const root = folder(files);
    expect(meddle(root, args, 8, "SIGINT")).toMatchObject({ isReached: true, status: null });
    expect(contents(root)).toEqual(bothStates().next);
  });

  test.each([3, 10])("a full disk at step %i changes nothing", (step) => {
    const root = folder(files);
    const old = contents(root);
    expect(meddle(root, args, step, "ENOSPC")).toMatchObject({ isReached: true, status: 2 });
    expect(contents(root)).toEqual(old);
  });
});

function cutShort() {
  const root = folder(FIXABLE);
  meddle(root, ["--fix"], 11, "SIGKILL");
  expect(existsSync(join(root, JOURNAL))).toBe(true);
  return root;
}

test("the undoing can be killed at each step too", { timeout: 300_000 }, () => {
  let step = 1;
  for (let isReached = true; isReached; step += STRIDE) {
    const root = cutShort();
    ({ isReached } = meddle(root, [], step, "SIGKILL"));
    run(root, []);
    expect(contents(root), `step ${step}`).toEqual(contents(folder(FIXABLE)));
  }
  expect(step).toBeGreaterThan(5);
});

test("an edit made after the kill is not overwritten", () => {
  const root = cutShort();
  writeFileSync(join(root, "agents/agent.yaml"), `${AGENT}description: Edited.\n`);
  const left = contents(root);
  expect(run(root, [])).toMatchObject({ status: 2, stderr: expect.stringContaining("has changed since") });
  expect(contents(root)).toEqual(left);
});

test("a journal that was copied in is reported, and never acted on", () => {
  const copy = folderWith();
  cpSync(cutShort(), copy, { recursive: true, preserveTimestamps: true });
  chmodSync(join(copy, JOURNAL), 0o600);
  writeFiles(copy, recipe(".", "skills: [a, a]\n"));
  const given = contents(copy);
  expect(run(copy, [])).toMatchObject({ status: 1, stdout: expect.stringContaining("package.write_unfinished") });
  expect(run(copy, ["--fix"]).status).toBe(2);
  expect(contents(copy)).toEqual(given);
});

test.each(["../outside", "link", "up/outside", ".git/config", "node_modules/a.js"])(
  "not even a journal of this folder has %s written",
  (path) => {
    const root = folder({ ...recipe(), "../outside": "new", ".git/config": "new", "node_modules/a.js": "new" });
    symlinkSync("../outside", join(root, "link"));
    symlinkSync("..", join(root, "up"));
    writeJournal(root, { changes: [{ path, original: "old", content: "new" }], folders: [] });
    const journal = join(root, JOURNAL);
    writeFileSync(journal, readFileSync(journal, "utf8").replace(/"writer":\d+/, '"writer":0'));
    expect(run(root, []).status).toBe(2);
    expect(readFileSync(join(root, path), "utf8")).toBe("new");
  },
);

test("a full disk leaves an earlier record whole", () => {
  const root = folder(recipe());
  const args = ["--save-report", "record.json"];
  run(root, args);
  const old = contents(root);
  expect(meddle(root, args, 2, "ENOSPC")).toMatchObject({ isReached: true, status: 2 });
  expect(contents(root)).toEqual(old);
});
