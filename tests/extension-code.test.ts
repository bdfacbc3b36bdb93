import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";

const FACTORY = "export default function (pi) {}\n";
const DEEP_FOLDER = `${"d".repeat(60)}/`.repeat(60);

function codesOf(modules) {
  const files = Object.entries({
    "package.json": '{"name": "demo", "pi": {"extensions": ["extensions/*.ts"]}}',
    "agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\n",
    ...modules,
  }).map(([path, content]) => ({ path, content }));
  return [...new Set(checkRecipeFiles({ files }).diagnostics.map(({ code }) => code))];
}

test("many missing imports in a deep folder do not fill memory", () => {
  const modules = {
    "extensions/a.ts": `${FACTORY}import "../${DEEP_FOLDER}b";`,
    [`${DEEP_FOLDER}b.ts`]: 'import "./x";'.repeat(300_000),
  };
  expect(codesOf(modules)).toEqual(["limit.patterns"]);
});

test("paths built on a long path do not fill memory", () => {
  const base = `${FACTORY}const a = join(__dirname, "${"a".repeat(200)}");`;
  expect(codesOf({ "extensions/a.ts": base + 'join(a, "b");'.repeat(300_000) })).toEqual([]);
});

test("thousands of extensions that all import each other are checked in full", () => {
  const count = 5000;
  const text = (i) =>
    `import "./e${(i + 1) % count}";\nexport default (pi) => pi.registerTool({ name: "t${i % (count - 1)}", parameters: {}, execute });`;
  const modules = Object.fromEntries(Array.from({ length: count }, (_, i) => [`extensions/e${i}.ts`, text(i)]));
  expect(codesOf(modules)).toEqual(["extension.registration_conflict"]);
});

test("thousands of extensions may share an index of as many modules", () => {
  const modules = { "lib/index.ts": "" };
  for (let i = 0; i < 5000; i++) {
    const name = i === 4999 ? "gone" : `tool${i}`;
    modules["lib/index.ts"] += `export * from "./m${i}";\n`;
    modules[`lib/m${i}.ts`] = `export const tool${i} = { name: "t${i}", parameters: {} };`;
    modules[`extensions/e${i}.ts`] =
      `import { ${name} } from "../lib";\nexport default (pi) => pi.registerTool(${name});`;
  }
  expect(codesOf(modules)).toEqual(["extension.export_missing"]);
});

test("values that stand for each other end the search", () => {
  const modules = {
    "extensions/a.ts":
      'import { a, list } from "../b";\nexport default (pi) => { for (const t of list) pi.registerTool(a(t)); };',
    "b.ts":
      "const c = { ...c, ...c }; export const list = [c, ...list, ...list], d = 1; export function a(x) { return a(a(x)); }",
  };
  expect(codesOf(modules)).toEqual([]);
});
