// Which folder may import which, over the whole repository, and what keeps rules from reading files.

import { readFileSync } from "node:fs";
import { posix } from "node:path";
import glob from "fast-glob";
import { describe, expect, test } from "vitest";
import { ROOT } from "../scripts/build/compile.js";

const CORE = ["base", "snapshot", "syntax", "diagnostics", "shapes", "model", "rules", "kinds", "features", "api"];

/** Each room of the product, with the others that it may import. "recipe-check" is the public Node library. */
const ROOMS = {
  ...Object.fromEntries(CORE.map((name, index) => [`core/${name}`, CORE.slice(0, index).map((it) => `core/${it}`)])),
  "bindings/shared": ["build/glue"],
  "bindings/node": ["bindings/shared"],
  "bindings/browser": ["bindings/shared"],
  runtime: ["recipe-check"],
  farmslot: ["recipe-check"],
  "apps/shared": ["bindings/shared", "bindings/node"],
  "apps/language-server": ["bindings/shared", "bindings/node", "apps/shared"],
  "apps/vscode": ["apps/shared", "apps/language-server"],
  "apps/playground": ["bindings/shared", "bindings/browser", "apps/shared"],
  "apps/pi": ["recipe-check", "runtime", "apps/shared"],
  "apps/cli": ["bindings/shared", "bindings/node", "runtime", "farmslot", "apps/shared", "apps/language-server"],
};

const paths = glob.sync("{core,bindings,runtime,farmslot,apps}/**/*.ts", { cwd: ROOT, ignore: ["**/node_modules"] });
const files = paths.map((path) => {
  const text = readFileSync(ROOT + path, "utf8");
  const imports = [...text.matchAll(/(?:\bfrom |\bimport\(|^import )"(\.[^"]+|recipe-check)"/gm)].map(([, to]) =>
    to.startsWith(".") ? `${posix.join(posix.dirname(path), to).replace(/\.js$/, "")}.ts` : to,
  );
  return { path, text, imports };
});
const edges = files.flatMap(({ path, imports }) => imports.map((to) => [path, to]));
const roomOf = (path) => Object.keys(ROOMS).find((room) => path.startsWith(`${room}/`));

/** Takes away the uses of what uses nothing, and by what nothing uses, until only circles remain. */
function circlesIn(uses) {
  let left = uses.filter(([from, to]) => from !== to);
  expect(left.length).toBeGreaterThan(0);
  for (let before = -1; left.length !== before; ) {
    before = left.length;
    const [users, used] = [0, 1].map((end) => new Set(left.map((use) => use[end])));
    left = left.filter(([from, to]) => users.has(to) && used.has(from));
  }
  return left;
}

/** The imports among the files that match, each end replaced by the pattern's group. */
function usesAmong(pattern) {
  return edges.map((ends) => ends.map((path) => pattern.exec(path)?.[1])).filter((ends) => ends.every(Boolean));
}

test("every file lies in a room", () => {
  expect(files.length).toBeGreaterThan(400);
  expect(paths.filter((path) => !roomOf(path))).toEqual([]);
});

test("a room imports only those that it may", () => {
  const isAllowed = (room, to) => [room, ...ROOMS[room]].some((other) => `${to}/`.startsWith(`${other}/`));
  expect(edges.filter(([from, to]) => !isAllowed(roomOf(from), to))).toEqual([]);
});

test("outside the core, imports form no circle", () => {
  expect(circlesIn(usesAmong(/^((?!core\/).*)/))).toEqual([]);
});

test("no product code imports the helpers for tests", () => {
  const isHelper = (path) => path.startsWith("runtime/test-utils/");
  expect(edges.filter(([from, to]) => isHelper(to) && !isHelper(from))).toEqual([]);
});

test("no command imports another", () => {
  expect(usesAmong(/^apps\/cli\/commands\/([^/]+)/).filter(([from, to]) => from !== to)).toEqual([]);
});

