// Random sound 0.13 recipes that have an equivalent in the latest edition, in many layouts.

import { Document, isCollection, isScalar, parseDocument, stringify, visit } from "yaml";
import type { RecipeFile, Snapshot } from "../../bindings/shared/types.js";
import { Random } from "../fuzz/random.js";

const PROSE = [
  "Be brief.",
  "Two\n\n# paragraphs: here\n",
  "  Indented first line\nand more  \n",
  "Blank lines follow.\n\n\n",
  'It\'s "quoted", Ünïcödé and 🙂, {in: [brackets]}.',
  "A long line, which the writer folds. ".repeat(5),
];
const TOOLS = ["search", "get", "API-post"];
const SERVERS = [
  ["linear", "Linear"],
  ["Slack MCP", "slack-mcp"],
  ["docs_v2", "docs_v2"],
];
const EXTENSIONS = ["extensions/a-b.ts", "extensions/a/index.ts", "extensions/z.ts", "more/m.ts"];
const FIXED_FILES: RecipeFile[] = [
  ...EXTENSIONS.map((path) => ({ path, content: "export default () => {};\n" })),
  ...["triage", "review"].map((name) => ({
    path: `skills/${name}/SKILL.md`,
    content: `---\nname: ${name}\ndescription: How to ${name}.\n---\nDo it.\n`,
  })),
  ...["a.md", "b.txt.md", "c.md"].map((name) => ({ path: `prompts/${name}`, content: "Go.\n" })),
  ...["one", "two"].map((name) => ({ path: `mcp/${name}.json`, content: '{"servers": []}' })),
];

class Dice extends Random {
  /** Up to three, with repeats. */
  several<Value>(values: readonly Value[]): Value[] {
    return Array.from({ length: values.length === 0 ? 0 : this.below(4) }, () => this.pick(values));
  }

  /** About half of the fields, and all of the `required` ones, in any order. */
  some(fields: object, required: object = {}): Record<string, unknown> {
    const entries = [...Object.entries(fields).filter(() => this.oneIn(2)), ...Object.entries(required)];
    const ranked = entries.map((entry) => ({ entry, rank: this.below(100) })).sort((a, b) => a.rank - b.rank);
    return Object.fromEntries(ranked.map(({ entry }) => entry).filter(([, value]) => value !== undefined));
  }
}

function model(dice: Dice, isRoot: boolean): object {
  const level = dice.pick(["off", "low", "medium", "xhigh"]);
  const levelKeys = dice.pick([
    ["thinking_level"],
    ["thinkingLevel"],
    ["reasoning_effort"],
    ["reasoning_effort", "thinkingLevel"],
  ]);
  const levels = Object.fromEntries(levelKeys.map((key) => [key, level]));
  const name = dice.pick(["anthropic/claude-sonnet-4-6", "openai/gpt-5", "openrouter/moonshotai/kimi-k2"]);
  const routing = dice.some({
    order: dice.several(["groq", "together"]),
    zdr: dice.oneIn(2),
    max_price: { prompt: dice.below(9) },
  });
  const anthropic = dice.some({
    betas: dice.several(["a", "b"]),
    context_management: dice.some({ edits: [{ keep: null }], note: dice.pick(PROSE) }),
  });
  const providers = dice.some({ openrouter: dice.some({ routing }), anthropic });
  const settings = {
    temperature: dice.below(10) / 10,
    max_tokens: 1 + dice.below(9000),
    cache_retention: "long",
    providers,
  };
  return isRoot ? dice.some(settings, { name, ...levels }) : dice.some({ ...settings, name, ...levels });
}

function instructions(dice: Dice): object {
  const block = () =>
    dice.some({ mode: dice.pick(["append", "replace", "replace"]) }, { content: dice.pick([...PROSE, ""]) });
  return dice.pick([
    { system_instructions: block() },
    { system_instructions: block() },
    { systemInstructions: block() },
    { prompt: dice.pick(PROSE) },
    { prompt: dice.pick(PROSE), systemInstructions: block() },
  ]);
}

interface Identity {
  stem: string;
  name?: string;
}

function agent(dice: Dice, index: number, all: Identity[], hasServers: boolean): object {
  const refer = ({ stem, name }: Identity) => dice.pick([stem, name ?? stem]);
  const base = index > 0 && !dice.oneIn(8) ? all[dice.oneIn(4) ? dice.below(index) : index - 1] : undefined;
  // One object in two places is written as an anchor and an alias.
  const shared = dice.some({ include: dice.several([...TOOLS, "*"]), exclude: dice.several(TOOLS) });
  const policy = () =>
    dice.oneIn(3) ? shared : dice.some({ include: dice.several(TOOLS), exclude: dice.several(TOOLS) });
  const servers = hasServers ? SERVERS.map((spellings) => [dice.pick(spellings), policy()]) : [];
  const needed = { model: model(dice, !base), tools: dice.several(["read", "bash", "agent"]), ...instructions(dice) };
  const optional = {
    description: dice.pick(PROSE),
    mcp: dice.some(Object.fromEntries(servers)),
    skills: dice.several(["triage", "review"]),
    subagents: dice.several(all).map(refer),
    extensions: dice.pick([{ include: ["*"] }, { exclude: [] }, {}]),
  };
  const name = all[index]?.name;
  return base
    ? dice.some({ ...optional, ...needed }, { name, from: refer(base) })
    : dice.some(optional, { name, ...needed });
}

