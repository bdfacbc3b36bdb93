import fc from "fast-check";
import ts from "typescript";
import { describe, expect, test } from "vitest";
import { importsByTypeScript, specifiersKeptByTypeScript } from "../../scripts/compare/typescript-imports.js";
import { loadProbe } from "../probe.js";

const probe = await loadProbe("script");
const scan = (text, name = "m.ts") => probe(`${name}\n${text}`);
const factory = (body, before = "") => scan(`${before}\nexport default function (pi: Api): void {\n${body}\n}`);
/** Source text with `§` for the dollar sign of a template. */
const template = (text) => text.replaceAll("§", "$");

function expectImportsOfTypeScript(text) {
  const facts = scan(text);
  expect(facts.readable, text).toBe(true);
  const ours = facts.imports.map(({ specifier, kind, typeOnly }) => ({ specifier, kind, typeOnly }));
  expect(ours, text).toEqual(importsByTypeScript("m.ts", text));
}

const STATEMENTS = [
  'import "a"',
  "import b, * as c from 'b'",
  'import { type as, default as d, "x y" as e } from "c" with { type: "json" }',
  'import type from "d"',
  'import type from from "e"',
  'import type { F } from "f"',
  'import { type G, type H as I, } from "g"',
  'import {} from "h"',
  'import i = require("i")',
  'export * as j from "\\x6a\\u{6a}\\u006a"',
  'export type { K } from "k"',
  'export { type L } from "l"',
  'let m: import("m").M<1>, n: typeof import("n")',
  'import(`o`).then(() => require("p"), import("q" + r))',
  'x.import("no"), x?.require("no"), import.meta.url',
  'declare module "z" { import y from "y" }',
  '// import "no" \' `',
  '/* import "no" \' **/ /*/ " */',
  '"import \\"no\\" \\\r\n // \'"',
  template('`import("no") \\` § §{ { a: `§{require("s")}}` } } \\§{ §{1}`'),
  '/import "no"[/\']\\/`/u.test(x)',
  "if (x) /'/.test(y); else /\"/.test(y)",
  "x = (a) / 2 + '/' + b[0] / 2 + '/' + c++ / 2 + '/' + d! / 2 + '/' + 1. / 2 + '/' + e.return / 2 + '/'",
  "for (const x of /'/.exec(y)) of = of / 2 + '/'",
  "function f() { return /'/ } /'/.test(x)",
  "x = a ?.5 : b << c, !/'/.test(x), () => /'/",
  "class A { #in = 1; f() { return this.#in / 2 + '/' } }",
  "const größe = 1,\u00a0変数 = größe / 2 + '/'",
];

describe("imports", () => {
  test("any sequence of statements has the imports that TypeScript finds", () => {
    const ending = fc.constantFrom(";\n", ";\r\n", "\n;", "\u2028;", "\r;\t");
    const statements = fc.array(fc.tuple(fc.constantFrom(...STATEMENTS), ending), { minLength: 1 });
    const start = fc.constantFrom("", "\ufeff", "#!/usr/bin/env node '\n");
    fc.assert(
      fc.property(start, statements, (first, rest) => expectImportsOfTypeScript(first + rest.flat().join(""))),
      { seed: 1, numRuns: 400, endOnFailure: true },
    );
  });

  test.each([
    ["", "never"],
    ["x.A; x.b", "never"],
    ["let x: A", "perhaps"],
    ["type X = A; let y: typeof b", "perhaps"],
    ["interface X extends A { b(x: A): void; b?: A }", "perhaps"],
    ["class X implements A {}", "perhaps"],
    ["function f<T = A>(x: b.infer<T>, y: { k: A }): A {}", "perhaps"],
    ["const f = (b) => b()", "perhaps"],
    ["f(x as A, new Map<A, A>())", "perhaps"],
    ["A.of(1)", "always"],
    ["new A", "always"],
    ["class X extends A {}", "always"],
    ["f({ parameters: A })", "always"],
    ["const x = A.y", "always"],
    ["x = [1, b]", "always"],
    ["export { A }", "always"],
    ["export default A", "always"],
  ])("with the use %j it is loaded %s", (use, loading) => {
    const text = `import { A, b } from "m";\n${use}`;
    expect(scan(text).imports[0].loading).toBe(loading);
    expect(specifiersKeptByTypeScript("m.ts", text).has("m")).toBe(loading === "always");
    expect(scan(text, "m.js").imports[0].loading).toBe("always");
  });

  test.each([
    ['const { a } = require("m")', "always"],
    ['const a = await import("m")', "always"],
    ['require("m")', "always"],
    ['try { require("m") } catch {}', "guarded"],
    ['if (x) require("m")', "guarded"],
    ['const f = () => require("m")', "guarded"],
    ['const a = x && require("m")', "guarded"],
    ['const a = await import("m").catch(() => null)', "guarded"],
  ])("%s is loaded %s", (text, loading) => expect(scan(text).imports[0].loading).toBe(loading));
});

