// LLMBar's figures for GPT-4, from `judge --calibrate` with a server that replays its choices. Output 1 is "pass".

import { corpusFiles, jsonLines, judgeFile, judgeReplaying } from "./replay.js";

const data = corpusFiles("llmbar-gpt-4.json");
const [, ...lines] = (data["labels.csv"] ?? "").trim().split("\n");
const items = lines.map((line) => {
  const [subset, evaluator, , gold, first, swapped] = line.split(",");
  return { table: `${subset}.${evaluator}`, gold, first, swapped };
});
const tables = [...new Set(items.map(({ table }) => table))].slice(0, Number(process.argv[3] ?? Infinity));
const verdictOf = (choice: string | undefined): string => (choice === "1" ? "pass" : "fail");

/** Each is a judge: what its rows are labelled with, and which order's choices it replays. */
const PAIRINGS = { first: ["gold", "first"], swapped: ["gold", "swapped"], orders: ["first", "swapped"] } as const;
const files: Record<string, string> = {};
for (const [number, table] of tables.entries()) {
  for (const [pairing, [label]] of Object.entries(PAIRINGS)) {
    const rows = items.flatMap((item, index) => {
      const trajectory = [{ type: "message", role: "user", content: `pair ${index}` }];
      return item.table === table ? [{ schema_version: 2, trajectory, expected: verdictOf(item[label]) }] : [];
    });
    const name = `${pairing}-${number}`;
    Object.assign(files, judgeFile(name), { [`judges/${name}.eval.jsonl`]: jsonLines(rows) });
  }
}
const { calibration } = await judgeReplaying(files, ["--calibrate"], (judge, transcript) => {
  const [, order] = PAIRINGS[judge.split("-")[0] as keyof typeof PAIRINGS];
  return JSON.stringify({ verdict: verdictOf(items[Number(/pair (\d+)/.exec(transcript)?.[1])]?.[order]) });
});

for (const [number, table] of tables.entries()) {
  const published = JSON.parse(data[`published/${table}.json`] ?? "");
  const percentIn = (text: string): number => Number(/([\d.]+)%/.exec(text)?.[1]) / 100;
  const [first, swapped, orders] = Object.keys(PAIRINGS).map((pairing) =>
    calibration.find(({ judge }) => judge === `${pairing}-${number}`),
  );
  const figures = {
    accuracy: [
      ((first?.agreement?.value ?? NaN) + (swapped?.agreement?.value ?? NaN)) / 2,
      percentIn(published.correct_average),
    ],
    agreement: [orders?.agreement?.value, percentIn(published.equal)],
    kappa: [orders?.kappa, published.kappa_agreement],
    // The paper has no such rates. These were counted from its labels.
    ...(table === "Natural.Vanilla" && {
      TPR: [first?.true_positive_rate?.value, 40 / 42],
      TNR: [first?.true_negative_rate?.value, 55 / 58],
    }),
  };
  const said = Object.entries(figures).map(([name, [ours, theirs]]) => {
    const agrees = Math.abs(ours - theirs) < 1e-9;
    if (!agrees) process.exitCode = 1;
    return `${name} ${ours?.toFixed(4)}${agrees ? "" : ` (expected ${theirs})`}`;
  });
  console.log(`${table}: ${said.join(", ")}`);
}