function manifest(dice: Dice, hasServers: boolean): object {
  const [one, two] = ["mcp/one.json", "mcp/two.json"];
  const servers = SERVERS.map(([id]) => ({
    id,
    required: dice.oneIn(2),
    tools: { include: [...TOOLS, ...dice.several(TOOLS)] },
  }));
  const manifests = { manifest: one, manifests: dice.several([one, two]) };
  const pi = dice.some(
    {
      skills: dice.pick([[], ["skills/*", "skills/none/*"], ["skills", "skills"]]),
      prompts: dice.several(["prompts/c.md", "prompts/?.md", "prompts/b.txt.md", "prompts/*.none"]),
      extensions: dice.several(["more/*.ts", "extensions/z.ts", "extensions", "extensions/*.js", "extensions/a-b.ts"]),
      evals: dice.pick([{}, { suites: [] }]),
    },
    {
      agents: dice.pick([[], ["agents"], ["agents/*.yaml"]]),
      mcp: hasServers
        ? dice.some(manifests, { servers })
        : dice.pick([undefined, one, [two, one, two], dice.some(manifests)]),
    },
  );
  const recipeCheck = dice.pick([{ edition: "0.13" }, { rules: {} }]);
  const devDependencies = dice.oneIn(4) ? { "@introspection-ai/recipes": "^0.13.0" } : undefined;
  return dice.some({ recipeCheck, devDependencies }, { name: "generated", description: "A recipe.", pi });
}

function yaml(dice: Dice, value: object): string {
  const document = new Document(value);
  const flowOdds = dice.pick([1, 4, 1000, 1000]);
  const commentOdds = dice.pick([3, 8, 1000]);
  let comments = 0;
  visit(document, {
    Node(key, node) {
      if (isCollection(node)) node.flow = node.items.length === 0 || dice.oneIn(flowOdds);
      const isString = isScalar(node) && typeof node.value === "string";
      if (isString && dice.oneIn(6)) node.type = dice.pick(["QUOTE_SINGLE", "QUOTE_DOUBLE"] as const);
      else if (isString && PROSE.includes(node.value as string))
        node.type = dice.pick(["BLOCK_LITERAL", "BLOCK_FOLDED", "PLAIN"] as const);
      if (key !== "value" && dice.oneIn(commentOdds)) node.commentBefore = ` before ${comments++}, [x]`;
      if (key !== "key" && dice.oneIn(commentOdds)) node.comment = ` after ${comments++}: {y}`;
      if (key === "key" && dice.oneIn(10)) node.spaceBefore = true;
    },
  });
  const text = document.toString({
    indent: dice.pick([2, 2, 3, 4]),
    indentSeq: dice.oneIn(2),
    directives: dice.oneIn(8),
  });
  // The writer gets a few placings of comments wrong.
  if (parseDocument(text).errors.length > 0) return stringify(value);
  return withLineEnds(dice, dice.oneIn(8) ? text.trimEnd() : text);
}

function withLineEnds(dice: Dice, text: string): string {
  return dice.oneIn(4) ? text.replaceAll("\n", "\r\n") : text;
}

function recipe(dice: Dice): Snapshot {
  const hasServers = !dice.oneIn(4);
  const identities = Array.from({ length: 1 + dice.below(10) }, (_, index): Identity => {
    const stem = index === 0 && !dice.oneIn(4) ? "agent" : dice.pick([`role-${index}`, `Role_${index}`]);
    return {
      stem,
      name: dice.pick([stem, stem, undefined, `worker-${index}`, `My Worker ${index}`, `codeReviewer${index}`]),
    };
  });
  const agents = identities.map(({ stem }, index) => ({
    path: `agents/${stem}.yaml`,
    content: yaml(dice, agent(dice, index, identities, hasServers)),
  }));
  const judge = { judge: "helpful", llm: { model: "gpt-5" }, instructions: dice.pick(PROSE) };
  const json = JSON.stringify(manifest(dice, hasServers), null, dice.pick([2, 4, "\t", 0]));
  const extras = [
    { path: "SYSTEM.md", content: "The shared prompt.\n" },
    { path: "judges/helpful.yaml", content: yaml(dice, judge) },
  ].filter(() => dice.oneIn(2));
  return { files: [{ path: "package.json", content: withLineEnds(dice, json) }, ...agents, ...extras, ...FIXED_FILES] };
}

export function datedRecipes(count: number, seed: number): Snapshot[] {
  const dice = new Dice(seed);
  return Array.from({ length: count }, () => recipe(dice));
}
