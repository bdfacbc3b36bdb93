import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { excerpt, toCodePoints } from "../../apps/cli/formats/frame.js";
import { AGENT, folderWith, recipe, run } from "../support.js";

const check = (files, ...args) => run(folderWith(files), args).stdout;
const agentWith = (more) => check(recipe("demo", more), "demo");

/** Runs with a hook that passes standard output off as a terminal. */
function onTerminal(files, env = {}) {
  const hook = `const fs = require("node:fs");
    fs.fstatSync = ((real) => (fd) => (fd === 1 ? { isCharacterDevice: () => true } : real(fd)))(fs.fstatSync);
    Object.assign(process.stdout, { isTTY: true, columns: 80 });`;
  const root = folderWith({ ...files, "hook.cjs": hook });
  return run(root, [], { env: { NO_COLOR: "", TERM: "xterm", ...env }, node: ["-r", join(root, "hook.cjs")] }).stdout;
}

test("a diagnostic has its place, a frame, help and its fix; the summary names the edition", () => {
  expect(agentWith("descripton: Helps.\n")).toBe(`error[agent.key_unknown]: unknown key "descripton"
 --> demo/agents/agent.yaml:4:1
4 | descripton: Helps.
  | ^^^^^^^^^^
  = help: did you mean "description"?
  = unsafe fix: Change to "description"

1 can be fixed with --fix --unsafe-fixes.
Invalid: 1 error in demo (edition latest, because package.json has an empty "pi")
`);
});

test.each([
  ["a tab", "#\t", "#    ", 5],
  ["wide characters", "日本語", "日本語", 6],
  ["an astral emoji", "🎉", "🎉", 2],
  ["a narrow astral letter", "𝐀", "𝐀", 1],
  ["a combining accent", "e\u0301", "e\u0301", 1],
  ["an escape", "\x1b[2J", "\\u{1b}[2J", 9],
  ["a bidi mark", "\u202e", "\\u{202e}", 8],
])("the underline stays in place after %s", (_, before, shown, offset) => {
  const column = [...before].length + 1;
  const span = { line: 1, end_line: 1, column, end_column: column + 2 };
  expect(excerpt(toCodePoints(`${before}語x rest\r`), span, 80)).toEqual({
    text: `${shown}語x rest`,
    offset,
    length: 3,
  });
});

test("a window always fits, and starts its underline at the span", () => {
  const filler = fc.string({ unit: fc.constantFrom("a", " ", "b"), maxLength: 400, size: "max" });
  fc.assert(
    fc.property(filler, filler, fc.integer({ min: 30, max: 140 }), (before, after, room) => {
      const span = { line: 1, end_line: 1, column: before.length + 1, end_column: before.length + 4 };
      const { text, offset, length } = excerpt(`${before}XYZ${after}`, span, room);
      expect(text.slice(offset, offset + length)).toBe("XYZ");
      expect(text.length).toBeLessThanOrEqual(room + 2);
    }),
    { seed: 1, endOnFailure: true },
  );
});

test("CRLF gives the same output as LF", () => {
  const crlf = `${AGENT}colour: red\n`.replaceAll("\n", "\r\n");
  expect(check({ ...recipe("demo"), "demo/agents/agent.yaml": crlf }, "demo")).toBe(agentWith("colour: red\n"));
});

test("a very long line is cut around the span", () => {
  const long = "x".repeat(1_000_000);
  const output = agentWith(`session: {a: ${long}, b: ${long}}\n`);
  expect(output).toMatch(/4 \| …x+, b: x+…\n/);
  expect(output.length).toBeLessThan(3000);
});

test("a clash shows both places", () => {
  const output = check({ ...recipe(), "agents/twin.yaml": AGENT });
  expect(output).toMatch(/--> agents\/\w+.yaml:1:7\n1 \| name: agent\n {2}\| {7}\^{5}\n/);
  expect(output).toMatch(/--> agents\/\w+.yaml:1:7\n1 \| name: agent\n {2}\| {7}-{5} \w/);
});

test("a credential is masked in the frame of another diagnostic", () => {
  const binding = '{"servers": [{"id": 7, "url": "https://example.com", "headers": {"X-Key": "hunter2hunter2"}}]}';
  const output = check({ ...recipe(), ".pi/mcp.local.example.json": binding });
  expect(output).toContain('"id": 7');
  expect(output).toContain("*".repeat(14));
  expect(output).not.toContain("hunter2");
});

test("warnings that share a long help show it once", () => {
  const agent = "description: Old.\nmodel:\n  name: a/b\n  thinking_level: low\ntools: []\nprompt: Be brief.\n";
  const agents = ["agent", "b", "c"].map((name) => [`agents/${name}.yaml`, `name: ${name}\n${agent}`]);
  const manifest = '{"name": "old", "description": "Old.", "pi": {"agents": ["agents/*.yaml"]}}';
  const output = check({ "package.json": manifest, ...Object.fromEntries(agents) });
  expect(output.match(/recipe-check migrate/g)).toHaveLength(1);
  for (const [path] of agents) expect(output).toContain(`${path}:7:1`);
});

test("colour is for a terminal without NO_COLOR", () => {
  const files = recipe(".", "colour: red\n");
  expect(onTerminal(files)).toContain("\x1b[1;31merror[");
  expect(onTerminal(files, { NO_COLOR: "1" })).not.toContain("\x1b");
  expect(check(files)).not.toContain("\x1b");
});

test("only a terminal gets a capped list", () => {
  const files = recipe(".", Array.from({ length: 100 }, (_, index) => `key${index}: 1\n`).join(""));
  const capped = onTerminal(files, { NO_COLOR: "1" });
  expect(capped.match(/^error/gm)).toHaveLength(30);
  expect(capped).toMatch(/70 more not shown.*\nInvalid: 100 errors/);
  expect(check(files).match(/^error/gm)).toHaveLength(100);
});

test.each(["agents/other.yaml", "package.json"])("UTF-16 without a mark gets no frame in %s", (path) => {
  const text = Buffer.from('{"name": "other", "api_key": "hunter2"}\n', "utf16le");
  const stdout = check({ ...recipe(), [path]: text });
  expect(stdout).toContain(`--> ${path}`);
  expect(stdout.replace(/\\u\{?0+\}?|\\0/g, "")).not.toContain("hunter2");
});