describe("the default export", () => {
  test.each([
    ["export default async function (pi) {}", "function"],
    ["export default async (pi: Api): Promise<void> => {}", "function"],
    ["const f: Factory<A> = pi => {}\nexport default f", "function"],
    ["function f() {}\nexport { f as default }", "function"],
    ["module.exports = function () {}", "function"],
    ["exports.default = (pi) => {}", "function"],
    ["export = function () {}", "function"],
    ['export { default } from "./a"', "reexported"],
    ['import f from "./a"; export default f', "reexported"],
    ['export { f as default } from "./a"', "unknown"],
    ["export default make({})", "unknown"],
    ["export default { f() {} }.f", "unknown"],
    ["export default { default() {} }", "unknown"],
    ['Object.defineProperty(exports, "default", {})', "unknown"],
    ['module.exports = require("./a")', "unknown"],
    ["export default { register() {} } satisfies X", "not-function"],
    ['const tool = defineTool({ name: "a" }); export default tool', "not-function"],
    ["module.exports = { register }", "not-function"],
    ["export default class {}", "not-function"],
    ['export default "a"', "not-function"],
    ['export * from "./a"', "absent"],
    ['export { default as a } from "./a"', "absent"],
    ["export default interface A {}", "absent"],
    ["// export default f\nexports.a = 1", "absent"],
  ])("of %j is %s", (text, expected) => expect(scan(text).defaultExport).toBe(expected));

  test("functions that are exported by name are listed", () => {
    const text =
      "export function a() {} export async function b() {} export const c = () => {}, x = 1; export const d = 1";
    expect(scan(text).exportedFunctions).toEqual(["a", "b", "c"]);
  });
});

describe("registrations", () => {
  test.each([
    ['pi.registerTool({ label: "x", p: { name: "no" }, name: "a" })', ["tool a"]],
    ["pi.registerTool<A, B<C>>(defineTool({ ...base, 'name': `a` as const }))", ["tool a"]],
    ['const name = "a"\nconst tool: Tool<A> = { name }\npi.registerTool(tool)', ["tool a"]],
    ['pi.registerCommand("a", {}); pi.registerFlag("b"); pi.registerProvider(c)', ["command a", "flag b"]],
    ['pi.setActiveTools(["a", ...b, "c" + d, "e"])', ["activation a", "activation e"]],
    [
      'if (x) pi.registerFlag("a"); else\npi.registerFlag("b")\nx &&\npi.registerFlag("c")',
      ["flag a?", "flag b?", "flag c?"],
    ],
    ['pi.on("x", () => { pi.registerFlag("a"); return })\npi.registerFlag("b")', ["flag a?", "flag b"]],
    ['if (x) { return }\npi.registerFlag("a")', ["flag a?"]],
    ['other.registerFlag("a") // pi.registerTool(x)', ["flag a?"]],
  ])("%j", (body, registrations) => expect(factory(body)).toMatchObject({ registrations, unreadTool: false }));

  test.each([
    "pi.registerTool(imported)",
    'pi.registerTool({ name: "a", ...rest })',
    'pi.registerTool({ name: "a" + b })',
    "for (const tool of tools) pi.registerTool(tool)",
    "names.forEach((name) => pi.registerTool({ name }))",
    "for (const { name } of tools) pi.registerTool({ name })",
    'let other = "a"; pi.registerTool({ name: other })',
    "tools.forEach(pi.registerTool)",
    "const { registerTool } = pi",
    'pi["registerTool"](x)',
  ])("%j cannot be read", (body) => {
    const facts = factory(body, 'const name = "outer", tool = { name };');
    expect(facts).toMatchObject({ registrations: [], unreadTool: true });
  });

  test("giving the API to other code is noticed", () => {
    expect(factory("setUp(pi)").sharesApi).toBe(true);
    expect(factory("pi.on(x.pi)").sharesApi).toBe(false);
  });
});

