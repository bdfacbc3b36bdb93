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

test("thousands of extensions that all import each other are refused", () => {
  const count = 5000;
  const text = (i) =>
    `import "./e${(i + 1) % count}";\nexport default (pi) => pi.registerTool({ name: "t${i % (count - 1)}" });`;
  const modules = Object.fromEntries(Array.from({ length: count }, (_, i) => [`extensions/e${i}.ts`, text(i)]));
  expect(codesOf(modules)).toEqual(["limit.patterns"]);
});
