import type { Snapshot } from "recipe-check";
import { EXTENSION_PACKAGES, readSnapshots } from "../setup/outside.js";
import { generated, recipeOf } from "./recipes.js";
import { type Extension, type Lockfile, piExample, wholeRecipe } from "./whole-recipes.js";

type Whole = [name: string, base: string, extensions: Extension[], lockfile: Lockfile];

const NPM = "package-lock.json";
const PNPM = "pnpm-lock.yaml";
const THEME: Extension = ["pi-system-theme@0.5.0", "index.ts"];

/** Each has 30 to 40 KB of code. */
const WHOLE: Whole[] = [
  ["claude", "pi-claude", [piExample("subagent")], NPM],
  ["research", "pi-multi-agent-research", [piExample("doom-overlay"), piExample("plan-mode")], PNPM],
  ["triage", "template-slack-triage", [THEME, piExample("custom-provider-gitlab-duo")], NPM],
  ["slack", "template-slack-agent", [THEME, piExample("plan-mode")], PNPM],
];

const MUCH_CODE: Whole[] = [
  ["claude with pi-provider-litellm", "pi-claude", [["pi-provider-litellm@3.1.0", "src/index.ts"]], NPM],
  ["claude with pi-mcp-adapter", "pi-claude", [[EXTENSION_PACKAGES[0], "index.ts"]], PNPM],
];

export interface Inputs {
  all: Map<string, Snapshot>;
  /** The names in each group. */
  corpus: string[];
  whole: string[];
  muchCode: string[];
  generated: string[];
  /** The recipe for figures that need only one: the largest of the corpus, else a generated one of that size. */
  typical: [name: string, snapshot: Snapshot];
}

export function loadInputs(corpusFolder: string | undefined): Inputs {
  const corpus = corpusFolder === undefined ? new Map<string, Snapshot>() : readSnapshots(corpusFolder);
  const build = (list: Whole[]): Map<string, Snapshot> =>
    new Map(
      list.map(([name, base, ...rest]) => [`whole ${name}`, wholeRecipe(corpus.get(base) ?? generated(4), ...rest)]),
    );
  const [whole, muchCode] = [build(WHOLE), build(MUCH_CODE)];
  const large = new Map([100, 1000].map((count) => [`${count} agents, judges and skills`, generated(count)]));
  const size = (snapshot: Snapshot): number => JSON.stringify(snapshot).length;
  const [largest] = [...corpus].sort(([, a], [, b]) => size(b) - size(a));
  return {
    all: new Map([["one agent", recipeOf({})], ...corpus, ...whole, ...muchCode, ...large]),
    corpus: [...corpus.keys()],
    whole: [...whole.keys()],
    muchCode: [...muchCode.keys()],
    generated: [...large.keys()],
    typical: largest ?? ["15 agents, judges and skills", generated(15)],
  };
}