describe("assets", () => {
  test.each([
    ['new URL("./x", import.meta.url)', ["m.ts/.././x"]],
    ['path.join(__dirname, "..", "presets")', ["./../presets"]],
    ['resolve(dirname(fileURLToPath(import.meta.url)), "x")', ["m.ts/../x"]],
    ['const __dirname = path.dirname(__filename)\nconst NAME = "x"\njoin(__dirname, NAME,)', ["m.ts/../x"]],
    [template("read(`§{import.meta.dirname}/x`)"), ["./x"]],
    ['const own = (...parts) => join(__dirname, "..", ...parts); own("a", "b")', ["./../a/b"]],
    ['join(__dirname, name); join(cwd, "x"); new URL("https://a.test", import.meta.url); resolve(__dirname, "/x")', []],
    ['const a = join(b, "x"); const b = join(a, __dirname)', []],
  ])("%j", (text, assets) => expect(scan(text).assets).toEqual(assets));

  test("a call that may be to another module's path helper is kept", () => {
    expect(scan('import { own as at } from "./paths"; at("presets"); at(x)').pathCalls).toEqual(["own ./presets"]);
  });
});

describe("faults", () => {
  test.each([
    ['a = "b\n"', "1:5 this string is never closed"],
    [template("a = `b §{c} d"), "1:5 this template is never closed"],
    ["a /* b", "1:3 this comment is never closed"],
    ["a = /b\n/", "1:5 this regular expression is never closed"],
    ["f(() => {\n", "1:9 this bracket is never closed"],
    ["f({ a )", "1:7 expected } before this )"],
    ["f()\n}", "2:1 this bracket closes nothing"],
  ])("%j", (text, fault) => expect(scan(text)).toMatchObject({ fault, readable: false }));

  test.each([
    ["const a = <p>don't</p>", "m.tsx"],
    ["x = {} / 2", "m.js"],
    ["<!-- don't", "m.cjs"],
  ])("%j is unreadable but not blamed", (text, name) => {
    expect(scan(text, name).readable).toBe(false);
    expect(scan(text, name).fault).toBeUndefined();
  });

  test("damaged text never traps, and TypeScript refuses whatever is blamed", () => {
    const whole = `${STATEMENTS.join(";\n")}\nexport default (pi) => { pi.registerTool({ name: join(__dirname, "a") }) }`;
    const piece = fc.constantFrom(..."(){}[]'\"`/\\\n<>!.,=", "", "/*", "import ", "export ", "const ");
    const edit = fc.tuple(fc.nat(whole.length), fc.nat(12), piece);
    const check = (edits) => {
      const text = edits.reduce((all, [at, cut, put]) => all.slice(0, at) + put + all.slice(at + cut), whole);
      if (scan(text).fault) expect(ts.createSourceFile("m.ts", text, 99).parseDiagnostics, text).not.toEqual([]);
    };
    fc.assert(fc.property(fc.array(edit, { maxLength: 3 }), check), { seed: 1, numRuns: 1000, endOnFailure: true });
  });

  test.each([
    ["(", ")"],
    [template("`§{"), "}`"],
    ["join(", "__dirname)"],
    ["pi.registerTool({ name: ", "})"],
    ["import { a } from 'a'; a<", ""],
    ["export { ", "}"],
    ["exports.", ""],
    ["export const a: ", ""],
  ])("%j nested 50,000 times is read in linear time", (open, close) => {
    expect(scan(open.repeat(50_000) + close.repeat(50_000)).readable).toBe(true);
  });
});

test("where a token lies among the lexer's windows of 64 bytes changes nothing", () => {
  const long = `${"aVeryLongName".repeat(6)}é$`;
  const body = `import { ${long} as b, type T } from "./a.ts"
const ${long}1 = "tool"; const ${long}2 = 1.5e3 /* ${"x".repeat(70)} */
b()
export default function (pi) {\u2028 pi.registerTool({ name: ${long}1, parameters: /[/]/g }) }`;
  const withoutColumns = (text) => JSON.stringify(scan(text)).replace(/"at":"[^"]*"/g, "");
  expect(scan(body)).toMatchObject({ registrations: ["tool tool"], imports: [{ loading: "always" }] });
  for (let shift = 1; shift <= 64; shift++) expect(withoutColumns(" ".repeat(shift) + body)).toBe(withoutColumns(body));
});
