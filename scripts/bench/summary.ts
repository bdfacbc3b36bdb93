// The first table of docs/performance.md: one row for each way in which the product is used.

import { checkRecipe, resolveRecipe } from "recipe-check";
import { markdownTable } from "../generate/markdown.js";
import { upstreamResolver } from "../setup/outside.js";
import { besideBareNode } from "./cli.js";
import type { Inputs } from "./inputs.js";
import { pythonFigures } from "./python.js";
import { onDisk } from "./recipes.js";
import { firstRequests, warmSessions } from "./sessions.js";
import { duration, geometricMean, type Pair, sideBySide, times } from "./timing.js";

const NATIVE = "upstream's native checker";

function spread(values: number[], show: (value: number) => string): string {
  return [...new Set([Math.min(...values), Math.max(...values)].map(show))].join(" to ");
}

function row(use: string, against: string, pairs: Pair[], wording: "as fast" | "as long" = "as fast"): string[] {
  const ratios = pairs.map(([ours, theirs]) => (wording === "as fast" ? theirs / ours : ours / theirs));
  const range = pairs.length > 1 ? ` (${spread(ratios, times)})` : "";
  const durations = pairs.map(([ours]) => ours);
  return [use, spread(durations, duration), against, `${times(geometricMean(ratios))} ${wording}${range}`];
}

function pythonRows(inputs: Inputs): string[][] {
  const { results, batch } = pythonFigures(inputs, [...inputs.corpus, ...inputs.whole]);
  const pairsOf = (names: string[]): Pair[] => names.map((name) => results[name] as Pair);
  const [oneThread, twoThreads, loop] = batch;
  return [
    row("Python, whole recipes", NATIVE, pairsOf(inputs.whole)),
    row("Python, the corpus, one call each", NATIVE, pairsOf(inputs.corpus)),
    row("Python, `check_many` on one core, for each recipe", `${NATIVE}, in a loop`, [[oneThread, loop]]),
    row("Python, `check_many` on two cores, for each recipe", `${NATIVE}, in a loop`, [[twoThreads, loop]]),
  ];
}

async function nodeRows({ all, whole }: Inputs): Promise<string[][]> {
  const upstream = await upstreamResolver();
  const snapshots = [...all].filter(([name]) => whole.includes(name)).map(([, snapshot]) => snapshot);
  const figures = snapshots.map((snapshot, i) => {
    const recipeDir = onDisk(`summary-${i}`, snapshot);
    return sideBySide([
      () => checkRecipe(recipeDir),
      () => resolveRecipe({ recipeDir }),
      () => upstream({ recipeDir }),
    ]);
  });
  const checks = figures.map(([ours, , theirs]): Pair => [ours, theirs]);
  const resolutions = figures.map(([, ours, theirs]): Pair => [ours, theirs]);
  return [
    row("Node, `checkRecipe` on whole recipes", "upstream's resolver", checks),
    row("Node, `resolveRecipe` on whole recipes", "upstream's resolver", resolutions),
    row("The command, on whole recipes", "`node -e 0`", snapshots.map(besideBareNode), "as long"),
  ];
}

function sessionRows(): string[][] {
  const { run, runOnLibrary, upstream, piRecipe, pi } = firstRequests();
  const warm = warmSessions().slice(0, 1);
  return [
    row("`run`, to its first request", "upstream's session", [[run.later, upstream.later]]),
    row("The same, on Pi's library", "upstream's session", [[runOnLibrary.later, upstream.later]]),
    row("`pi --recipe`, to its first request", "`pi -p`", [[piRecipe.later, pi.later]], "as long"),
    ...warm.map(({ creating }) => row("A warm session, with limits and approvals", "upstream's session", [creating])),
  ];
}

export async function benchSummary(inputs: Inputs): Promise<string> {
  if (inputs.corpus.length === 0) return "The summary needs --corpus.";
  const rows = [...pythonRows(inputs), ...(await nodeRows(inputs)), ...sessionRows()];
  return markdownTable(["Use", "Our time", "Compared with", "Result"], rows);
}
