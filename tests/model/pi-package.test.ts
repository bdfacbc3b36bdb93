import { checkRecipeFiles } from "recipe-check";
import { expect, test } from "vitest";

test.each([
  ["a long rule", "prompts", ".gitignore", "*a".repeat(500_000)],
  ["a long comment", "prompts", ".gitignore", `#${"a".repeat(1_000_000)}`],
  ["a long manifest", "extensions", "package.json", JSON.stringify({ pi: { extensions: Array(100_000).fill("a") } })],
])("searching one folder again and again past %s ends at the limit", (_, key, name, content) => {
  const manifest = JSON.stringify({ name: "demo", pi: { [key]: Array(5000).fill("folder") } });
  const files = [
    { path: "package.json", content: manifest },
    { path: "folder/one.md", content: "One." },
    { path: `folder/${name}`, content },
  ];
  const { diagnostics } = checkRecipeFiles({ files }, { kind: "pi-package" });
  expect(diagnostics.map(({ code }) => code)).toEqual(["limit.patterns"]);
});
