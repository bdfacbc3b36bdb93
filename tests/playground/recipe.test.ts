// The playground's logic that needs no browser.

import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";
import { expect, test } from "vitest";
import { movesBetween, objectionTo } from "../../apps/playground/recipe/files.js";
import { deserialize, deserializeStored, serialize } from "../../apps/playground/recipe/format.js";
import { fromFragment, holdsRecipe, toFragment, withinLimits } from "../../apps/playground/recipe/link.js";
import { Core } from "../../bindings/shared/core.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { AGENT, MANIFEST, ROOT } from "../support.js";

const draftOf = (files) => ({ snapshot: snapshotOf(files), options: {} });
const fragmentOf = (text) => `#recipe=${deflateSync(text).toString("base64url")}`;
const linkTo = (files) => fragmentOf(serialize(draftOf(files)));
const many = (count, folder, content = undefined) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${folder}${n}`, content]));
const pathsOf = ({ snapshot }) => snapshot.files.map(({ path }) => path);

test.each(
  [
    ["#recipe=%%%", "damaged"],
    ["#recipe", "damaged"],
    [fragmentOf(serialize(draftOf({ a: "" })).replace('"content":""', '"bytes":5')), "damaged"],
    [linkTo({ "../outside": "" }), "damaged"],
    [linkTo({ "..\\outside": "" }), "leads out"],
    [linkTo({ "a.md": 5 }), "damaged"],
    [fragmentOf(Buffer.alloc(20 << 20, " ")), "more than the 2 MiB"],
    [linkTo({ [`${"a/".repeat(100_000)}a`]: "" }), "levels of folders"],
  ].map((row) => row.toReversed()),
)("a link is refused as %j (%#)", async (cause, fragment) => {
  expect(holdsRecipe(fragment)).toBe(true);
  await expect(fromFragment(fragment)).rejects.toThrow(cause);
});

test("a link that has lost its end is refused, wherever it was cut", async () => {
  const link = linkTo({ "SYSTEM.md": "Be brief.\n" });
  for (let end = "#recipe".length; end < link.length; end++)
    await expect(fromFragment(link.slice(0, end))).rejects.toThrow("lost its end");
});

test("a link opens with its characters escaped, or with padding or punctuation after it", async () => {
  const link = linkTo({ "a.md": "kept!" });
  const padding = "%3D".repeat(-(link.length - "#recipe=".length) & 3);
  for (const spoilt of [link.replace("=", "%3d"), link.replaceAll("-", "%2D") + padding, `${link}).`])
    expect(pathsOf(await fromFragment(spoilt))).toEqual(["a.md"]);
});

test.each([
  ["its text is more than the 2 MiB that a link can hold", { a: "a".repeat(3 << 20) }],
  ["it has 2001 files, and a link can hold 2000", many(2001, "venv/", "")],
  ["it has more than the 32 levels of folders that a link can hold", { [`${"a/".repeat(33)}a`]: "" }],
])("no link is made because %s", async (message, files) => {
  await expect(toFragment(withinLimits(draftOf(files)))).rejects.toMatchObject({ message });
});

test("only the names that do not fit are left out of a link", async () => {
  const kept = { "art/logo.png": undefined, "venv/.gitignore": "*" };
  const deep = { [`${"a/".repeat(33)}a`]: undefined };
  const shared = await fromFragment(
    await toFragment(withinLimits(draftOf({ ...kept, ...many(3000, "venv/lib/x/"), ...deep }))),
  );
  expect([pathsOf(shared), shared.leftOut]).toEqual([Object.keys(kept), ["venv/lib", "a"]]);
});

test("two files under one path open from storage with a name each, and from nowhere else", () => {
  const files = ["a.md", "a.md", "a (2).md", "x.d/.env", "x.d/.env"].map((path) => ({ path, content: "" }));
  const text = serialize({ snapshot: { files }, options: {} });
  expect(pathsOf(deserializeStored(text))).toEqual(["a.md", "a (3).md", "a (2).md", "x.d/.env", "x.d/.env (2)"]);
  expect(() => deserialize(text)).toThrow("damaged");
});

test("a name that macOS or Windows takes for another is refused", () => {
  const snapshot = snapshotOf({ "SYSTEM.md": "", "agents/café.yaml": "" });
  for (const path of ["system.md", "Agents/b.yaml", "agents/cafe\u0301.yaml", "system.MD/a"])
    expect(objectionTo(path, snapshot)).toContain("take the two names for one");
  expect(objectionTo("agents/system.md", snapshot)).toBeUndefined();
});

test("moves are told from deletions", () => {
  const before = snapshotOf({ "a/1": "", keep: "", "a/2": "" });
  expect(Object.fromEntries(movesBetween(before, snapshotOf({ "b/1": "", keep: "", "b/2": "" })))).toEqual({
    "a/1": "b/1",
    "a/2": "b/2",
  });
  expect(movesBetween(before, snapshotOf({ keep: "" })).size).toBe(0);
});

const core = new Core(new WebAssembly.Module(readFileSync(`${ROOT}dist/core.wasm`)));
const base64url = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
const JWT = `${base64url({ alg: "HS256", typ: "JWT" })}.${base64url({ sub: "1234567890" })}.q8Zt3vLm9Xw2Rk7pYb4Nq8Zt3vLm9Xw2Rk7pYb4Nabc`;
const KEY = ["BEGIN", "END"].map((end) => `-----${end} PRIVATE KEY-----`).join(`\n${"q8Zt3vLm9Xw2Rk7p".repeat(4)}\n`);

test.each([
  ["SYSTEM.md", "export DB_PASSWORD=tr0ub4dor3x\n"],
  ["SYSTEM.md", `${KEY}\n`],
  ["SYSTEM.md", `Use ${JWT}\n`],
  ["SYSTEM.md", "P\0W\0D\0=\0"],
  ["agents/agent.yaml", `${AGENT}description: "DB_\\u0050ASSWORD=tr0ub4dor3x"\n`],
  [".env", "API_KEY=q8Zt3vLm9Xw2Rk7pYb4N\n"],
  [".venv/unread.py", 'password = "tr0ub4dor3x"\n'],
  [`ghp_${"q8Zt3vLm9Xw2Rk7pYb".repeat(2)}.txt`, undefined],
])("the search before sharing finds what is in %s (%#)", (path, content) => {
  const search = (more) =>
    core.on(snapshotOf({ "package.json": MANIFEST, "agents/agent.yaml": AGENT, ...more }))({ operation: "secrets" });
  expect(search({ "notes.md": "export DB_PASSWORD=$PASSWORD\n" })).toEqual([]);
  expect(search({ [path]: content })).toMatchObject([{ path }]);
});
