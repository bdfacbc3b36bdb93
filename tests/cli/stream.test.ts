import { expect, test } from "vitest";
import { eventually, folderWith, jsonLines, run, snapshot, start } from "../support.js";

const STREAM = ["--snapshot", "-", "--format", "jsonl"];

test("each line gets its answer in order, and a bad one does not stop the rest", () => {
  const large = snapshot(`description: ${"é".repeat(200_000)}\n`);
  const text = `${snapshot()}\r\n{"files": 1}\n\n${snapshot("colour: red\n")}\nnot json\n`;
  const input = Buffer.concat([Buffer.from(text), Buffer.from([0xff, 0x0a]), Buffer.from(large)]);
  const { status, stdout, stderr } = run(folderWith(), STREAM, { input });
  const error = expect.any(String);
  expect(jsonLines(stdout)).toMatchObject([
    { valid: true },
    { error, line: 2 },
    { valid: false },
    { error, line: 5 },
    { error, line: 6 },
    { valid: true },
  ]);
  expect({ status, stderr }).toEqual({ status: 2, stderr: "" });
});

test("an answer comes before the next line is sent", async () => {
  const { child, seen, exit } = start(folderWith(), STREAM);
  child.stdin.write(`${snapshot()}\n`);
  await eventually(() => expect(jsonLines(seen.stdout)).toMatchObject([{ valid: true }]));
  child.stdin.end(`${snapshot("colour: red\n")}\n`);
  expect(await exit).toBe(1);
  expect(jsonLines(seen.stdout)).toHaveLength(2);
});

test("a line past the limit is refused, and the next is answered", () => {
  const input = Buffer.concat([Buffer.alloc((128 << 20) + 1, "x"), Buffer.from(`\n${snapshot()}\n`)]);
  const answers = jsonLines(run(folderWith(), STREAM, { input }).stdout);
  expect(answers).toMatchObject([{ error: "the line is longer than 128 MiB", line: 1 }, { valid: true }]);
});

test("no input, or a bad option, is no pass", () => {
  expect(run(folderWith(), STREAM)).toMatchObject({ status: 2, stdout: "" });
  expect(run(folderWith(), [...STREAM, "--edition=2"], { input: snapshot() })).toMatchObject({ status: 2, stdout: "" });
});
