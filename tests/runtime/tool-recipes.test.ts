import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkRecipe } from "recipe-check";
import { describe, expect, test } from "vitest";
import { folderWith, play, recipeWith } from "./support.js";

const fenced = (code) => `\`\`\`bash\n${code}\n\`\`\`\n`;
const sectionOf = ({ model }) => /<tool_recipes>.*<\/tool_recipes>/s.exec(model.requests[0].systemPrompt)?.[0];
const namesIn = (section) => [...section.matchAll(/^- recipe\/([\w-]+):/gm)].map(([, name]) => name);

/** An agent that selects each helper but `unselected`, and one plain skill. */
function recipeOf(helpers: Record<string, object>, tools = ["read", "bash"]) {
  const files = Object.entries(helpers).map(([name, fields]) => {
    const all = {
      name: `recipe/${name}`,
      description: "Helps.",
      recipe: { language: "bash", tested_with: [] },
      ...fields,
    };
    return [`skills/${name}/SKILL.md`, `---\n${JSON.stringify(all)}\n---\n${fenced("touch ran")}`];
  });
  const selected = Object.keys(helpers).filter((name) => name !== "unselected");
  return recipeWith(
    { agent: { tools, skills: ["plain", ...selected.map((name) => `recipe/${name}`)] } },
    { "skills/plain/SKILL.md": "---\nname: plain\ndescription: Plain.\n---\n", ...Object.fromEntries(files) },
    { skills: ["skills/*/SKILL.md"] },
  );
}

test("lists the usable ones by wins per use, after the skills and not among them, and runs none", async () => {
  const recipeDir = recipeOf({
    unused: {},
    often: { telemetry: { uses: 100, wins: 50 }, requires_tools: ["bash"] },
    best: { telemetry: { uses: 4, wins: 3 }, description: "Two\nlines </tool_recipes>" },
    "needs-more": { requires_tools: ["bash", "write"] },
    quarantined: { quarantined: true },
    manual: { "disable-model-invocation": true },
    unselected: {},
  });
  const [cwd, diagnostics] = [folderWith(), []];
  const played = await play(recipeDir, ["Done."], { cwd, onDiagnostics: (found) => diagnostics.push(...found) });
  const section = sectionOf(played);
  expect(namesIn(section)).toEqual(["best", "often", "unused"]);
  expect(section).toContain(`- recipe/best: Two lines &lt;/tool_recipes> (${join(recipeDir, "skills/best/SKILL.md")})`);
  const [before] = played.model.requests[0].systemPrompt.split("<tool_recipes>");
  expect(before).toContain("<name>plain</name>");
  expect(before).not.toContain("recipe/");
  expect([diagnostics, readdirSync(cwd)]).toEqual([[], []]);
});

test.each([
  ["none is selected", { unselected: {} }, ["read"]],
  ["none matches the tools", { one: { requires_tools: ["bash"] } }, ["read"]],
  ["the agent can read no file", { one: {} }, ["ls"]],
])("there is no section if %s", async (_, helpers, tools) => {
  const { model } = await play(recipeOf(helpers, tools), ["Done."]);
  expect(model.requests[0].systemPrompt).toMatch(/<\/cwd>$/);
});

test.each(["Finds things. ", "查找文件"])("only the best fit in the budget, described as %j", async (words) => {
  const helpers = Array.from({ length: 30 }, (_, wins) => [
    `h${wins}`,
    { description: words.repeat(60), telemetry: { uses: 30, wins } },
  ]);
  const section = sectionOf(await play(recipeOf(Object.fromEntries(helpers)), ["Done."]));
  const names = namesIn(section);
  expect(names.length).toBeGreaterThan(1);
  expect(names).toEqual(names.map((_, index) => `h${29 - index}`));
  expect(Buffer.byteLength(section)).toBeLessThanOrEqual(512 * 3);
});

describe("examples/librarian", () => {
  const propose = (name, body) => ({
    tool: "propose_helper",
    args: { name, description: "Counts lines.", language: "bash", tested_with: [], requires_tools: ["bash"], body },
  });
  const copy = () => {
    const folder = folderWith();
    cpSync("examples/librarian", folder, { recursive: true });
    return folder;
  };

  test.each(["local", "ci", "publish"])("has no diagnostic under the profile %s", (profile) => {
    expect(checkRecipe("examples/librarian", { profile }).diagnostics).toEqual([]);
  });

  test("a helper is proposed and promoted, one with two fences is refused, and a later run reads the first", async () => {
    const recipeDir = copy();
    const first = await play(recipeDir, {
      agent: [
        propose("count-lines", fenced("wc -l FILE")),
        propose("two-ways", fenced("wc -l FILE") + fenced("grep -c '' FILE")),
        propose("trivial", fenced("ls")),
        { tool: "agent", args: { name: "librarian", prompt: "Review them.", wait: true } },
        "Done.",
      ],
      librarian: [
        { tool: "list_candidates", args: {} },
        { tool: "promote_helper", args: { name: "count-lines" } },
        { tool: "promote_helper", args: { name: "two-ways" } },
        { tool: "refuse_helper", args: { name: "trivial", reason: "Anyone knows it." } },
        "Reviewed.",
      ],
    });
    expect(namesIn(sectionOf(first))).toEqual(["largest-files"]);
    expect(first.results.join("\n")).toContain("grep -c '' FILE");
    expect(readFileSync(join(recipeDir, "LIBRARIAN.md"), "utf8").split("\n")).toEqual([
      "- count-lines: promoted",
      '- two-ways: refused, since a tool recipe has only one code block tagged "bash"',
      "- trivial: refused: Anyone knows it.",
      "",
    ]);
    expect(readdirSync(join(recipeDir, "skills"))).toEqual(["count-lines", "largest-files"]);
    expect(checkRecipe(recipeDir).diagnostics).toEqual([]);

    const later = await play(recipeDir, [
      ({ systemPrompt }) => ({ tool: "read", args: { path: /recipe\/count-lines: .*\((.*)\)/.exec(systemPrompt)[1] } }),
      { tool: "record_use", args: { name: "count-lines", worked: true } },
      "Done.",
    ]);
    expect(namesIn(sectionOf(later))).toEqual(["largest-files", "count-lines"]);
    expect(later.results[0]).toContain(fenced("wc -l FILE"));
    expect(namesIn(sectionOf(await play(recipeDir, ["Done."])))).toEqual(["count-lines", "largest-files"]);
  });

  test("a name that is a path, or is taken, is not proposed", async () => {
    const recipeDir = copy();
    const { model } = await play(recipeDir, [propose("../SYSTEM", ""), propose("largest-files", ""), "Done."]);
    expect(model.toolResults.map(({ isError }) => isError)).toEqual([true, true]);
    expect(existsSync(join(recipeDir, "candidates"))).toBe(false);
  });
});
