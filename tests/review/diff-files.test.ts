import { readFileSync } from "node:fs";
import { join } from "node:path";
import { diffRecipeFiles, diffRecipes, RecipeResolutionError } from "recipe-check";
import { expect, test } from "vitest";
import { Random } from "../../scripts/fuzz/random.js";
import { snapshotOf } from "../../scripts/setup/files.js";
import { sampleSize } from "../../scripts/setup/sample.js";
import { folderWith, ROOT } from "../support.js";

/** The one list of files that have no effect, as the manual gives it. */
const DOCUMENTS = /^\| Documents \|(.*)$/m
  .exec(readFileSync(join(ROOT, "docs/diff.md"), "utf8"))[1]
  .match(/(?<=`)[A-Z]+(?=`)/g);
const DOCUMENT = new RegExp(`^(${DOCUMENTS.join("|")})(\\.md|\\.txt)?$`, "i");

const skill = (name) => `---\nname: ${name}\ndescription: Draws.\n---\nDraw.\n`;
const RECIPE = {
  "package.json": JSON.stringify({
    name: "demo",
    pi: { extensions: ["extensions/*.ts"], evals: {}, mcp: { manifests: ["mcp/*.json"], servers: [{ id: "desk" }] } },
  }),
  "SYSTEM.md": "Be kind.\n",
  "README.md": "A demo.\n",
  "agents/agent.yaml": "name: agent\nai: {model: openai/gpt-5}\ntools: [read]\nskills: [draw]\n",
  "agents/other.yaml": "name: other\nfrom: agent\n",
  "judges/polite.yaml": "name: polite\ninstructions: Was it polite?\nllm: {model: gpt-5}\n",
  "skills/draw/SKILL.md": skill("draw"),
  "skills/draw/run.sh": "draw\n",
  "skills/unused/SKILL.md": skill("unused"),
  "prompts/go.md": "Go.\n",
  "extensions/own.ts": 'import "../lib/a.js";\nexport default function () {}\n',
  "lib/a.js": "",
  "mcp/desk.json": '{"servers": [{"id": "desk", "base_url": "https://example.com/mcp"}]}',
  "mcp/more.json": '{"servers": [{"id": "desk", "base_url": "https://example.org/mcp"}]}',
  ".pi/mcp.local.example.json": '{"servers": [{"id": "desk", "url": "https://example.com/mcp"}]}',
  ".introspection/demo.yaml": "name: demo\n",
  "evals/cases/a.md": "---\nid: a\n---\nA case.\n",
  "node_modules/kit/index.js": "",
  "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
};
const FOLDERS = [
  "",
  "",
  "",
  "",
  "docs/",
  ".github/",
  "a/b/",
  ...Object.keys(RECIPE).map((path) => path.replace(/[^/]*$/, "")),
];
const STEMS = [...DOCUMENTS, "readme", "SKILL", "SYSTEM", "package", "index", ".npmrc", ".env", "é x", "Makefile"];
const SUFFIXES = ["", "", ".md", ".md", ".txt", ".js", ".ts", ".json", ".yaml", ".py", ".png", ".gyp", ".md.js"];

/** Says something more, in the file's own syntax. */
function extended(path, text, word) {
  if (path.endsWith(".json")) return JSON.stringify({ ...JSON.parse(text || "{}"), [word]: 1 });
  return path.endsWith(".yaml") ? `${text}description: ${word}\n` : `${text}${word}\n`;
}

function edit(files, random, word) {
  const isNew = random.oneIn(2);
  const path = isNew
    ? random.pick(FOLDERS) + random.pick(STEMS) + random.pick(SUFFIXES)
    : random.pick(Object.keys(files));
  const { [path]: text, ...others } = files;
  return [
    path,
    text !== undefined && random.oneIn(2) ? others : { ...others, [path]: extended(path, text ?? "", word) },
  ];
}

test("a file that comes, goes or changes is reported, unless it is a document", () => {
  const random = new Random(26);
  const counts = { reported: 0, documents: 0, invalid: 0 };
  let files = RECIPE;
  for (let step = 0; step < sampleSize(400, 20_000); step++) {
    if (step % 8 === 0) files = RECIPE;
    const [path, edited] = edit(files, random, `word${step}`);
    try {
      const result = diffRecipeFiles(snapshotOf(files), snapshotOf(edited));
      expect(result.changed, `step ${step}: ${path}`).toBe(!DOCUMENT.test(path));
      if (step % 40 === 0) expect(diffRecipes(folderWith(files), folderWith(edited))).toEqual(result);
      counts[result.changed ? "reported" : "documents"]++;
      files = edited;
    } catch (error) {
      if (!(error instanceof RecipeResolutionError)) throw error;
      counts.invalid++;
    }
  }
  if (process.env.FULL_TESTS) console.log(counts);
  expect([counts.reported > 3 * counts.invalid, counts.documents > 0]).toEqual([true, true]);
}, 600_000);

test("a file that only one version's check reads is compared by its text", () => {
  const before = { ...RECIPE, "lib/b.js": "one" };
  const importing = { ...before, "lib/a.js": 'import "./b.js";' };
  const names = (...pair) =>
    diffRecipes(...pair.map((files) => folderWith(files))).groups[0].changes.map(({ name }) => name);
  expect([names(before, importing), names(importing, before)]).toEqual([["lib/a.js"], ["lib/a.js"]]);
  const changed = { ...importing, "lib/b.js": "" };
  expect([...names(before, changed), ...names(changed, before)]).toEqual([
    "lib/a.js",
    "lib/b.js",
    "lib/a.js",
    "lib/b.js",
  ]);
});
