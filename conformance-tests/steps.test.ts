// A directory is supplied in steps to one operation, which must answer as it does for the snapshot.

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { CORE_MODULE } from "../scripts/build/component.js";
import { BareCore } from "../scripts/fuzz/bare-core.js";
import { filesOf } from "../scripts/fuzz/fuzzer.js";
import { record, supplyInSteps } from "../scripts/fuzz/steps.js";
import { snapshotOf } from "../scripts/setup/files.js";
import { sampleOf } from "../scripts/setup/sample.js";
import { loadCases } from "./cases.js";

const core = new BareCore(new WebAssembly.Module(readFileSync(CORE_MODULE)));
const json = (value) => Buffer.from(JSON.stringify(value));

function opening(operation, kind, options = {}) {
  return Buffer.concat([record("Q", operation, json({ unsafe: true })), record(kind, ".", json(options))]);
}

function atOnce(operation, files, options?) {
  const records = files.map(({ kind, path, body }) => record(kind, path, body));
  return core.call(Buffer.concat([opening(operation, "O", options), ...records])).reply.toString();
}

function inSteps(operation, files, options?) {
  return supplyInSteps(core, opening(operation, "R", options), files);
}

// A disk has one spelling of each path, and the limits on paths count only what is listed.
const isOnDisk = ({ path }) => path.split("/").every((name) => !/^\.{0,2}$|\\|^\s|\s$/.test(name));
const cases = sampleOf(loadCases(), 4).filter(
  ({ title, snapshot }) => snapshot.files.every(isOnDisk) && !title.startsWith("limits/paths"),
);

test.each(["check", "fix", "resolve", "migrate", "inventory"])(
  "%s asks for each path once, and answers the same",
  (operation) => {
    for (const { title, snapshot, options } of cases) {
      const files = filesOf(snapshot);
      const { reply, asked } = inSteps(operation, files, options);
      expect.soft(reply.toString(), title).toBe(atOnce(operation, files, options));
      expect.soft(asked, title).toEqual([...new Set(asked)]);
    }
  },
);

const SOUND = filesOf(
  snapshotOf({ "package.json": '{"name": "a", "pi": {}}', "agents/agent.yaml": "name: agent\nai: {model: a/b}\n" }),
);

test("an operation that was given up leaves no trace", () => {
  const expected = atOnce("check", SOUND);
  const begun = core.call(Buffer.concat([opening("fix", "R"), record("D", ""), record("P", "package.json")]));
  expect(JSON.parse(begun.reply.toString()).wants.files).toEqual(["package.json"]);
  expect(atOnce("check", SOUND)).toBe(expected);
  const { reply } = core.call(record("T", "package.json", json({})));
  expect(JSON.parse(reply.toString())).toEqual({ refused: "the request is malformed" });
});

test.each([
  ["a Latin-1 letter", [0xe9, 0x20]],
  ["an overlong form", [0xc0, 0xaf]],
  ["a surrogate", [0xed, 0xa0, 0x80]],
  ["a code point past Unicode", [0xf4, 0x90, 0x80, 0x80]],
  ["half a sequence", [0xe2, 0x82]],
])("%s reaches no parser", (_name, bytes) => {
  const bad = Buffer.from(bytes);
  const [manifest, agent] = SOUND;
  const files = [manifest, { ...agent, body: Buffer.concat([agent.body, Buffer.from(`# ${"é".repeat(40)}`), bad]) }];
  expect(JSON.parse(atOnce("check", files)).ok.diagnostics).toMatchObject([
    { message: expect.stringContaining("not UTF-8") },
  ]);

  const snapshot = Buffer.concat([Buffer.from('{"files": [{"path": "a'), bad, Buffer.from('"}]}')]);
  const { reply } = core.call(Buffer.concat([opening("check", "O"), record("S", "", snapshot)]));
  expect(JSON.parse(reply.toString())).toEqual({ refused: "the snapshot is not UTF-8" });
});