test("the libraries give no advice about flags", () => {
  const libraries = files.filter(({ path }) => /^(bindings|runtime)\//.test(path));
  const advising = libraries.filter(({ text }) => /--(base-url|model|cwd|mcp-bindings|session)\b/.test(text));
  expect(advising.map(({ path }) => path)).toEqual([]);
});

test("the runtime never asks which edition a recipe has", () => {
  const asking = files.filter(({ path, text }) => path.startsWith("runtime/") && /"(0\.13|0\.27|latest)"/.test(text));
  expect(asking.map(({ path }) => path)).toEqual([]);
});

describe("the core", () => {
  test("no two features import each other", () => {
    expect(circlesIn(usesAmong(/^core\/features\/([^/.]+)/))).toEqual([]);
  });

  const isRule = (path) => /^core\/(kinds\/[^/]+\/)?rules\//.test(path);
  /** What defines codes outside the folders of rules, and why. */
  const OTHER_DEFINERS = [
    // A table names the codes that the walker reports for it.
    /^core\/(shapes\/tables\/.*|kinds\/[^/]+\/tables)\.ts$/,
    // The walker's own: the codes that it derives from keys, and its warning about prose.
    /^core\/shapes\/(codes|prose)\.ts$/,
    // Each kind of file gets its codes for "unreadable" and "malformed".
    /^core\/model\/files\/file-kinds\.ts$/,
    // `rule` itself, and what `Findings` turns other rules' findings into.
    /^core\/diagnostics\/(rule|findings)\.ts$/,
  ];
  const mayDefineCodes = (path) => isRule(path) || OTHER_DEFINERS.some((pattern) => pattern.test(path));

  test("codes are defined only by rules and tables", () => {
    const defining = files.filter(({ path, text }) => path.startsWith("core/") && /\b(rule|new Rule)\(/.test(text));
    expect(defining.length).toBeGreaterThan(60);
    expect(defining.map(({ path }) => path).filter((path) => !mayDefineCodes(path))).toEqual([]);
  });

  test("rules and tables cannot read a file: they never get the snapshot, a parser of files, or a loader", () => {
    const readers =
      /^core\/(snapshot\/(snapshot|glob|ignore)|syntax\/(parsed|json|yaml\/parser)|kinds\/checking\/checking|.*\/(kind|stages))\.ts$/;
    expect(edges.filter(([from, to]) => mayDefineCodes(from) && readers.test(to))).toEqual([]);
  });

  test("the model and the rules ask for a host's behaviour, not for its edition", () => {
    const judged = files.filter(({ path }) =>
      /^core\/(kinds\/[^/]+\/)?(model|rules)\/(?!manifest\/edition)/.test(path),
    );
    const comparing = judged.filter(({ text }) => /[=!]== Edition\.(?!None)/.test(text));
    expect(comparing.map(({ path }) => path)).toEqual([]);
  });
});

describe("the kinds of package", () => {
  // `checking/` is no kind: it loads and judges one of any kind.
  const kinds = glob.sync("*", { cwd: `${ROOT}core/kinds`, onlyDirectories: true, ignore: ["checking"] });

  test.each(kinds)("%s has kind.ts, model/ and rules/, and at most tables.ts besides", (kind) => {
    const parts = glob.sync("*", { cwd: `${ROOT}core/kinds/${kind}`, onlyFiles: false, ignore: ["tables.ts"] });
    expect(parts.sort()).toEqual(["kind.ts", "model", "rules"]);
  });

  test.each(kinds)("%s reports only in its rules", (kind) => {
    const folder = `core/kinds/${kind}/`;
    const judges = (to) => /\/rules\/|\/diagnostics\/|\/shapes\/walker/.test(to);
    expect(edges.filter(([from, to]) => from.startsWith(`${folder}model/`) && judges(to))).toEqual([]);
    const { text } = files.find(({ path }) => path === `${folder}kind.ts`);
    expect(text).not.toMatch(/\bfindings\s*\.|new Walker/);
    expect(text.match(/^export \w+ \w+/gm)).toEqual([`export const ${kind.toUpperCase().replace("-", "_")}_KIND`]);
  });

  test("no kinds import each other", () => {
    expect(circlesIn(usesAmong(/^core\/kinds\/(?!checking\/)([^/]+)\//))).toEqual([]);
  });

  test("nothing casts a package to a recipe", () => {
    const casting = files.filter(({ text }) => /\b(as|instanceof) Recipe\b(?! \w)|[ (]<Recipe>/.test(text));
    expect(casting.map(({ path }) => path).filter((path) => path.startsWith("core/"))).toEqual([]);
  });

  test.each([
    "core/kinds/all.ts",
    "core/api/schemas/options.json",
    "bindings/shared/types.ts",
    "bindings/python-shim/src/recipe_check/_types.py",
    "apps/cli/recipes/recipe.ts",
    "docs/checking.md",
  ])("%s names each of them", (path) => {
    const text = readFileSync(ROOT + path, "utf8");
    const lists = path.endsWith("all.ts") ? [text] : text.split("\n").filter((line) => line.includes("pi-package"));
    expect(lists.some((list) => kinds.every((kind) => list.includes(kind)))).toBe(true);
  });
});
