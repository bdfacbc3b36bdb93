// How the time of a farmslot run grows with its nodes, from reading the files to writing the package.

import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type * as Farm from "../../farmslot/index.js";
import { ROOT } from "../build/compile.js";
import { temporaryFolder, writeFiles } from "../setup/files.js";

const SCHEMAS = "https://farmslot.io/schemas/";
const SIZES = [100, 1000, 10_000];
const intent = "Take the next step";

const SHAPES: Record<string, (index: number) => object> = {
  "Plain nodes": () => ({ action: "manual", instruction: "Look." }),
  "Each reads the first one's output": (index) => ({
    action: "manual",
    instruction: index > 0 ? "{{outputs.n0.instruction}}" : "Look.",
  }),
  "Calls with a teardown": () => ({ action: "call", ref: "inner" }),
};

function graph(count: number, step: (index: number) => object, teardown?: string): string {
  const steps = Array.from({ length: count }, (_, index) => [
    `n${index}`,
    { intent, ...step(index), next: `n${index + 1}` },
  ]);
  const ends = [`n${count}`, ...(teardown ? [teardown] : [])].map((id) => [id, { action: "end", status: "pass" }]);
  const workflow = { entry: "n0", teardown, nodes: Object.fromEntries([...steps, ...ends]) };
  return JSON.stringify({ $schema: `${SCHEMAS}recipe-v1.schema.json`, workflow });
}

const manual = {
  description: "Passes.",
  schema: { type: "object", additionalProperties: false, properties: { instruction: { type: "string" } } },
  examples: [{ action: "manual", intent, next: "done" }],
};

/** The least CPU time of several runs. */
async function timeOf(farm: typeof Farm, count: number, step: (index: number) => object): Promise<number> {
  const root = temporaryFolder();
  writeFiles(root, {
    "a.action-manifest.json": JSON.stringify({
      $schema: `${SCHEMAS}action-manifest-v1.schema.json`,
      actions: { manual },
    }),
    "a.recipe.json": graph(count, step),
    "recipe-library/recipes/inner.recipe.json": graph(1, () => ({ action: "manual" }), "tidy"),
  });
  const times: number[] = [];
  while (times.length < Math.max(3, 3000 / count)) {
    const before = process.cpuUsage();
    const { status } = await farm.runGraph(join(root, "a.recipe.json"), {
      projectRoot: root,
      manifests: [join(root, "a.action-manifest.json")],
    });
    if (status !== "pass") throw new Error("the run did not pass");
    const { user, system } = process.cpuUsage(before);
    times.push((user + system) / 1000);
  }
  rmSync(root, { recursive: true });
  return Math.min(...times);
}

export async function benchFarmslot(): Promise<string> {
  const farm: typeof Farm = await import(pathToFileURL(join(ROOT, "dist/farmslot.js")).href);
  const rows = [
    `| Nodes | ${SIZES.map((size) => size.toLocaleString("en")).join(" | ")} |`,
    "| --- | --- | --- | --- |",
  ];
  for (const [name, step] of Object.entries(SHAPES)) {
    const times: number[] = [];
    for (const size of SIZES) times.push(await timeOf(farm, size, step));
    const cells = times.map(
      (time, index) =>
        `${time.toFixed(0)} ms${index > 0 ? ` (${(time / (times[index - 1] as number)).toFixed(1)}x)` : ""}`,
    );
    rows.push(`| ${name} | ${cells.join(" | ")} |`);
  }
  return rows.join("\n");
}
