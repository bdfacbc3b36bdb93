import { loadRecipeDir, type Snapshot } from "recipe-check";
import { EXTENSION_PACKAGES, readSnapshots, unpack } from "../setup/outside.js";
import { aroundExtension, generated, recipeOf, withCodeAndLockfile } from "./recipes.js";

const SMALL_EXTENSIONS = ["pi-system-theme@0.5.0", "pi-llama-cpp@0.14.0", "pi-provider-litellm@3.1.0"];

export interface Inputs {
  all: Map<string, Snapshot>;
  corpus: string[];
  generated: string[];
  /** The recipe for figures that need only one: the largest of the corpus, else a generated one of that size. */
  typical: [name: string, snapshot: Snapshot];
}

export function loadInputs(corpusFolder: string | undefined): Inputs {
  const corpus = corpusFolder === undefined ? new Map<string, Snapshot>() : readSnapshots(corpusFolder);
  const large = new Map([100, 1000].map((count) => [`${count} agents, judges and skills`, generated(count)]));
  const [code] = EXTENSION_PACKAGES;
  const all = new Map([
    ["one agent", recipeOf({})],
    ...corpus,
    ...SMALL_EXTENSIONS.map(
      (each) => [`${each} and a lockfile`, withCodeAndLockfile(loadRecipeDir(unpack(each)))] as const,
    ),
    [`the code of ${code}`, aroundExtension(loadRecipeDir(unpack(code)))],
    ...large,
  ]);
  const size = (snapshot: Snapshot): number => JSON.stringify(snapshot).length;
  const [largest] = [...corpus].sort(([, a], [, b]) => size(b) - size(a));
  return {
    all,
    corpus: [...corpus.keys()],
    generated: [...large.keys()],
    typical: largest ?? ["15 agents, judges and skills", generated(15)],
  };
}
